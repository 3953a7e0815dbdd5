import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { GraderError } from "../../base/errors.ts";
import { type Text, text } from "../../base/text.ts";
import { groupBy } from "../download/item.ts";
import { type Override, readOverrides } from "../gradebook/index.ts";
import { sheetError } from "../gradebook/sheet-error.ts";
import type { Student } from "../types.ts";
import type { KeptOverrides, RunRecord } from "./run-record.ts";

/** Without the flag, the last run's file is read again. Where that has gone, the decisions that it held still count. */
export async function overridesFor(
  flag: string | undefined,
  earlier: RunRecord | undefined,
  { lesson, maxScore }: { readonly lesson: string; readonly maxScore: number },
  encoding?: string,
): Promise<KeptOverrides | undefined> {
  const read = async (path: string) => ({
    path: resolve(path),
    decisions: await readOverrides(path, maxScore, encoding),
  });
  if (flag !== undefined) return read(flag);
  if (!earlier?.overrides) return undefined;
  const { path, decisions } = earlier.overrides;
  if (earlier.lesson !== lesson && decisions.length > 0) throw forAnotherLesson(earlier.lesson);
  if (existsSync(path)) return read(path);
  const unfit = decisions.find((each) => (each.kind === "score" ? each.score > maxScore : !existsSync(each.path)));
  if (unfit) throw sheetError(path, NO_LONGER_FITS, unfit.line);
  return earlier.overrides;
}

/** By the student's id. A decision may name any key of theirs that is nobody else's. */
export function decisionsAbout(students: readonly Student[], overrides?: KeptOverrides): Map<string, Override> {
  const decided = new Map<string, Override>();
  if (!overrides) return decided;
  const ids = new Set(students.map(({ id }) => id));
  const keys = students.flatMap(({ id, aliases }) => [id, ...aliases].map((key) => ({ id, key })));
  const owners = groupBy(keys, ({ key }) => folded(key));
  for (const decision of overrides.decisions) {
    const { student, line } = decision;
    const fitting = ids.has(student) ? [student] : (owners.get(folded(student)) ?? []).map(({ id }) => id);
    const [id, ...others] = new Set(fitting);
    if (id === undefined) throw sheetError(overrides.path, unknown(student), line);
    if (others.length > 0) throw sheetError(overrides.path, ambiguous(student, [id, ...others].join(", ")), line);
    const first = decided.get(id);
    if (first) throw sheetError(overrides.path, sameStudent(student, first.line), line);
    decided.set(id, decision);
  }
  return decided;
}

const folded = (key: string): string => key.normalize("NFKC").toLowerCase();

const NO_LONGER_FITS = text(
  "this file has gone, and the decision kept from it has a score above the maximum or a replacement that has gone too. Give --overrides again.",
  "此文件已不存在，而从中保留的裁定要么分数超过满分，要么替换文件也已不存在。请重新指定 --overrides。",
  "此檔案已不存在，而從中保留的裁定不是分數超過滿分，就是替換檔案也已不存在。請重新指定 --overrides。",
);
const unknown = (student: string): Text =>
  text(
    `there is no student "${student}". Use the id in grades.csv. A student who handed in nothing needs --roster.`,
    `没有“${student}”这名学生。请使用 grades.csv 中的学号；未提交作业的学生需要通过 --roster 列出。`,
    `沒有「${student}」這位學生。請使用 grades.csv 中的學號；未繳交作業的學生需要透過 --roster 列出。`,
  );
const ambiguous = (student: string, ids: string): Text =>
  text(
    `"${student}" fits several students. Use one of ${ids}.`,
    `“${student}”对应多名学生，请改用其中一个学号：${ids}。`,
    `「${student}」對應多位學生，請改用其中一個學號：${ids}。`,
  );
const sameStudent = (student: string, line: number): Text =>
  text(
    `"${student}" is the same student as on line ${line}.`,
    `“${student}”与第 ${line} 行是同一名学生。`,
    `「${student}」與第 ${line} 行是同一位學生。`,
  );

function forAnotherLesson(lesson: string): GraderError {
  return new GraderError(
    text(
      `The output folder keeps overrides for the lesson ${lesson}. Give another --out, or --overrides again.`,
      `输出文件夹中保留着针对课程 ${lesson} 的裁定。请用 --out 指定别的文件夹，或重新指定 --overrides。`,
      `輸出資料夾中保留著針對課程 ${lesson} 的裁定。請用 --out 指定其他資料夾，或重新指定 --overrides。`,
    ),
  );
}
