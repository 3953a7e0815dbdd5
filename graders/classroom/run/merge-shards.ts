import { existsSync, realpathSync } from "node:fs";
import { join } from "node:path";
import { GraderError } from "../../base/errors.ts";
import { type Text, text } from "../../base/text.ts";
import { changesBetween } from "../decisions/changes.ts";
import type { Decision } from "../decisions/decision.ts";
import { byStudent } from "../decisions/from-files.ts";
import { LEDGER, studentsIn } from "../decisions/ledger.ts";
import { Folder, refuseForeign } from "../folder/folder.ts";
import { attemptsOf, type GradedClass, readGradedClass } from "../folder/graded-class.ts";
import { FILES, keptFiles } from "../folder/kept-files.ts";
import { keepGradebook, keptGradebook } from "../folder/kept-gradebook.ts";
import { keepReport, keptReport } from "../folder/kept-reports.ts";
import { RUN_RECORD, type RunRecord, type Shard, shardName } from "../folder/run-record.ts";
import { uploadName } from "../gradebook/index.ts";
import { KeptResults, migrate } from "../results/kept-results.ts";
import { COURSE_RECORD } from "../term/course-record.ts";
import { TermFolder } from "../term/term-folder.ts";
import type { AssignmentRun } from "./run-assignment.ts";
import type { Batch } from "./run-batch.ts";
import { filesOf } from "./run-decisions.ts";
import { byId } from "./seats.ts";
import { forgetShard, readShard, type ShardTerms } from "./shard-terms.ts";
import { withEarlierChoices } from "./tasks.ts";

interface Part extends ShardTerms {
  readonly path: string;
  readonly shard: Shard;
  readonly record: RunRecord;
  /** Absent for a shard of the first release that had no students. */
  readonly graded?: GradedClass;
}

/** Makes of the shards' folders what one run would have written. It runs no student code. */
export async function mergeShards(given: readonly string[], out: string): Promise<Batch> {
  // `shards/*` names the merged folder too, the second time.
  const isOut = (path: string): boolean =>
    existsSync(out) && existsSync(path) && realpathSync(path) === realpathSync(out);
  const paths = given.filter((path) => !isOut(path));
  const [first = out] = paths;
  const course = COURSE_RECORD.read(first);
  if (!course) return { assignments: [await mergeAssignment(await openParts(paths, out), out)] };

  refuseForeign(out, (path) => COURSE_RECORD.read(path));
  const ids = course.assignments.map(({ id }) => id).filter((id) => paths.some((path) => existsSync(join(path, id))));
  const opened = new Map<string, Parts>();
  for (const id of ids)
    opened.set(
      id,
      await openParts(
        paths.map((path) => join(path, id)),
        join(out, id),
      ),
    );
  await Folder.hold(out, "write", async (folder) => {
    const earlier = COURSE_RECORD.read(out);
    await COURSE_RECORD.save(folder, {
      ...earlier,
      ...course,
      overridesFiles: filesOf(earlier?.overridesFiles, course.overridesFiles),
    });
    if (course.gradebook) await keepGradebook(folder, await keptGradebook(first, course.gradebook));
  });
  const assignments: AssignmentRun[] = [];
  for (const [id, parts] of opened) assignments.push(await mergeAssignment(parts, join(out, id)));
  return { assignments, term: await new TermFolder(out).publish() };
}

type Parts = readonly [Part, ...Part[]];

async function openParts(paths: readonly string[], out: string): Promise<Parts> {
  refuseForeign(out, (path) => RUN_RECORD.read(path));
  if (RUN_RECORD.read(out)?.shard) throw new GraderError(outIsAShard(out));
  const [first = out, ...others] = paths;
  const parts: [Part, ...Part[]] = [await openPart(first)];
  for (const path of others) parts.push(await openPart(path));
  checkFit(parts[0], parts);
  return parts;
}

async function openPart(path: string): Promise<Part> {
  const record = RUN_RECORD.read(path);
  if (!record?.shard) throw new GraderError(notAShard(path));
  const terms = readShard(path);
  if (terms && !record.overridesFiles) await Folder.hold(path, "write", migrate);
  const graded = readGradedClass(path);
  const isWhole = graded
    ? graded.seats.flatMap(attemptsOf).every(({ key }) => !key || keptReport(path, key))
    : terms?.results;
  if (!terms || !isWhole) throw new GraderError(unfinished(path));
  return { ...terms, path, graded, record: RUN_RECORD.read(path) ?? record, shard: record.shard };
}

