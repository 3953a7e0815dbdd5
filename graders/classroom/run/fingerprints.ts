import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join, resolve } from "node:path";
import { execa } from "execa";
import { packagePath } from "../../base/package.ts";
import { commandOf } from "../../external/toolchain.ts";
import { type GradeOptions, weightedChecks } from "../../grade/grade.ts";
import { checksFile } from "../../grade/rubric.ts";
import { checksFilesOf, type Lesson } from "../../lesson/lesson.ts";
import { type Language, languageOf } from "../../runtime/languages.ts";
import { findPython } from "../../runtime/process/python.ts";
import type { ProgramKind } from "../../schemas/config.generated.ts";
import { isLitter } from "../download/file-kinds.ts";
import { digestOf, digestOfFile, digestOfFiles, filesUnder } from "../folder/digest.ts";
import { RUN_RECORD } from "../folder/run-record.ts";

/** What bears on every grade and is the same on every machine. Shards must agree on it. */
export interface Terms {
  readonly seed: number;
  readonly lesson: string;
  readonly weights: string;
  readonly lang: string;
  readonly grader: string;
}

/** `apart` may lie in the lesson's folder, and are no part of how it grades. */
export async function termsOf(options: GradeOptions, apart: readonly string[]): Promise<Terms> {
  const { seed, lesson, weights, lang, programs = [] } = options;
  // Where a toolchain lies differs from machine to machine.
  const kinds = programs.map(({ protocol, file, command, build }) => [protocol, file, command, build]);
  const added = [
    await Promise.all(checksFilesOf(lesson).map(digestOfFile)),
    lesson.checks.map(({ id, hidden }) => hidden && id),
  ];
  return {
    seed,
    lesson: digestOf([await lessonDigest(lesson, apart), kinds, added]),
    weights: digestOf(weightedChecks(lesson, weights).map(({ id, points }) => [points, weights?.[id] === "off"])),
    lang,
    grader: readFileSync(packagePath("dist", "build-id"), "utf8"),
  };
}

async function lessonDigest(lesson: Lesson, apart: readonly string[]): Promise<string> {
  const { folder } = lesson;
  const unused = apart.map((path) => resolve(path));
  const skips = (path: string, name: string) =>
    unused.includes(path) || isLitter(name) || /^ASSIGNMENT\b|^printed$/.test(name) || isARun(path);
  const files = filesUnder(folder, skips).filter((file) =>
    statSync(join(folder, file), { throwIfNoEntry: false })?.isFile(),
  );
  return digestOf([await digestOfFiles(folder, files), lesson.isBuiltIn || (await importsOf(lesson))]);
}

const isARun = (path: string): boolean => existsSync(join(path, RUN_RECORD.name));

/** Checks may import files from outside the lesson's folder. */
async function importsOf(lesson: Lesson): Promise<string[]> {
  const { ChecksModules } = await import("../../grade/checks-modules.ts");
  const paths = new ChecksModules(checksFile(lesson)).files();
  return (await Promise.all(paths.map(digestOfFile))).sort();
}

/** Gives a key for an unpacked submission that changes with whatever could change its report. */
export function reportKeys(
  options: GradeOptions,
  terms: Terms,
): (folder: string, work: string, entry?: string) => Promise<string> {
  const run = [terms, options.timeScale ?? 1, options.runtime?.name ?? options.sandbox !== undefined, options.packages];
  const toolchains = Promise.all((options.programs ?? []).map((kind) => toolchainDigest(kind, options)));
  const found = new Map<string, Promise<string>>();
  const interpreter = (language: Language["id"]): Promise<string> => {
    const digest = found.get(language) ?? { python: pythonDigest, javascript: nodeDigest }[language](options);
    found.set(language, digest);
    return digest;
  };
  return async (folder, work, entry) => {
    const files = filesUnder(folder);
    const languages = files.flatMap((file) =>
      /\.ipynb$/i.test(file) ? (["python", "javascript"] as const) : (languageOf(file)?.id ?? []),
    );
    // A browser's interpreters are part of the grader.
    const interpreters = options.runtime ? [] : await Promise.all([...new Set(languages)].map(interpreter));
    return digestOf([run, interpreters, await toolchains, work, entry]);
  };
}

const SEARCH_PATH = "import json, sys; print(json.dumps([sys.version] + sys.path[1:]))";

async function pythonDigest({ python }: GradeOptions): Promise<string> {
  // Grading says so where there is none, and only for the submissions that need it.
  const found = await findPython(python).catch(() => undefined);
  if (!found) return "none";
  // Not in the current folder, where a student's json.py would be imported.
  const { stdout } = await execa(found.executable, ["-E", "-c", SEARCH_PATH], {
    cwd: packagePath("dist"),
    timeout: 60_000,
  });
  const [version, ...folders]: string[] = JSON.parse(stdout.split("\n").at(-1) ?? "");
  return digestOf([found.executable, version, folders.map((folder) => stampOf(folder, 2))]);
}

async function nodeDigest({ nodeModules }: GradeOptions): Promise<string> {
  return digestOf([process.version, nodeModules && stampOf(nodeModules, 3)]);
}

async function toolchainDigest(kind: ProgramKind, options: GradeOptions): Promise<string> {
  const stamps = [kind.command, kind.build ?? kind.command].map((words) =>
    commandOf(words, kind, ".", options).then(
      ({ needs }) => needs.map((path) => [path, stampOf(path, 2)]),
      // Grading says so, and only for the submissions that need it.
      () => "missing",
    ),
  );
  return digestOf([kind, await Promise.all(stamps)]);
}

/** Installed packages are too large to read. Sizes and dates are taken, as deep as an installer's records lie. */
function stampOf(path: string, depth: number): unknown {
  try {
    const stats = statSync(path);
    if (!stats.isDirectory()) return [stats.size, stats.mtimeMs];
    const names = depth > 0 ? readdirSync(path).filter((name) => !/^(__pycache__|\.cache)$/.test(name)) : [];
    return names.sort().map((name) => [name, stampOf(join(path, name), depth - 1)]);
  } catch {
    return "unreadable";
  }
}
