import { rm } from "node:fs/promises";
import { join } from "node:path";
import { onExit } from "signal-exit";
import { removeTree } from "../../base/trees.ts";
import { type GradeOptions, gradeSubmission } from "../../grade/grade.ts";
import type { Report } from "../../schemas/report.generated.ts";
import { digestOf } from "../folder/digest.ts";
import type { Folder } from "../folder/folder.ts";
import type { Attempt } from "../folder/graded-class.ts";
import { FILES } from "../folder/kept-files.ts";
import { keepReport, keptReport } from "../folder/kept-reports.ts";
import type { WorkFile } from "../types.ts";
import { gradeApart } from "./apart.ts";
import { attempt, failure, placedAt, type Task, type Workshop } from "./attempt.ts";
import { stretchForJobs, stretchForOthers, watchForCrowd } from "./crowding.ts";
import { reportKeys, type Terms } from "./fingerprints.ts";
import { givenPrograms } from "./same-program.ts";
import type { Setup } from "./setup.ts";

/** Holds a mark for each piece of work while it is graded. What a dead run left there is graded apart. */
const UNDER_WAY = join("state", "under-way");

/** In hand-ins, so a group counts once. */
export interface Progress {
  readonly total: number;
  readonly done: number;
  /** Of those done, how many had their report from an earlier run. */
  readonly reused: number;
}

export interface ClassGrading {
  readonly setup: Setup;
  readonly options: GradeOptions & { readonly temporaryFolder: string };
  readonly terms: Terms;
  readonly jobs: number;
  readonly sandboxed: boolean;
  readonly folder: Folder;
  /** Gets every report that is made or reused. */
  readonly reports: Map<string, Report>;
  onProgress?(progress: Progress): void;
}

/** Side by side, a time-out that a crowded machine may have caused does not count. Alone, the result stands. */
type Pass = { readonly kind: "side-by-side" | "alone"; readonly jobs: number; readonly stretch: number };

/** Every task gets an attempt. It throws only where reports can't be kept, since all further work would be lost. */
export async function gradeClass(tasks: readonly Task[], grading: ClassGrading): Promise<Map<Task, Attempt>> {
  const { setup, folder, options, reports, onProgress } = grading;
  const { temporaryFolder, lang } = options;
  const attempts = new Map<Task, Attempt>();
  // Identical work is graded once, and so gets one grade.
  const started = new Map<string, Promise<Report | undefined>>();
  const saved = new Map<string, Promise<unknown>>();
  const [keyOf, given] = [reportKeys(options, grading.terms), givenPrograms(options.lesson)];
  let [reused, folders] = [0, 0];
  let fatal: { readonly error: unknown } | undefined;
  const stop = (error: unknown): void => {
    fatal ??= { error };
  };

  async function reportOn(pass: Pass, ...[path, work, entry]: Parameters<Workshop["reportOn"]>) {
    const key = await keyOf(path, work, entry);
    const kept = started.has(key) ? undefined : keptReport(folder.path, key);
    if (kept) reused++;
    else if (!started.has(key)) started.set(key, gradeAndKeep(path, entry, key, pass));
    const report = kept ?? (await started.get(key));
    if (report) reports.set(key, report);
    return report && { key, report };
  }

  async function gradeAndKeep(unpacked: string, entry: string | undefined, key: string, pass: Pass) {
    const [path, mark] = [join(unpacked, entry ?? ""), join(UNDER_WAY, key)];
    let graded: Report | undefined;
    if (!folder.has(mark)) graded = await marked(folder, mark, () => gradeFairly(path, options, pass));
    else if (pass.kind === "alone") {
      const settings = { ...setup.settings, timeScale: (options.timeScale ?? 1) * pass.stretch };
      graded = await gradeApart({ path, settings, out: folder.path, sandboxed: grading.sandboxed, temporaryFolder });
      folder.remove(mark);
    }
    const report = graded && placedAt(graded, entry);
    if (report) await keepReport(folder, key, report).catch(stop);
    return report;
  }

  async function keep(files: readonly WorkFile[]): Promise<string> {
    const key = digestOf(files);
    if (!saved.has(key)) saved.set(key, folder.save(join(FILES, `${key}.json`), JSON.stringify(files)).catch(stop));
    await saved.get(key);
    return key;
  }

  async function work(queue: Iterable<Task>, pass: Pass): Promise<void> {
    const workshop: Workshop = { setup, temporaryFolder, given, keep, reportOn: (...what) => reportOn(pass, ...what) };
    for (const task of queue) {
      const into = join(temporaryFolder, String(++folders));
      const made = await attempt(task, into, workshop).catch((error) => failure(error, lang));
      await rm(into, { recursive: true, force: true, maxRetries: 10 });
      if (fatal) return;
      if (!made) continue;
      attempts.set(task, made);
      onProgress?.({ total: tasks.length, done: attempts.size, reused });
    }
  }

  async function run(pass: Pass): Promise<void> {
    started.clear();
    const queue = tasks.filter((task) => !attempts.has(task)).values();
    await Promise.all(Array.from({ length: pass.jobs }, () => work(queue, pass).catch(stop)));
    if (fatal) throw fatal.error;
  }

  onProgress?.({ total: tasks.length, done: 0, reused });
  const jobs = Math.min(grading.jobs, tasks.length);
  await run({ kind: "side-by-side", jobs, stretch: stretchForJobs(jobs) });
  if (attempts.size < tasks.length) await run({ kind: "alone", jobs: 1, stretch: await stretchForOthers() });
  return attempts;
}

async function marked<T>(folder: Folder, mark: string, work: () => Promise<T>): Promise<T> {
  const unmark = (): void => removeTree(join(folder.path, mark));
  await folder.mark(mark);
  // Ctrl-C is nobody's fault.
  const forget = onExit((_, signal) => void (signal === "SIGINT" && unmark()));
  return work().finally(() => {
    forget();
    unmark();
  });
}

/** Undefined where the work is to be tried alone. */
async function gradeFairly(path: string, options: GradeOptions, pass: Pass): Promise<Report | undefined> {
  const timeScale = (options.timeScale ?? 1) * pass.stretch;
  let timedOut = false;
  const onTimeOut = (): void => {
    timedOut = true;
  };
  const wasCrowded = watchForCrowd(pass.jobs);
  const report = await gradeSubmission(path, { ...options, timeScale, onTimeOut }).finally(wasCrowded);
  return pass.kind === "side-by-side" && timedOut && !report.passed && wasCrowded() ? undefined : report;
}