async function mergeAssignment(parts: Parts, out: string): Promise<AssignmentRun> {
  const first = parts.find(({ graded }) => graded) ?? parts[0];
  const { graded: model, record } = first;
  if (!model) throw new GraderError(unfinished(first.path));
  const gradebook = model.gradebook ?? first.gradebook;
  const roster = gradebook && (await keptGradebook(first.path, gradebook));
  const seats = parts.flatMap(({ graded }) => graded?.seats ?? []).sort((a, b) => byId(a.row, b.row));
  const sandboxed = parts.every(({ graded }) => graded?.assignment.sandboxed ?? true);

  const merge = async (folder: Folder): Promise<AssignmentRun> => {
    await migrate(folder);
    const [earlier, before] = [RUN_RECORD.read(out), LEDGER.read(out)?.decisions ?? []];
    if (earlier && earlier.lesson !== record.lesson && before.length > 0)
      throw new GraderError(unlike(first.path, out, DIFFERENCES.lesson));
    const upload = roster && uploadName(roster);
    if (earlier?.upload && earlier.upload !== upload) folder.remove(earlier.upload);
    const overridesFiles = filesOf(earlier?.overridesFiles, record.overridesFiles);
    await RUN_RECORD.save(folder, { lesson: record.lesson, seed: record.seed, overridesFiles, upload });
    forgetShard(folder);
    const decisions = joined(before, parts);
    if (decisions.length > 0) await LEDGER.save(folder, { decisions });
    for (const part of parts) await copyState(part, folder);
    const published = await new KeptResults(out).replaceClass(folder, {
      ...model,
      assignment: { ...model.assignment, sandboxed, strays: first.results?.strays ?? model.assignment.strays },
      gradebook: roster && (await keepGradebook(folder, roster)),
      seats: withEarlierChoices(seats, out),
    });
    return { ...published, out, reused: 0, notices: changesBetween(before, decisions, published.results.rows) };
  };
  return Folder.hold(out, "run", () => Folder.hold(out, "write", merge));
}

/** The folder's own history, then what each shard has of its own students. */
function joined(before: readonly Decision[], parts: Parts): Decision[] {
  const theirs = parts.flatMap(({ path, graded }) => {
    const rows = graded?.seats.map(({ row }) => row) ?? [];
    const [ids, studentOf] = [new Set(rows.map(({ id }) => id)), studentsIn(rows)];
    return LEDGER.read(path)?.decisions.filter((decision) => ids.has(studentOf(decision))) ?? [];
  });
  const all = new Map(before.map((decision) => [decision.id, decision]));
  for (const decision of theirs.sort(byStudent)) all.set(decision.id, { ...decision, ...all.get(decision.id) });
  return [...all.values()];
}

async function copyState({ path, graded }: Part, into: Folder): Promise<void> {
  for (const { key, files } of graded?.seats.flatMap(attemptsOf) ?? []) {
    const report = key && keptReport(path, key);
    if (key && report) await keepReport(into, key, report);
    if (files) await into.save(join(FILES, `${files}.json`), JSON.stringify(keptFiles(path, files)));
  }
}

const DIFFERENCES: Record<keyof Part["terms"], Text> = {
  seed: text("seeds", "种子", "種子"),
  lesson: text("lessons", "课程", "課程"),
  weights: text("weights", "分值", "配分"),
  lang: text("languages (--lang)", "语言（--lang）", "語言（--lang）"),
  grader: text("builds of toolgrade", "toolgrade 版本", "toolgrade 版本"),
  class: text("students, rosters or overrides", "学生、名单或裁定", "學生、名單或裁定"),
};
const SHARD_COUNTS = text("numbers of shards", "分片总数", "分片總數");

function checkFit(first: Part, parts: readonly Part[]): void {
  const seen = new Map<number, string>();
  for (const { path, shard, terms } of parts) {
    for (const [term, what] of Object.entries(DIFFERENCES) as [keyof Part["terms"], Text][]) {
      if (terms[term] !== first.terms[term]) throw new GraderError(unlike(first.path, path, what));
    }
    if (shard.count !== first.shard.count) throw new GraderError(unlike(first.path, path, SHARD_COUNTS));
    const twin = seen.get(shard.index);
    if (twin !== undefined) throw new GraderError(twice(twin, path, shardName(shard)));
    seen.set(shard.index, path);
  }
  const { count } = first.shard;
  const missing: string[] = [];
  for (let index = 1; index <= count && missing.length < 20; index++) {
    if (!seen.has(index)) missing.push(shardName({ index, count }));
  }
  if (missing.length > 0) throw new GraderError(absent(missing.join(", ")));
}

const notAShard = (path: string): Text =>
  text(
    `${path} is not the --out folder of a run with --shard.`,
    `${path} 不是使用 --shard 评分时的输出文件夹。`,
    `${path} 不是使用 --shard 評分時的輸出資料夾。`,
  );
const outIsAShard = (path: string): Text =>
  text(
    `${path} holds a shard. Give --out another folder.`,
    `${path} 中是一个分片，请用 --out 指定别的文件夹。`,
    `${path} 中是一個分片，請用 --out 指定其他資料夾。`,
  );
const unfinished = (path: string): Text =>
  text(
    `The shard in ${path} has not finished, or was not copied whole. Run its command again.`,
    `${path} 中的分片尚未完成，或者没有完整复制。请重新运行该分片的命令。`,
    `${path} 中的分片尚未完成，或是沒有完整複製。請重新執行該分片的指令。`,
  );
const unlike = (one: string, other: string, what: Text): Text =>
  text(
    `${one} and ${other} were graded with different ${what.en}, and cannot be merged.`,
    `${one} 和 ${other} 评分时的${what["zh-CN"]}不同，无法合并。`,
    `${one} 和 ${other} 評分時的${what["zh-TW"]}不同，無法合併。`,
  );
const twice = (one: string, other: string, name: string): Text =>
  text(
    `${one} and ${other} are both shard ${name}.`,
    `${one} 和 ${other} 都是分片 ${name}。`,
    `${one} 和 ${other} 都是分片 ${name}。`,
  );
const absent = (names: string): Text =>
  text(`Shards are missing: ${names}.`, `缺少分片：${names}。`, `缺少分片：${names}。`);
