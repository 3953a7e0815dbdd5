// Grades the files that could be the work, and keeps the best.
import { MissingPackage } from "../base/errors.ts";
import { type Text, text } from "../base/text.ts";
import type { Entry } from "../runtime/submission/entry.ts";
import type { Report } from "../schemas/report.generated.ts";
import { runSeconds } from "./bound.ts";
import { listed } from "./entry-problems.ts";
import { type GradeOptions, reportOn } from "./grade-session.ts";
import { checksForComputer } from "./needs-computer.ts";
import { type Session, withSessionOf } from "./session.ts";
import { findWork, leftOutNotes, refuseIfIncomplete, type Work } from "./work.ts";

export { type GradeOptions, judge, weightedChecks } from "./grade-session.ts";

export const DEFAULT_SEED = 1;
const MOST_GRADED = 5;

/** Grades a file or a folder. It throws, and gives no score, where the fault is not the submission's. */
export async function gradeSubmission(path: string, options: GradeOptions): Promise<Report> {
  const work = findWork(path, options.lesson, options.programs);
  const entries = options.only ? [await entryThatCounts(work, options)] : candidatesOf(work);
  const report = await gradeBest(work, entries, options);
  refuseIfIncomplete(work, report);
  const others = work.external ? [] : work.entries.map(({ file }) => file).filter((file) => file !== report.entry);
  const notes = [...(others.length > 0 ? [choiceNote(report.entry ?? "", others)] : []), ...leftOutNotes(work)];
  return {
    ...report,
    otherEntries: others.length > 0 ? others : undefined,
    notes: [...notes.map((note) => note[options.lang]), ...report.notes],
  };
}

/** Loads the file that a grade would count. */
export async function withCountedSession<T>(
  path: string,
  options: GradeOptions,
  use: (session: Session) => Promise<T>,
): Promise<T> {
  const work = findWork(path, options.lesson, options.programs);
  return withSessionOf(work, await entryThatCounts(work, options), options, use);
}

function candidatesOf({ entries, external }: Work): readonly (Entry | undefined)[] {
  return external || entries.length === 0 ? [undefined] : entries.slice(0, MOST_GRADED);
}

async function entryThatCounts(work: Work, options: GradeOptions): Promise<Entry | undefined> {
  const candidates = candidatesOf(work);
  if (candidates.length === 1) return candidates[0];
  const { entry } = await gradeBest(work, candidates, { ...options, only: undefined });
  return work.entries.find(({ file }) => file === entry);
}

async function gradeBest(work: Work, entries: readonly (Entry | undefined)[], given: GradeOptions): Promise<Report> {
  const timeScale = (given.timeScale ?? 1) * (given.runtime?.slowness ?? 1);
  const deadline = given.deadline ?? performance.now() + 1000 * runSeconds(given.lesson, timeScale);
  const options = { ...given, deadline };
  // Students choose what to hand in by the checks that they see.
  const hidden = given.lesson.checks.filter((check) => check.hidden).map(({ id }) => id);
  const visibleIn = (report: Report): Report["checks"] => report.checks.filter(({ id }) => !hidden.includes(id));
  const pointsOf = (report: Report): number => visibleIn(report).reduce((sum, { points }) => sum + points, 0);
  const isFull = (report: Report | undefined): boolean =>
    report !== undefined &&
    checksForComputer(report).length === 0 &&
    visibleIn(report).every(({ status }) => status === "pass" || status === "skipped");
  const reports: Report[] = [];
  let gap: MissingPackage | undefined;
  for (const entry of entries) {
    try {
      reports.push(await withSessionOf(work, entry, options, (session) => reportOn(session, options)));
    } catch (error) {
      if (!(error instanceof MissingPackage)) throw error;
      gap ??= error;
    }
    if (isFull(reports.at(-1)) || performance.now() > deadline) break;
  }
  const [best] = reports.toSorted((a, b) => pointsOf(b) - pointsOf(a));
  // A file that this machine can't run may be the better one.
  if (!best || (gap && !isFull(best))) throw gap;
  if (best.passed) return best;
  const unfinished = reports.find((each) => checksForComputer(each).length > 0);
  if (unfinished && !isFull(best)) return unfinished;
  const missing = [...new Set(reports.flatMap(({ missingImports = [] }) => missingImports))];
  const attention = [best, ...reports.filter((each) => each !== best)].flatMap((each) => each.attention ?? []);
  return {
    ...best,
    missingImports: missing.length > 0 ? missing : undefined,
    attention: attention.length > 0 ? attention : undefined,
  };
}

function choiceNote(counted: string, others: readonly string[]): Text {
  const rest = listed(others);
  return text(
    `${counted} was graded. Other files that could be the work: ${rest}. The best of the ${MOST_GRADED} likeliest counts.`,
    `计分的文件是 ${counted}。其他可能是作业的文件：${rest}。在最有可能的 ${MOST_GRADED} 个文件中，取得分最高的。`,
    `計分的檔案是 ${counted}。其他可能是作業的檔案：${rest}。在最有可能的 ${MOST_GRADED} 個檔案中，取得分最高的。`,
  );
}
