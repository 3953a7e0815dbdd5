// `toolgrade` as a library. All that is exported here is kept in later releases. It never prints and never exits.
import { gradeSubmission } from "../grade/grade.ts";
import type { Report } from "../schemas/report.generated.ts";
import { checkBatchArguments, settleArguments } from "./options.ts";
import type { BatchOptions, BatchResult, GradeOptions } from "./types.ts";

export { GraderError } from "../base/errors.ts";
export type { CheckResult, Report } from "../schemas/report.generated.ts";
export type { BatchOptions, BatchResult, GradeOptions, StudentResult } from "./types.ts";

/**
 * Grades one submission, a file or a folder. Whatever is wrong with the submission is in the report.
 * It rejects, and gives no score, where the grader can't do its work.
 */
export async function grade(path: string, options: GradeOptions = {}): Promise<Report> {
  return gradeSubmission(path, await settleArguments(path, options));
}

/**
 * Grades a class, from a folder or a zip, and writes what `toolgrade batch` writes.
 * Where the grader fails on one student it goes on, and that student's state is "grader-failed".
 */
export async function batch(input: string, options: BatchOptions): Promise<BatchResult> {
  checkBatchArguments(input, options);
  const { runBatch } = await import("../classroom/run/run-batch.ts");
  const { assignments, term } = await runBatch({
    ...options,
    input,
    onProgress: ({ done, total }) => options.onProgress?.({ done, total }),
  });
  const all = assignments.map(({ results: { lesson, seed, maxScore, rows } }) => {
    const students = rows.map(({ id, name, state, score, note, report }) => ({ id, name, state, score, note, report }));
    return { lesson, seed, maxScore, students };
  });
  return { ...(all[0] as BatchResult), ...(term && { assignments: all }) };
}
