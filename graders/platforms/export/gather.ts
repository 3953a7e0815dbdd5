import { mkdtempSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, sep } from "node:path";
import { GraderError } from "../../base/errors.ts";
import { joinSentences, text } from "../../base/text.ts";
import type { GradeOptions } from "../../grade/grade.ts";
import { settle } from "../../grade/settings.ts";
import { copyGrader, copyLesson, jsonText } from "../../handout/hand-out.ts";
import { type Contents, type ExportSettings, PARTS } from "../bundle.ts";
import { copyEsbuild } from "./esbuild.ts";
import { copyPackages } from "./packages.ts";

const STANDS_ALONE = text(
  "In an export, a lesson can use only its own folder, less solutions and faults, and the packages of --node-modules.",
  "导出后的课程只能使用自己的文件夹（不含 solutions 和 faults）以及 --node-modules 中的软件包。",
  "匯出後的課程只能使用自己的資料夾（不含 solutions 和 faults）以及 --node-modules 中的套件。",
);

/** All that goes into a bundle. */
export async function gather({ lesson, nodeModules }: GradeOptions, settings: ExportSettings): Promise<Contents> {
  const scratch = mkdtempSync(join(tmpdir(), "toolgrade-gather-"));
  const at = (...parts: string[]): string => join(scratch, "bundle", ...parts);
  try {
    copyGrader(at(PARTS.grader));
    writeFileSync(at(PARTS.settings), jsonText(settings));
    if (nodeModules) copyPackages(nodeModules, at(PARTS.packages));
    if (!lesson.isBuiltIn) {
      copyLesson(lesson.folder, at(PARTS.lesson));
      // The instructor learns of it now, and not from the first student.
      await settle({ lesson: at(PARTS.lesson) }, {}).catch((cause: unknown) => {
        throw cause instanceof GraderError ? new GraderError(joinSentences(STANDS_ALONE, cause.text)) : cause;
      });
    }
    await copyEsbuild(at(PARTS.grader, "node_modules"), join(scratch, "npm"));
    return contentsOf(at());
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}

export function contentsOf(folder: string): Contents {
  const names = readdirSync(folder, { recursive: true, encoding: "utf8" }).map((name) => name.replaceAll(sep, "/"));
  const files = names.filter((name) => statSync(join(folder, name)).isFile()).sort();
  return Object.fromEntries(files.map((name) => [name, readFileSync(join(folder, name))]));
}
