// How one assignment of a course is graded.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { noSuch } from "../base/json-file.ts";
import { checkWeights, type LessonSetup, lessonSetup } from "../grade/lesson-setup.ts";
import type { Choices } from "../grade/settings.ts";
import type { CourseConfig } from "../lesson/config.ts";
import { builtInLessonIds, type Lesson, MANIFEST_FILE, openLesson } from "../lesson/lesson.ts";
import { type Assignment, assignmentOf, type Course, courseOf, findAssignment } from "./course.ts";
import { withHiddenLast, withoutHidden } from "./hidden.ts";

/** A lesson that is no assignment of the course is graded as it is. */
export function setUpInCourse({ lesson: name, hidden = false }: Choices, config: CourseConfig): Promise<LessonSetup> {
  const course = courseOf(config) as Course;
  if (name !== undefined && !findAssignment(course, name) && isLesson(name)) return lessonSetup(openLesson(name), {});
  return setUpAssignment(assignmentOf(course, name), config, hidden);
}

const isLesson = (name: string): boolean => builtInLessonIds().includes(name) || existsSync(join(name, MANIFEST_FILE));

export async function setUpAssignment(
  assignment: Assignment,
  config: CourseConfig,
  withHidden: boolean,
): Promise<LessonSetup> {
  const { weights, programs = config.programs, hiddenPoints = 0 } = assignment.written;
  if (withHidden && hiddenPoints > 0)
    throw assignment.fieldError(
      "hiddenPoints",
      "this is the students' copy, which lacks hidden checks. Name your own with --config.",
    );
  let setup = await lessonSetup(assignment.lesson, { path: config.path, weights, programs });
  for (const field of ["checks", "hiddenChecks"] as const) {
    const path = assignment[field];
    if (path === undefined) continue;
    if (!existsSync(path)) throw assignment.fieldError(field, `there is no file at ${path}`);
    setup = (await import("./own-checks.ts")).withOwnChecks(setup, path, field === "hiddenChecks");
  }
  checkWeights(setup, assignment.fieldError);
  const lesson = withHiddenLast(setup.lesson, hiddenIds(assignment, setup.lesson));
  if (lesson.checks.every((check) => check.hidden || weights?.[check.id] === "off"))
    throw assignment.fieldError("hidden", "no check is left for students to run.");
  return { ...setup, lesson: withHidden ? lesson : withoutHidden(lesson, weights, hiddenPoints) };
}

function hiddenIds({ id, written: { hidden = [] }, fieldError }: Assignment, { checks }: Lesson): Set<string> {
  const ids = checks.map((check) => check.id);
  const unknown = hidden.find((each) => !ids.includes(each));
  if (unknown !== undefined)
    throw fieldError(`hidden/${hidden.indexOf(unknown)}`, `in ${id} ${noSuch("check", unknown, ids)}`);
  return new Set([...hidden, ...checks.filter((check) => check.hidden).map((check) => check.id)]);
}
