import { existsSync, lstatSync, mkdirSync, readdirSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join, parse, resolve, sep } from "node:path";
import { GraderError } from "../base/errors.ts";
import { readJsonFile } from "../base/json-file.ts";
import { packagePath } from "../base/package.ts";
import { type Lang, text } from "../base/text.ts";
import { settle } from "../grade/settings.ts";
import { CONFIG_FILE, type CourseConfig, readConfig } from "../lesson/config.ts";
import type { Lesson } from "../lesson/lesson.ts";
import { updatePoints } from "./course-points.ts";
import { checkStandsAlone, copyGrader, copyLesson, jsonText, type PackageJson } from "./hand-out.ts";
import { type Selection, selectionOf } from "./selection.ts";
import { type Files, machineryFiles, starterFiles, templatePath, textFiles } from "./template.ts";

export interface InitChoices {
  readonly lesson?: string;
  readonly starter?: string;
  readonly lang?: Lang;
  /** A git URL, in place of a packed copy. */
  readonly grader?: string;
}

export interface Initialised {
  readonly lesson: Lesson;
  readonly lang: Lang;
  /** Files that were there already, and are as they were. */
  readonly kept: readonly string[];
  /** Assignments that were there already, with other points. */
  readonly updated: readonly string[];
  readonly selection: Selection;
}

/** The one folder that is the grader's own. Everything else in a repository is its owner's. */
const OURS = ".toolgrade";
const LESSON_COPY = `${OURS}/lesson`;
const GRADER_COPY = `${OURS}/grader`;

/** Makes a student's repository, or completes one. All is checked before anything is written. */
export async function initRepository(folder: string, choices: InitChoices, course: CourseConfig): Promise<Initialised> {
  const at = (path: string): string => resolve(folder, path);
  const own = existsSync(at(CONFIG_FILE)) ? readConfig(at(CONFIG_FILE)) : undefined;
  const { lesson, lang, weights, coursePrograms } = await settle(choices, {
    ...(own ?? course),
    nodeModules: undefined,
  });
  if (own) await refuseAnotherLesson(own, lesson);
  refuseInside(folder, lesson.folder);
  const selection = selectionOf(lesson);
  if (selection.isListed && !lesson.isBuiltIn) await checkStandsAlone(lesson);

  const chosenLang = choices.lang ?? (own ?? course).lang;
  const hasWork = existsSync(folder) && readdirSync(folder).some((file) => parse(file).name === lesson.manifest.entry);
  const starter: Files = hasWork && !choices.starter ? new Map() : starterFiles(lesson, choices.starter);
  const config = {
    ...readJsonFile<object>(templatePath(CONFIG_FILE)),
    lesson: lesson.isBuiltIn ? lesson.manifest.id : LESSON_COPY,
    lang: chosenLang,
    weights,
    programs: coursePrograms,
    timeScale: course.timeScale,
  };
  const manifest = packageJson(at("package.json"), starter, choices.grader);
  const files: Files = new Map([
    ...machineryFiles(!choices.grader),
    ...textFiles({ lesson, weights }, chosenLang),
    ...starter,
  ]);
  files.set(CONFIG_FILE, jsonText(config)).delete("package.json");

  const isThere = (file: string): boolean => lstatSync(at(file), { throwIfNoEntry: false }) !== undefined;
  const kept = [...files.keys()].filter((file) => !file.startsWith(`${OURS}/`) && isThere(file));
  for (const [file, content] of files) {
    if (kept.includes(file)) continue;
    mkdirSync(dirname(at(file)), { recursive: true });
    writeFileSync(at(file), content);
  }
  writeFileSync(at("package.json"), jsonText(manifest));
  if (choices.grader) rmSync(at(GRADER_COPY), { recursive: true, force: true });
  else copyGrader(at(GRADER_COPY), { lesson, weights });
  if (!lesson.isBuiltIn && !isInside(lesson.folder, at(LESSON_COPY))) {
    rmSync(at(LESSON_COPY), { recursive: true, force: true });
    copyLesson({ lesson, weights }, at(LESSON_COPY));
  }
  const updated = updatePoints(folder, { lesson, weights });
  return { lesson, lang, selection, updated, kept: kept.filter((file) => !updated.includes(file)) };
}

/** What is there, with the scripts and packages that it lacks. Only the grader's own entry is replaced. */
function packageJson(path: string, starter: Files, grader: string | undefined): PackageJson {
  const template = readJsonFile<PackageJson>(templatePath("package.json"));
  const starters: PackageJson = JSON.parse(Buffer.from(starter.get("package.json") ?? "{}").toString());
  const existing = existsSync(path) ? readJsonFile<PackageJson>(path, { type: "object" }) : {};
  const merged = (key: Exclude<keyof PackageJson, "toolgrade">) => ({
    ...starters[key],
    ...template[key],
    ...existing[key],
  });
  const { toolgrade: _, ...dependencies } = merged("dependencies");
  return {
    ...template,
    ...existing,
    scripts: merged("scripts"),
    dependencies: Object.keys(dependencies).length > 0 ? dependencies : undefined,
    devDependencies: { ...merged("devDependencies"), toolgrade: `file:${GRADER_COPY}` },
    toolgrade: grader === undefined ? undefined : { grader },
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

function isInside(path: string, folder: string): boolean {
  const real = (each: string): string => (existsSync(each) ? realpathSync(each) : resolve(each));
  return join(real(path), sep).startsWith(join(real(folder), sep));
}

/** What is copied from can't also be what is replaced or copied into. */
function refuseInside(folder: string, lessonFolder: string): void {
  const isOwnGrader = isInside(packagePath(), join(folder, GRADER_COPY));
  const source = isOwnGrader ? packagePath() : [lessonFolder, templatePath()].find((each) => isInside(folder, each));
  if (source === undefined) return;
  throw new GraderError(
    text(
      `The repository is made from ${source}, so it needs a folder apart from that.`,
      `仓库是由 ${source} 生成的，因此需要一个与它分开的文件夹。`,
      `儲存庫是由 ${source} 產生的，因此需要一個與它分開的資料夾。`,
    ),
  );
}
