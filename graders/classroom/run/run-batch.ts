import { randomInt } from "node:crypto";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { GraderError } from "../../base/errors.ts";
import { joinSentences, text } from "../../base/text.ts";
import { type GradeOptions, weightedChecks } from "../../grade/grade.ts";
import { settle } from "../../grade/settings.ts";
import { readConfig } from "../../lesson/config.ts";
import { textOf } from "../../lesson/lesson.ts";
import type { Sandbox } from "../../runtime/process/launch.ts";
import { findPython } from "../../runtime/process/python.ts";
import { openSandbox } from "../../runtime/sandbox/open-sandbox.ts";
import { openDownload } from "../download/open-download.ts";
import { type Roster, readRoster, uploadName } from "../gradebook/index.ts";
import type { ClassResults, Download } from "../types.ts";
import { type BatchOptions, checkOptions } from "./batch-options.ts";
import { findClassConfig } from "./class-config.ts";
import { overridesFor } from "./decisions.ts";
import { digestOf } from "./digest.ts";
import { reportKeys, termsOf } from "./fingerprints.ts";
import { gradeClass } from "./grade-class.ts";
import { dropReportsBut } from "./kept-reports.ts";
import { type Published, publish } from "./publish.ts";
import { RunFolder } from "./run-folder.ts";
import { type Shard, shardName } from "./run-record.ts";
import { isInShard, rowOf, seatClass } from "./seats.ts";
import { forgetShard, saveShard } from "./shard-results.ts";
import { withTemporaryFolder } from "./temporary.ts";

export type { BatchOptions };

/** Grades a class into `out`, and prints nothing. Where the grader fails on a student, that row says so. */
export async function runBatch(given: BatchOptions): Promise<Published> {
  checkOptions(given);
  const { input, out, config = findClassConfig(input), sandbox: _, ...choices } = given;
  const settled = await settle(choices, readConfig(config || undefined));
  if (settled.python !== undefined) await findPython(settled.python);
  const roster = given.roster === undefined ? undefined : await readRoster(given.roster, rosterOptions(given));
  return RunFolder.use(out, async (folder) => {
    const download = await openDownload(input, downloadOptions(given, settled));
    return gradeDownload({ given, settled, folder, download, roster }).finally(download.close);
  });
}

interface Run {
  readonly given: BatchOptions;
  readonly settled: GradeOptions;
  readonly folder: RunFolder;
  readonly download: Download;
  readonly roster: Roster | undefined;
}

async function gradeDownload({ given, settled, folder, download, roster }: Run): Promise<Published> {
  const { shard, jobs = availableParallelism(), onProgress } = given;
  const { earlier } = folder;
  if (shard && earlier && (earlier.shard && shardName(earlier.shard)) !== shardName(shard))
    throw holdsAnotherPart(given.out, shard);
  const seed = given.seed ?? earlier?.seed ?? randomInt(1, 2 ** 31);
  const assignment = {
    ...assignmentOf(settled),
    seed,
    sandboxed: given.sandbox !== false,
    strays: download.strays,
    hasRoster: roster !== undefined,
  };
  const overrides = await overridesFor(given.overrides, earlier, assignment, given.rosterEncoding);
  const { lang, lesson } = settled;
  const everyone = seatClass(download.handIns, { ...downloadOptions(given, settled), lang, roster, overrides });
  const seats = everyone.filter((seat) => !shard || isInShard(seat, shard));

  const replacements = overrides?.decisions.flatMap((each) => (each.kind === "replacement" ? each.path : [])) ?? [];
  const own = [given.input, given.out, given.roster, overrides?.path, ...replacements].filter(
    (path) => path !== undefined,
  );
  const answers = ["solutions", "faults"].map((name) => join(lesson.folder, name));
  const sandbox = assignment.sandboxed ? await sandboxHiding([...own, ...answers]) : undefined;
  const options = { ...settled, seed, sandbox };
  const terms = await termsOf(options, [...own, ...answers]);

  // Part of a class must not look ready to upload.
  const gradebook = roster?.target && !shard ? roster : undefined;
  await folder.begin({ lesson: assignment.lesson, seed, shard, overrides, upload: gradebook && uploadName(gradebook) });
  forgetShard(folder);
  const handIns = [...new Set(seats.flatMap(({ handIn }) => handIn ?? []))];
  const keyOf = reportKeys(options, terms);
  const outcomes = await withTemporaryFolder(folder, (temporaryFolder) =>
    gradeClass(handIns, { options: { ...options, temporaryFolder }, jobs, folder, keyOf, onProgress }),
  );

  const graded = seats.map((seat) => {
    const outcome = seat.handIn && outcomes.get(seat.handIn);
    return { row: rowOf(seat, outcome, assignment), key: outcome?.kind === "graded" ? outcome.key : undefined };
  });
  const published = await publish(folder, { ...assignment, rows: graded.map(({ row }) => row) }, gradebook);
  // Once the machine is mended, the reports of the last good run may fit again.
  if (graded.every(({ row }) => row.state !== "grader-failed"))
    dropReportsBut(
      folder,
      graded.map(({ key }) => key),
    );
  if (shard) {
    const decided = everyone.map(({ row, decision }) => [row, decision && { ...decision, path: undefined }]);
    const rows = graded.map(({ row, key }) => ({ ...row, report: undefined, key }));
    const all = { ...terms, class: digestOf([decided, roster?.sheet.source, roster?.target]) };
    await saveShard(folder, { terms: all, results: assignment, rows }, roster, rosterOptions(given));
  }
  return published;
}

const WITHOUT_SANDBOX = text(
  "Nothing was run. --no-sandbox goes ahead, and lets students' code do whatever you may.",
  "尚未运行任何代码。加上 --no-sandbox 可以继续，但学生的代码将拥有你的全部权限。",
  "尚未執行任何程式。加上 --no-sandbox 可以繼續，但學生的程式將擁有你的全部權限。",
);

function sandboxHiding(hide: readonly string[]): Promise<Sandbox> {
  return openSandbox({ hide }).catch((cause: unknown) => {
    throw cause instanceof GraderError ? new GraderError(joinSentences(cause.text, WITHOUT_SANDBOX), { cause }) : cause;
  });
}

const rosterOptions = ({ column, rosterEncoding }: BatchOptions) => ({ column, encoding: rosterEncoding });

function downloadOptions({ zipEncoding, out }: BatchOptions, { lesson }: GradeOptions) {
  return { zipEncoding, exclude: out, entryName: lesson.manifest.entry };
}

function assignmentOf({
  lesson,
  lang,
  weights,
}: GradeOptions): Omit<ClassResults, "seed" | "sandboxed" | "rows" | "strays"> {
  const checks = weightedChecks(lesson, weights).map(({ id, title, points }) => ({
    id,
    title: textOf(title)[lang],
    maxPoints: points,
  }));
  const maxScore = checks.reduce((sum, { maxPoints }) => sum + maxPoints, 0);
  return { lesson: lesson.manifest.id, lessonTitle: textOf(lesson.manifest.title)[lang], lang, maxScore, checks };
}

function holdsAnotherPart(out: string, shard: Shard): GraderError {
  const name = shardName(shard);
  return new GraderError(
    text(
      `${out} holds a run that is not shard ${name}. Give each shard its own --out.`,
      `${out} 中已有的评分结果不属于分片 ${name}。请为每个分片指定各自的 --out。`,
      `${out} 中已有的評分結果不屬於分片 ${name}。請為每個分片指定各自的 --out。`,
    ),
  );
}
