import { courseOf } from "../../course/course.ts";
import { readConfig } from "../../lesson/config.ts";
import { openDownload } from "../download/open-download.ts";
import { readRoster } from "../gradebook/index.ts";
import type { PublishedTerm } from "../term/term-folder.ts";
import { type BatchOptions, checkOptions } from "./batch-options.ts";
import { findClassConfig } from "./class-config.ts";
import { watchDownload } from "./download-stamp.ts";
import { type AssignmentRun, plan, runAssignment } from "./run-assignment.ts";
import { runCourse } from "./run-course.ts";
import { downloadOptions, settingsOf, setUp } from "./setup.ts";

export type { BatchOptions };

export interface Batch {
  /** One, unless a whole course was graded. */
  readonly assignments: readonly AssignmentRun[];
  readonly term?: PublishedTerm;
}

/** Grades a class into `out`, and prints nothing. Where the grader fails on a student, that row says so. */
export async function runBatch(given: BatchOptions): Promise<Batch> {
  checkOptions(given);
  const { input, out, column, rosterEncoding: encoding } = given;
  const config = (given.config ?? findClassConfig(input)) || undefined;
  const course = courseOf(readConfig(config));
  if (course) return runCourse(given, config, course);
  const setup = await setUp(settingsOf(given, config));
  const roster = given.roster === undefined ? undefined : await readRoster(given.roster, { column, encoding });
  const confirmDownload = watchDownload(input, out);
  const download = await openDownload(input, downloadOptions(setup, out));
  try {
    return { assignments: [await runAssignment(await plan({ given, out, setup, download, roster, confirmDownload }))] };
  } finally {
    await download.close();
  }
}
