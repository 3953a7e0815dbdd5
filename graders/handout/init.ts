import { existsSync, readdirSync } from "node:fs";
import { parse, resolve } from "node:path";
import { GraderError } from "../base/errors.ts";
import { readJsonFile } from "../base/json-file.ts";
import { text } from "../base/text.ts";
import { settle } from "../grade/settings.ts";
import { CONFIG_FILE, type CourseConfig, readConfig } from "../lesson/config.ts";
import type { Lesson } from "../lesson/lesson.ts";
import { updatePoints } from "./course-points.ts";
import { checkStandsAlone, jsonText } from "./hand-out.ts";
import { initCourse } from "./init-course.ts";
import {
  addFiles,
  addGrader,
  addLesson,
  type InitChoices,
  type Initialised,
  OURS,
  packageJson,
  refuseInside,
} from "./repository.ts";
import { selectionOf } from "./selection.ts";
import { assignmentFiles, type Files, machineryFiles, readmeFiles, starterFiles, templatePath } from "./template.ts";

const LESSON_COPY = `${OURS}/lesson`;

/** Makes a student's repository, or completes one. All is checked before anything is written. */
export async function initRepository(folder: string, choices: InitChoices, course: CourseConfig): Promise<Initialised> {
  const at = (path: string): string => resolve(folder, path);
  const own = existsSync(at(CONFIG_FILE)) ? readConfig(at(CONFIG_FILE)) : undefined;
  if (own?.assignments || course.assignments) return initCourse(folder, choices, course, own);
  const { lesson, lang, weights, coursePrograms } = await settle(choices, {
    ...(own ?? course),
    nodeModules: undefined,
  });
  if (own) await refuseAnotherLesson(own, lesson);
  refuseInside(folder, lesson.folder);
  if (selectionOf(lesson).isListed && !lesson.isBuiltIn) await checkStandsAlone(lesson);

  const chosenLang = choices.lang ?? (own ?? course).lang;
  const hasWork = existsSync(folder) && readdirSync(folder).some((file) => parse(file).name === lesson.manifest.entry);
  const starter: Files = hasWork && !choices.starter ? new Map() : starterFiles(lesson, choices.starter);
  const config = {
    ...readJsonFile<object>(templatePath(CONFIG_FILE)),
    lesson: lesson.isBuiltIn ? lesson.manifest.id : LESSON_COPY,
    lang: chosenLang,
    weights,
    programs: coursePrograms,
    packages: course.packages,
    timeScale: course.timeScale,
  };
  const manifest = packageJson(at("package.json"), [starter], choices.grader);
  const files: Files = new Map([
    ...machineryFiles(!choices.grader),
    ...readmeFiles(chosenLang),
    ...assignmentFiles({ lesson, weights }, chosenLang),
    ...starter,
  ]);
  files.set(CONFIG_FILE, jsonText(config)).delete("package.json");

  const kept = addFiles(folder, files);
  addGrader(folder, manifest, [{ lesson, weights }]);
  addLesson({ lesson, weights }, at(LESSON_COPY));
  const updated = updatePoints(folder, { lesson, weights });
  return {
    lessons: [lesson],
    isCourse: false,
    lang,
    updated,
    kept: kept.filter((file) => !updated.includes(file)),
    notes: [],
  };
}

async function refuseAnotherLesson(own: CourseConfig, lesson: Lesson): Promise<void> {
  const { id } = (await settle({}, { ...own, nodeModules: undefined })).lesson.manifest;
  if (id === lesson.manifest.id) return;
  throw new GraderError(
    text(
      `${own.path} is for the lesson ${id}, so nothing was changed. Give ${lesson.manifest.id} a folder of its own.`,
      `${own.path} 属于课程 ${id}，因此没有做任何改动。请为 ${lesson.manifest.id} 另选一个文件夹。`,
      `${own.path} 屬於課程 ${id}，因此沒有做任何變更。請為 ${lesson.manifest.id} 另選一個資料夾。`,
    ),
  );
}
