import { mkdtempSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, sep } from "node:path";
import { removeTree } from "../../base/trees.ts";
import type { GradeOptions } from "../../grade/grade.ts";
import { copyGrader, copyLesson, jsonText, loadCopy } from "../../handout/hand-out.ts";
import { type Contents, type ExportSettings, PARTS } from "../bundle.ts";
import { copyPackages, fetchStarterPackages } from "./packages.ts";

/** All that goes into a bundle. */
export async function gather(
  { lesson, weights, nodeModules }: GradeOptions,
  settings: ExportSettings,
): Promise<Contents> {
  const scratch = mkdtempSync(join(tmpdir(), "toolgrade-gather-"));
  const at = (...parts: string[]): string => join(scratch, "bundle", ...parts);
  try {
    copyGrader(at(PARTS.grader), { lesson, weights });
    writeFileSync(at(PARTS.settings), jsonText(settings));
    const packages = nodeModules ?? (await fetchStarterPackages(lesson, join(scratch, "starter")));
    if (packages) copyPackages(packages, at(PARTS.packages));
    if (!lesson.isBuiltIn) {
      copyLesson({ lesson, weights }, at(PARTS.lesson));
      await loadCopy(at(PARTS.lesson));
    }
    return contentsOf(at());
  } finally {
    removeTree(scratch);
  }
}

export function contentsOf(folder: string): Contents {
  const names = readdirSync(folder, { recursive: true, encoding: "utf8" }).map((name) => name.replaceAll(sep, "/"));
  const files = names.filter((name) => statSync(join(folder, name)).isFile()).sort();
  return Object.fromEntries(files.map((name) => [name, readFileSync(join(folder, name))]));
}
