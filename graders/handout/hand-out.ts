// Copies of the grader and of a lesson that students may hold: no solution, no known fault, no note on mutants.
import { copyFileSync, mkdirSync, readdirSync, realpathSync, rmSync, statSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join, relative, sep } from "node:path";
import { readJsonFile } from "../base/json-file.ts";
import { packagePath } from "../base/package.ts";
import { builtInLessonIds } from "../lesson/lesson.ts";

/** At the top of a lesson's folder. */
const WITHHELD = /^(solutions|faults|.*mutants?\b.*)$/i;
const LITTER = /^(\.git|\.DS_Store|\.env(?!\.example$).*|\.\w+_cache|\.?venv|node_modules|__pycache__)$/;

/** The files under a folder, with forward slashes. `keeps` is asked about each file and folder. */
export function filesUnder(folder: string, keeps: (path: string) => boolean = () => true, prefix = ""): string[] {
  return readdirSync(join(folder, prefix))
    .filter((name) => !LITTER.test(name) && keeps(prefix + name))
    .sort()
    .map((name) => prefix + name)
    .flatMap((path) => (statSync(join(folder, path)).isDirectory() ? filesUnder(folder, keeps, `${path}/`) : path));
}

function copyFiles(from: string, files: readonly string[], to: string): void {
  for (const file of files) {
    mkdirSync(dirname(join(to, file)), { recursive: true });
    copyFileSync(join(from, file), join(to, file));
  }
}

/** What students may see of a lesson's folder. */
function lessonFiles(folder: string): string[] {
  const real = realpathSync(folder);
  const isWithheld = (path: string): boolean => WITHHELD.test(path.split(sep)[0] ?? "");
  // A link counts as what it leads to.
  return filesUnder(real, (path) => !isWithheld(path) && !isWithheld(relative(real, realpathSync(join(real, path)))));
}

export function copyLesson(folder: string, to: string): void {
  copyFiles(folder, lessonFiles(folder), to);
}

/**
 * Replaces `to` with the running grader as a package, with no npm and no network: `node <to>/dist/cli.cjs` runs it.
 * Only JavaScript submissions and lessons that are not built in need its one dependency, esbuild, which is not copied.
 */
export function copyGrader(to: string): void {
  rmSync(to, { recursive: true, force: true });
  const schemas = readdirSync(packagePath("graders/schemas")).filter((name) => name.endsWith(".json"));
  const files = [
    "LICENSE",
    "lessons/index.json",
    ...schemas.map((name) => `graders/schemas/${name}`),
    ...filesUnder(packagePath("dist")).map((file) => `dist/${file}`),
  ];
  copyFiles(packagePath(), files, to);
  for (const id of builtInLessonIds()) copyLesson(packagePath("lessons", id), join(to, "lessons", id));
  // Without scripts and development packages, npm has nothing to build when it links the copy.
  const { scripts: _, devDependencies: __, ...manifest } = readJsonFile<PackageJson>(packagePath("package.json"));
  const { version } = readJsonFile<{ version: string }>(createRequire(import.meta.url).resolve("esbuild/package.json"));
  writeFileSync(join(to, "package.json"), jsonText({ ...manifest, dependencies: { esbuild: version } }));
}

export interface PackageJson {
  /** Where the bootstrap fetches the grader from, if it is not packed. */
  readonly toolgrade?: { readonly grader: string };
  readonly scripts?: Readonly<Record<string, string>>;
  readonly dependencies?: Readonly<Record<string, string>>;
  readonly devDependencies?: Readonly<Record<string, string>>;
}

export const jsonText = (value: unknown): string => `${JSON.stringify(value, null, 2)}\n`;
