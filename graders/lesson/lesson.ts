import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { GraderError } from "../base/errors.ts";
import { fieldError, readJsonFile } from "../base/json-file.ts";
import { packagePath } from "../base/package.ts";
import { suggestion } from "../base/suggest.ts";
import { inEachLang, joinSentences, type Text, text } from "../base/text.ts";
import type { CheckSpec, Manifest, Wording } from "../schemas/manifest.generated.ts";
import manifestSchema from "../schemas/manifest.schema.json" with { type: "json" };
import type { ToolDefinition } from "../schemas/tools.generated.ts";
import toolsSchema from "../schemas/tools.schema.json" with { type: "json" };
import { refuseBadPrerequisites } from "./prerequisites.ts";

/** A lesson's data. It loads without its solutions and faults, so it can be handed to students. */
export interface Lesson {
  readonly folder: string;
  readonly isBuiltIn: boolean;
  readonly manifest: Manifest;
  readonly tools: readonly ToolDefinition[];
  /** In the order of the report. */
  readonly checks: readonly (CheckSpec & { readonly group: Wording; readonly hidden?: boolean })[];
  /** In a student's run: the hidden checks whose code is at hand, and the points of all hidden checks. */
  readonly withheld?: { readonly checks: readonly CheckSpec[]; readonly points: number };
  /** The files of the checks that the course has added. */
  readonly checksFiles?: readonly ChecksFile[];
}

export interface ChecksFile {
  readonly hidden: boolean;
  readonly ids: readonly string[];
  /** The file, and then all that it imports. */
  readonly sources: readonly string[];
}

export const MANIFEST_FILE = "lesson.json";

export function builtInLessonIds(): string[] {
  return readdirSync(packagePath("lessons")).filter((id) => existsSync(packagePath("lessons", id, MANIFEST_FILE)));
}

/** The lesson that is graded where none is named. */
export function defaultLessonId(): string {
  return readJsonFile<{ default: string }>(packagePath("lessons", "index.json")).default;
}

/** `base` is what a relative folder is relative to. */
export function openLesson(idOrFolder: string, base = "."): Lesson {
  const builtIn = builtInLessonIds();
  const isBuiltIn = builtIn.includes(idOrFolder);
  const folder = isBuiltIn ? packagePath("lessons", idOrFolder) : resolve(base, idOrFolder);
  const manifestPath = join(folder, MANIFEST_FILE);
  if (!existsSync(manifestPath)) throw unknownLesson(idOrFolder, builtIn);
  // A test holds the built-in lessons against the schemas, so that not every run has to.
  const manifest = readJsonFile<Manifest>(manifestPath, isBuiltIn ? undefined : manifestSchema);
  const checks = manifest.groups.flatMap((group) => group.checks.map((check) => ({ ...check, group: group.title })));
  const repeated = checks.find((check, index) => checks.findIndex(({ id }) => id === check.id) !== index);
  if (repeated) throw fieldError(manifestPath, "/groups", `two checks have the id "${repeated.id}".`);
  refuseBadPrerequisites(manifest, manifestPath);
  const toolsPath = join(folder, "tools.json");
  const tools = existsSync(toolsPath)
    ? readJsonFile<ToolDefinition[]>(toolsPath, isBuiltIn ? undefined : toolsSchema)
    : [];
  return { folder, isBuiltIn, manifest, tools, checks };
}

/** Every file that the course's own checks are made from. */
export const checksFilesOf = ({ checksFiles = [] }: Lesson): string[] => checksFiles.flatMap(({ sources }) => sources);

export function textOf(wording: Wording): Text {
  return inEachLang((lang) => (typeof wording === "string" ? wording : (wording[lang] ?? wording.en)));
}

/** The text of the main file of each starter: `starters/<language>/<entry>.<ending>`. */
export function starterSources({ folder, manifest }: Lesson): string[] {
  const starters = join(folder, "starters");
  const languages = existsSync(starters) ? readdirSync(starters, { withFileTypes: true }) : [];
  return languages
    .filter((each) => each.isDirectory())
    .flatMap(({ name }) =>
      readdirSync(join(starters, name)).map((file) => ({ file, path: join(starters, name, file) })),
    )
    .filter(({ file }) => file.startsWith(`${manifest.entry}.`))
    .map(({ path }) => readFileSync(path, "utf8"));
}

function unknownLesson(name: string, builtIn: readonly string[]): GraderError {
  const known = builtIn.join(", ");
  const unknown = text(
    `"${name}" is neither a built-in lesson (${known}) nor a folder with a ${MANIFEST_FILE}.`,
    `“${name}”既不是内置课程（${known}），也不是含有 ${MANIFEST_FILE} 的文件夹。`,
    `「${name}」既不是內建課程（${known}），也不是含有 ${MANIFEST_FILE} 的資料夾。`,
  );
  return new GraderError(joinSentences(unknown, suggestion(name, builtIn)));
}

export function titleOf({ checks }: Pick<Lesson, "checks">, id: string): Text {
  return textOf(checks.find((check) => check.id === id)?.title ?? id);
}
