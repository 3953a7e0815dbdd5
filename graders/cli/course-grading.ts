// `grade` in a course: one assignment as ever, or all of them with the next problem.
import { existsSync } from "node:fs";
import { availableParallelism } from "node:os";
import pLimit from "p-limit";
import { GraderError } from "../base/errors.ts";
import { inEachLang } from "../base/text.ts";
import { gradeSubmission } from "../grade/grade.ts";
import type { CourseConfig } from "../lesson/config.ts";
import { changedSince, type Place, whereabouts } from "../practice/whereabouts.ts";
import { watchingLine } from "../report/progress.ts";
import type { Report } from "../schemas/report.generated.ts";
import { complainOf } from "./complain.ts";
import { checkOutputs, type Graded, named, standingsPage, writeCourseOutputs } from "./course-outputs.ts";
import { EXIT } from "./exit-codes.ts";
import { type GradeFlags, optionsFor } from "./grade-flags.ts";
import { gradeOnce } from "./grading.ts";
import { chosenLang } from "./options.ts";
import { terminalStyle } from "./terminal.ts";
import { freshPage, gradeOnSave, whenReaderGoes } from "./watching.ts";

export async function gradeInCourse(path: string, flags: GradeFlags, config: CourseConfig): Promise<void> {
  const found = whereabouts(path, flags.lesson, config);
  if (!Array.isArray(found)) {
    const chosen = { ...flags, lesson: found?.assignment.id ?? flags.lesson };
    return (flags.watch ? gradeOnSave : gradeOnce)(found?.path ?? path, chosen);
  }
  checkOutputs(flags);
  const places = flags.since ? await changedSince(flags.since, path, found) : found;
  if (flags.watch) return follow(places, flags, config);
  const graded = await gradeAll(places, flags);
  await writeCourseOutputs(graded, flags, config);
  if (graded.some(({ report }) => !report)) process.exitCode = EXIT.notGraded;
  else process.exitCode = graded.every(({ report }) => report?.passed) ? EXIT.passed : EXIT.notPassed;
}

/** A mistake in the course ends the run. An assignment that can't be graded costs the others nothing. */
async function gradeAll(places: readonly Place[], flags: GradeFlags): Promise<Graded[]> {
  const settled = await Promise.all(
    places.map(async (place) => ({
      place,
      options: await optionsFor(place.path, { ...flags, lesson: place.assignment.id }),
    })),
  );
  return pLimit(availableParallelism()).map(settled, async ({ place, options }) => {
    try {
      return { ...place, report: await gradeSubmission(place.path, options) };
    } catch (error) {
      if (!(error instanceof GraderError)) throw error;
      complainOf(new GraderError(inEachLang((lang) => `${place.assignment.id}: ${error.text[lang]}`)), options.lang);
      return place;
    }
  });
}

/** A save grades the assignment that the file belongs to, and no other. */
async function follow(places: readonly Place[], flags: GradeFlags, config: CourseConfig): Promise<void> {
  const readerGone = whenReaderGoes();
  const first = gradeAll(places, flags).then(async (graded) => {
    if (flags.format === "pretty") process.stdout.write(freshPage());
    await writeCourseOutputs(graded, flags, config);
    if (flags.format === "pretty") process.stdout.write(watchingLine(chosenLang(flags), terminalStyle()));
    return graded;
  });
  // They watch from the start, so that no save is missed while the first page is made.
  const watches = places.map((place, index) => {
    const heading = async (report: Report): Promise<string> => {
      const graded = await first;
      graded[index] = { ...place, report };
      return `${standingsPage(graded, report.lang, config, terminalStyle())}\n${place.assignment.id}\n\n`;
    };
    const chosen = {
      ...flags,
      lesson: place.assignment.id,
      report: flags.report?.map((each) => named(each, place.assignment.id)),
    };
    return existsSync(place.path) && gradeOnSave(place.path, chosen, { heading, readerGone });
  });
  await Promise.all([first, ...watches]);
}
