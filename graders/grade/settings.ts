import { existsSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { GraderError } from "../base/errors.ts";
import { fieldError } from "../base/json-file.ts";
import { langOfLocale } from "../base/lang.ts";
import { suggestion } from "../base/suggest.ts";
import { joinSentences, type Lang, text } from "../base/text.ts";
import type { CourseConfig } from "../lesson/config.ts";
import { defaultLessonId, type Lesson, openLesson } from "../lesson/lesson.ts";
import { baseOf, pythonOf } from "./chosen-paths.ts";
import { DEFAULT_SEED, type GradeOptions } from "./grade.ts";
import { checkWeights, type LessonSetup, lessonSetup } from "./lesson-setup.ts";

/** What a user can choose, by a flag or an argument. */
export interface Choices {
  readonly lesson?: string;
  readonly seed?: number;
  readonly lang?: Lang;
  readonly python?: string;
  readonly nodeModules?: string;
  readonly timeScale?: number;
  readonly only?: readonly string[];
  /** Also run the checks that the course hides from students. */
  readonly hidden?: boolean;
}

/** The user's choices over the course's, with the lesson loaded and everything checked before any student code runs. */
export async function settle(choices: Choices, config: CourseConfig): Promise<GradeOptions> {
  const { lesson, rubric, programs, coursePrograms, weights } = config.assignments
    ? await (await import("../course/setup.ts")).setUpInCourse(choices, config)
    : await setUpLesson(choices, config);
  const nodeModules = choices.nodeModules ?? config.nodeModules;
  for (const id of choices.only ?? []) checkOf(lesson, id);
  return {
    lesson,
    rubric,
    programs,
    coursePrograms,
    seed: choices.seed ?? DEFAULT_SEED,
    lang: choices.lang ?? config.lang ?? langOfLocale(),
    python: pythonOf(choices, config),
    nodeModules: nodeModules && existing(resolve(baseOf(choices.nodeModules, config), nodeModules)),
    timeScale: choices.timeScale ?? config.timeScale,
    packages: config.packages,
    weights,
    only: choices.only,
  };
}

async function setUpLesson(choices: Choices, config: CourseConfig): Promise<LessonSetup> {
  const opened = openLesson(choices.lesson ?? config.lesson ?? defaultLessonId(), baseOf(choices.lesson, config));
  // A course's weights and programs are for its own lesson.
  const isCoursesLesson =
    choices.lesson === undefined ||
    config.lesson === undefined ||
    [opened.manifest.id, opened.folder].some(
      (each) => each === config.lesson || each === resolve(dirname(config.path ?? "."), config.lesson ?? ""),
    );
  const setup = await lessonSetup(opened, isCoursesLesson ? config : {});
  checkWeights(setup, (field, reason) => fieldError(config.path ?? "", `/${field}`, reason));
  return setup;
}

export function checkOf(lesson: Lesson, id: string): Lesson["checks"][number] {
  const check = lesson.checks.find((each) => each.id === id);
  if (check) return check;
  const ids = lesson.checks.map((each) => each.id);
  const known = ids.join(", ");
  const unknown = text(
    `There is no check "${id}". The checks are: ${known}.`,
    `没有名为“${id}”的检查。现有的检查：${known}。`,
    `沒有名為「${id}」的檢查。現有的檢查：${known}。`,
  );
  throw new GraderError(joinSentences(unknown, suggestion(id, ids)));
}

function existing(folder: string): string {
  if (existsSync(folder)) return folder;
  throw new GraderError(text(`There is no folder at ${folder}`, `找不到文件夹：${folder}`, `找不到資料夾：${folder}`));
}
