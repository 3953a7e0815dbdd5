// What `init` does alike for one lesson and for a course.
import { existsSync, lstatSync, mkdirSync, realpathSync, writeFileSync } from "node:fs";
import { dirname, join, resolve, sep } from "node:path";
import { GraderError } from "../base/errors.ts";
import { readJsonFile } from "../base/json-file.ts";
import { packagePath } from "../base/package.ts";
import { type Lang, type Text, text } from "../base/text.ts";
import { removeTree } from "../base/trees.ts";
import type { Lesson } from "../lesson/lesson.ts";
import type { WeightedLesson } from "./course-points.ts";
import { copyGrader, copyLesson, jsonText, type PackageJson } from "./hand-out.ts";
import { type Files, templatePath } from "./template.ts";

export interface InitChoices {
  readonly lesson?: string;
  readonly starter?: string;
  readonly lang?: Lang;
  /** A git URL, in place of a packed copy. */
  readonly grader?: string;
}

export interface Initialised {
  /** One lesson, or a course's. */
  readonly lessons: readonly Lesson[];
  readonly isCourse: boolean;
  readonly lang: Lang;
  /** Files that were there already, and are as they were. */
  readonly kept: readonly string[];
  /** Assignments that were there already, with other points. */
  readonly updated: readonly string[];
  readonly notes: readonly Text[];
}

/** The one folder that is the grader's own. Everything else in a repository is its owner's. */
export const OURS = ".toolgrade";
const GRADER_COPY = `${OURS}/grader`;

/** Writes the files that are ours or are not there, and returns the others. */
export function addFiles(folder: string, files: Files): string[] {
  const isThere = (file: string): boolean => lstatSync(join(folder, file), { throwIfNoEntry: false }) !== undefined;
  const kept = [...files.keys()].filter((file) => !file.startsWith(`${OURS}/`) && isThere(file));
  for (const [file, content] of files) {
    if (kept.includes(file)) continue;
    mkdirSync(dirname(join(folder, file)), { recursive: true });
    writeFileSync(join(folder, file), content);
  }
  return kept;
}

export function addGrader(folder: string, manifest: PackageJson, lessons: readonly WeightedLesson[]): void {
  writeFileSync(join(folder, "package.json"), jsonText(manifest));
  if (manifest.toolgrade) removeTree(join(folder, GRADER_COPY));
  else copyGrader(join(folder, GRADER_COPY), ...lessons);
}

/** A built-in lesson is in the grader's copy. */
export function addLesson(weighted: WeightedLesson, to: string): void {
  if (weighted.lesson.isBuiltIn || isInside(weighted.lesson.folder, to)) return;
  removeTree(to);
  copyLesson(weighted, to);
}

/** What is there, with the scripts and packages that it lacks. Only the grader's own entry is replaced. */
export function packageJson(path: string, starters: readonly Files[], grader: string | undefined): PackageJson {
  const template = readJsonFile<PackageJson>(templatePath("package.json"));
  const wanted = starters.map(
    (files): PackageJson => JSON.parse(Buffer.from(files.get("package.json") ?? "{}").toString()),
  );
  const existing = existsSync(path) ? readJsonFile<PackageJson>(path, { type: "object" }) : {};
  const merged = (key: Exclude<keyof PackageJson, "toolgrade">) => ({
    ...Object.fromEntries(wanted.flatMap((each) => Object.entries(each[key] ?? {}))),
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

export function isInside(path: string, folder: string): boolean {
  const real = (each: string): string => (existsSync(each) ? realpathSync(each) : resolve(each));
  return join(real(path), sep).startsWith(join(real(folder), sep));
}

/** What is copied from can't also be what is replaced or copied into. */
export function refuseInside(folder: string, lessonFolder: string): void {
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
