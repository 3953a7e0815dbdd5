// Copies of the grader and of a lesson that students may hold: no solution, no known fault, no note on mutants.
import { mkdtempSync, readdirSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { GraderError } from "../base/errors.ts";
import { readJsonFile } from "../base/json-file.ts";
import { packagePath } from "../base/package.ts";
import { joinSentences, text } from "../base/text.ts";
import { removeTree } from "../base/trees.ts";
import { settle } from "../grade/settings.ts";
import { builtInLessonIds, type Lesson, openLesson } from "../lesson/lesson.ts";
import { updatePoints, type WeightedLesson } from "./course-points.ts";
import { copyFiles, filesUnder } from "./files.ts";
import { selectionOf } from "./selection.ts";

const STANDS_ALONE = text(
  'A lesson that is handed out can use only its own folder, less solutions, faults and what "handOut" in lesson.json leaves out. An export also has the packages of --node-modules.',
  '发给学生的课程只能使用自己的文件夹，其中不含 solutions、faults 以及 lesson.json 的 "handOut" 没有列出的文件。导出包还可以使用 --node-modules 中的软件包。',
  '發給學生的課程只能使用自己的資料夾，其中不含 solutions、faults 以及 lesson.json 的 "handOut" 沒有列出的檔案。匯出檔還可以使用 --node-modules 中的套件。',
);

export function copyLesson(course: WeightedLesson, to: string): void {
  copyFiles(course.lesson.folder, selectionOf(course.lesson).files, to);
  updatePoints(to, course);
}

/** Throws unless the lesson loads from what is handed out, so that its author learns of it and not the first student. */
export async function checkStandsAlone(lesson: Lesson): Promise<void> {
  const copy = mkdtempSync(join(tmpdir(), "toolgrade-lesson-"));
  try {
    copyLesson({ lesson }, copy);
    await loadCopy(copy);
  } finally {
    removeTree(copy);
  }
}

export async function loadCopy(folder: string): Promise<void> {
  await settle({ lesson: folder }, {}).catch((cause: unknown) => {
    throw cause instanceof GraderError ? new GraderError(joinSentences(STANDS_ALONE, cause.text)) : cause;
  });
}

/**
 * Replaces `to` with the running grader as a package, with no npm and no network: `node <to>/dist/cli.cjs` runs it.
 */
export function copyGrader(to: string, ...weighted: readonly WeightedLesson[]): void {
  removeTree(to);
  const schemas = readdirSync(packagePath("graders/schemas")).filter((name) => name.endsWith(".json"));
  const files = [
    "LICENSE",
    "lessons/index.json",
    ...schemas.map((name) => `graders/schemas/${name}`),
    // The browser's part is larger than all the rest, and grades nothing on a computer.
    ...filesUnder(packagePath("dist"), (path) => path !== "web").map((file) => `dist/${file}`),
  ];
  copyFiles(packagePath(), files, to);
  for (const id of builtInLessonIds()) {
    const lesson = openLesson(id);
    copyLesson(weighted.find((each) => each.lesson.folder === lesson.folder) ?? { lesson }, join(to, "lessons", id));
  }
  // Without scripts and development packages, npm has nothing to build when it links the copy.
  const { scripts: _, devDependencies: __, ...manifest } = readJsonFile<PackageJson>(packagePath("package.json"));
  writeFileSync(join(to, "package.json"), jsonText(manifest));
}

export interface PackageJson {
  /** Where the bootstrap fetches the grader from, if it is not packed. */
  readonly toolgrade?: { readonly grader: string };
  readonly scripts?: Readonly<Record<string, string>>;
  readonly dependencies?: Readonly<Record<string, string>>;
  readonly devDependencies?: Readonly<Record<string, string>>;
}

export const jsonText = (value: unknown): string => `${JSON.stringify(value, null, 2)}\n`;
