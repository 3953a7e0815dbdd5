import { join } from "node:path";
import { GraderError } from "../base/errors.ts";
import { type Text, text } from "../base/text.ts";
import { visible } from "../base/visible.ts";
import { WORDS } from "../classroom/dashboard/words.ts";
import { who } from "../classroom/decisions/changes.ts";
import { groupBy } from "../classroom/download/item.ts";
import { comparableScore, hasPassed } from "../classroom/gradebook/passed.ts";
import type { AssignmentRun } from "../classroom/run/run-assignment.ts";
import type { Batch } from "../classroom/run/run-batch.ts";
import type { PublishedTerm } from "../classroom/term/term-folder.ts";
import type { ClassResults, Row } from "../classroom/types.ts";
import { withoutWorkflowCommands } from "../report/log-safe.ts";

const MOST_NAMED = 20;

/** Prints what a run came to. It throws after that where the grader failed on anyone. */
export function concludeClass({ assignments, term }: Batch, out: string): void {
  const blocks = [...assignments.map(classSummary), ...(term ? [termSummary(term, out)] : [])];
  process.stdout.write(
    withoutWorkflowCommands(`${blocks.map((lines) => lines.map(visible).join("\n")).join("\n\n")}\n`),
  );
  const failed = assignments.flatMap(({ results }) => results.rows).filter(({ state }) => state === "grader-failed");
  const [count, why] = [failed.length, failed[0]?.note];
  if (count === 0) return;
  throw new GraderError(
    text(
      `The grader failed on ${count} of the students, who have no score. Running batch again retries them. ${why}`,
      `评分程序在 ${count} 名学生的作业上出错，他们还没有成绩。再次运行 batch 即可重试。${why}`,
      `評分程式在 ${count} 位學生的作業上出錯，他們還沒有成績。再次執行 batch 即可重試。${why}`,
    ),
  );
}

const some = (names: readonly string[]): string =>
  names.slice(0, MOST_NAMED).join(", ") + (names.length > MOST_NAMED ? ", …" : "");

/** Students with the same note share a line. */
const withNotes = (rows: readonly Row[]): string[] =>
  [...groupBy(rows, ({ note }) => note)].map(([note, members]) => `${some(members.map(who))}: ${note}`);

function classSummary({ results, upload, feedback, out, reused, notices }: AssignmentRun): string[] {
  const { rows, lang } = results;
  const inState = (state: Row["state"]): Row[] => rows.filter((row) => row.state === state);
  const section = (heading: Text, count: number, lines: readonly string[]): string[] =>
    count === 0 ? [] : ["", `${heading[lang]} (${count})`, ...lines.map((line) => `  ${line}`)];
  const named = (heading: Text, members: readonly Row[] = []): string[] =>
    section(heading, members.length, [some(members.map(who))]);
  const failed = inState("grader-failed");
  const forPerson = rows.filter(
    ({ state, needsLook }) => state === "needs-person" || (needsLook && state !== "grader-failed"),
  );
  const byId = new Map(rows.map((row) => [row.id, who(row)]));
  const twins = [...new Set(rows.flatMap(({ sameProgram }) => (sameProgram ? [sameProgram] : [])))];
  const files = ["grades.csv", "grades.xlsx", upload?.fileName, feedback, "index.html", "students"];
  return [
    ...figures(results, reused),
    ...section(WORDS.graderFailed, failed.length, withNotes(failed)),
    ...section(WORDS.needPerson, forPerson.length, [...withNotes(forPerson), NEXT_STEP[lang]]),
    ...section(
      NOTICES,
      notices.length,
      notices.map((notice) => notice[lang]),
    ),
    ...named(WORDS.notHandedIn, inState("not-handed-in")),
    ...named(WORDS.overridden, inState("overridden")),
    ...named(
      WORDS.late,
      rows.filter(({ late }) => late),
    ),
    ...named(
      NO_TIME,
      rows.filter(({ due, submitted, state }) => due && !submitted && state !== "not-handed-in"),
    ),
    ...section(
      SAME_PROGRAM,
      twins.length,
      twins.map((ids) => some(ids.map((id) => byId.get(id) ?? id))),
    ),
    ...named(
      UNVERIFIED,
      rows.filter(({ report }) => report?.unverified),
    ),
    ...named(
      SEE_NOTE,
      inState("graded").filter(({ note, needsLook }) => note && !needsLook),
    ),
    ...section(NOT_IN_GRADEBOOK, upload?.notInGradebook.length ?? 0, upload?.notInGradebook.map(who) ?? []),
    ...named(EXCUSED, upload?.excused),
    ...section(WORDS.strays, results.strays.length, [some(results.strays)]),
    "",
    WRITTEN[lang],
    ...files.flatMap((file) => (file === undefined ? [] : `  ${join(out, file)}`)),
  ];
}

