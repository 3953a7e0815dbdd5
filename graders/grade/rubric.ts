import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { compileFunction } from "node:vm";
import { GraderError, messageOf } from "../base/errors.ts";
import { fieldError } from "../base/json-file.ts";
import { packagePath } from "../base/package.ts";
import { text, verbatim } from "../base/text.ts";
import { takePrepared } from "../inputs/prepared.ts";
import type { Rubric } from "../kit/check.ts";
import * as kit from "../kit/index.ts";
import type { Lesson } from "../lesson/lesson.ts";

export const checksFile = (lesson: Lesson): string => join(lesson.folder, "checks.ts");

/** What the build makes of a built-in lesson: its checks, and its requests. */
export const compiledFiles = (id: string): [checks: string, requests: string] => [
  `dist/lesson-${id}.cjs`,
  `dist/lesson-${id}.json`,
];

/** A built-in lesson's checks are compiled with the grader. Any other's are compiled here, in memory. */
export async function loadRubric(lesson: Lesson): Promise<Rubric> {
  const path = checksFile(lesson);
  let rubric: Partial<Rubric> | undefined;
  try {
    const exports = lesson.isBuiltIn
      ? evaluate(lesson.manifest.id, path)
      : new (await import("./checks-modules.ts")).ChecksModules(path).run(kit);
    rubric = (exports as { default?: Partial<Rubric> }).default;
  } catch (cause) {
    // The kit's own complaints name the data file that is at fault.
    throw brokenChecks(cause instanceof GraderError ? lesson.folder : path, cause);
  }
  if (typeof rubric?.checks !== "object" || rubric.checks === null)
    throw fieldError(path, "default", "export `defineRubric({ checks })` as the default.");
  const ids = lesson.checks.map(({ id }) => id);
  const missing = ids.find((id) => typeof rubric.checks?.[id] !== "function");
  if (missing)
    throw fieldError(path, `checks.${missing}`, "lesson.json lists this check, but there is no function for it.");
  const unlisted = Object.keys(rubric.checks).find((id) => !ids.includes(id));
  if (unlisted)
    throw fieldError(path, `checks.${unlisted}`, "lesson.json does not list this check, so it would never run.");
  return rubric as Rubric;
}

export function brokenChecks(path: string, cause: unknown): GraderError {
  const reason = cause instanceof GraderError ? cause.text : verbatim(messageOf(cause).replace(/\s*\n\s*/g, " "));
  return new GraderError(
    text(
      `The lesson is broken, in ${path}: ${reason.en}`,
      `课程文件 ${path} 有误：${reason["zh-CN"]}`,
      `課程檔案 ${path} 有誤：${reason["zh-TW"]}`,
    ),
    { cause },
  );
}

const KIT = "toolgrade/kit";

/** The kit that a lesson gets is the running grader's own, wherever the lesson lies. */
function evaluate(lessonId: string, path: string): unknown {
  const [code = "", requests = ""] = compiledFiles(lessonId).map((file) => readFileSync(packagePath(file), "utf8"));
  takePrepared(JSON.parse(requests));
  const module = { exports: {} };
  const require = (id: string): unknown => (id === KIT ? { ...kit } : createRequire(path)(id));
  compileFunction(code, ["module", "require"], { filename: path })(module, require);
  return module.exports;
}
