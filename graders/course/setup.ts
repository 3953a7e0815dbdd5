// How one assignment of a course is graded.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { noSuch } from "../base/json-file.ts";
import { checkWeights, type LessonSetup, lessonSetup } from "../grade/lesson-setup.ts";
import type { Choices } from "../grade/settings.ts";
import type { CourseConfig } from "../lesson/config.ts";
import { builtInLessonIds, MANIFEST_FILE, openLesson } from "../lesson/lesson.ts";
import { type Assignment, assignmentOf, type Course, courseOf, findAssignment } from "./course.ts";
import { withHiddenLast, withoutHidden } from "./hidden.ts";

/** A lesson that is no assignment of the course is graded as it is. */
export function setUpInCourse({ lesson: name, hidden = false }: Choices, config: CourseConfig): Promise<LessonSetup> {
  const course = courseOf(config) as Course;
  if (name !== undefined && !findAssignment(course, name) && isLesson(name)) return lessonSetup(openLesson(name), {});
  return setUpAssignment(assignmentOf(course, name), config, hidden);
}

const isLesson = (name: string): boolean => builtInLessonIds().includes(name) || existsSync(join(name, MANIFEST_FILE));

async function setUpAssignment(
  assignment: Assignment,
  config: CourseConfig,
  withHidden: boolean,
): Promise<LessonSetup> {
  const { weights, programs = config.programs, hidden = [], hiddenPoints = 0 } = assignment.written;
  if (withHidden && hiddenPoints > 0)
    throw assignment.fieldError(
      "hiddenPoints",
      "this is the students' copy, which lacks hidden checks. Name your own with --config.",
    );
  const setup = await lessonSetup(assignment.lesson, { path: config.path, weights, programs });
  checkWeights(setup, assignment.fieldError);
  const ids = setup.lesson.checks.map(({ id }) => id);
  const unknown = hidden.find((id) => !ids.includes(id));
  if (unknown !== undefined)
    throw assignment.fieldError(
      `hidden/${hidden.indexOf(unknown)}`,
      `in ${assignment.id} ${noSuch("check", unknown, ids)}`,
    );
  const lesson = withHiddenLast(setup.lesson, new Set(hidden));
  if (lesson.checks.every(({ id, hidden }) => hidden || weights?.[id] === "off"))
    throw assignment.fieldError("hidden", "no check is left for students to run.");
  return { ...setup, lesson: withHidden ? lesson : withoutHidden(lesson, weights, hiddenPoints) };
}