function figures({ rows, lang, maxScore, seed, lessonTitle, sandboxed }: ClassResults, reused: number): string[] {
  const scores = rows.flatMap((row) => comparableScore(row, maxScore) ?? []);
  const [all, scored, passed] = [rows.length, scores.length, rows.filter((row) => hasPassed(row, maxScore)).length];
  const mean = `${Math.round((10 * scores.reduce((sum, score) => sum + score, 0)) / scored) / 10}/${maxScore}`;
  return [
    `${lessonTitle} · ${text(`seed ${seed}`, `种子 ${seed}`, `種子 ${seed}`)[lang]}`,
    text(
      `Students: ${all}. With a score: ${scored}. Passed: ${passed}.${scored ? ` Mean: ${mean}.` : ""}`,
      `共 ${all} 名学生，${scored} 人已有成绩，${passed} 人通过${scored ? `，平均分 ${mean}` : ""}。`,
      `共 ${all} 位學生，${scored} 人已有成績，${passed} 人通過${scored ? `，平均 ${mean}` : ""}。`,
    )[lang],
    ...(reused > 0 ? [unchanged(reused)[lang]] : []),
    ...(sandboxed ? [] : [WORDS.notSandboxed[lang]]),
  ];
}

function termSummary({ term: { lang, assignments }, upload }: PublishedTerm, out: string): string[] {
  const counted = assignments.flatMap(({ id, counts }) => (counts ? id : [])).join(", ") || "—";
  const files = ["term.csv", "term.xlsx", ...(upload ? [upload.fileName] : []), "index.html"];
  return [
    text(`The term. In the totals: ${counted}`, `学期总评，已计入：${counted}`, `學期總成績，已計入：${counted}`)[lang],
    ...files.map((file) => `  ${join(out, file)}`),
  ];
}

const unchanged = (count: number): Text =>
  text(
    `Unchanged, and not graded again: ${count}.`,
    `${count} 份作业没有变化，沿用之前的结果。`,
    `${count} 份作業沒有變動，沿用先前的結果。`,
  );
const NEXT_STEP = text(
  "Decide in `toolgrade review`, or in a file for --overrides.",
  "请用 `toolgrade review` 处理，或把裁定写入文件并用 --overrides 指定。",
  "請用 `toolgrade review` 處理，或將裁定寫入檔案並用 --overrides 指定。",
);
const NOTICES = text("Take note", "请注意", "請注意");
const NO_TIME = text(
  "No time of hand-in, so nothing was deducted",
  "没有提交时间，因此未扣迟交分",
  "沒有繳交時間，因此未扣遲交分",
);
const SAME_PROGRAM = text(
  "The same program, apart from comments, white space and names",
  "除注释、空白和命名之外完全相同的程序",
  "除註解、空白和命名之外完全相同的程式",
);
const UNVERIFIED = text(
  "Nothing shows that their tools' answers are right: state results in fixtures.json",
  "无法确认其工具的回答是否正确：请在 fixtures.json 里写明应有的结果",
  "無法確認其工具的回答是否正確：請在 fixtures.json 裡寫明應有的結果",
);
const SEE_NOTE = text("Graded, with a note in grades.csv", "已评分，备注见 grades.csv", "已評分，備註見 grades.csv");
const NOT_IN_GRADEBOOK = text(
  "Not in the LMS's gradebook, so not in the file to upload",
  "不在教学平台的成绩册中，因此未写入待上传的文件",
  "不在教學平台的成績冊中，因此未寫入待上傳的檔案",
);
const EXCUSED = text(
  "Excused in the gradebook, and left so",
  "成绩册中标为免交，保持不变",
  "成績冊中標為免交，維持不變",
);
const WRITTEN = text("Written", "已写入", "已寫入");
