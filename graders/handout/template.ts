// The files that a new repository starts with: student-template/, fitted to one lesson, starter and language.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { GraderError } from "../base/errors.ts";
import { packagePath } from "../base/package.ts";
import { LANGS, type Lang, type Text, text } from "../base/text.ts";
import type { Lesson } from "../lesson/lesson.ts";
import { assignmentFile } from "../lesson/points-table.ts";
import { type WeightedLesson, withCoursePoints } from "./course-points.ts";
import { filesUnder } from "./files.ts";
import { selectionOf } from "./selection.ts";

/** Contents by path, with forward slashes. */
export type Files = Map<string, string | Uint8Array>;

export const templatePath = (...parts: string[]): string => packagePath("student-template", ...parts);

const read = (folder: string, files: readonly string[]): Files =>
  new Map(files.map((file) => [file, readFileSync(join(folder, file))]));

/** What is the same for every lesson: the template's names that begin with a dot, which are CI, the dev container and the bootstrap. */
export function machineryFiles(isGraderPacked: boolean): Files {
  const files = read(
    templatePath(),
    filesUnder(templatePath(), (path) => path.startsWith(".")),
  );
  // npm leaves these out of a package, so they can't come from the template.
  files.set(".gitignore", "node_modules/\n__pycache__/\n.venv/\n.env\n");
  // The packed grader is committed whole and unchanged, whatever other rules say about `dist` or line endings.
  files.set(".toolgrade/.gitignore", `!*\n__pycache__/\nnode_modules/\n${isGraderPacked ? "" : "/grader/\n"}`);
  files.set(".toolgrade/.gitattributes", "* -text linguist-vendored\n");
  return files;
}

/** In one language under its plain name or, with none chosen, in all. `opening` replaces what precedes the commands. */
export function readmeFiles(lang: Lang | undefined, opening?: Text): Files {
  const nameIn = (each: Lang, stem: string): string => (each === "en" ? `${stem}.md` : `${stem}.${each}.md`);
  const files: Files = new Map();
  for (const each of lang ? [lang] : LANGS) {
    const whole = readFileSync(templatePath(nameIn(each, "README")), "utf8");
    const readme = opening ? whole.replace(/# [^|]*/, () => opening[each]) : whole;
    // A README's first line links to its translations.
    const alone = readme.slice(readme.indexOf("# ")).replaceAll(nameIn(each, "ASSIGNMENT"), "ASSIGNMENT.md");
    files.set(nameIn(lang ? "en" : each, "README"), lang ? alone : readme);
  }
  return files;
}

/** The assignment's text, likewise. */
export function assignmentFiles(course: WeightedLesson, lang: Lang | undefined): Files {
  const { lesson } = course;
  const handedOut = selectionOf(lesson).files;
  const files: Files = new Map();
  for (const each of lang ? [lang] : LANGS) {
    const written = [each, "en" as const].find((one) => handedOut.includes(assignmentFile(one)));
    if (!written) continue;
    const assignment = readFileSync(join(lesson.folder, assignmentFile(written)));
    files.set(assignmentFile(lang ? "en" : each), withCoursePoints(assignment, written, course));
  }
  return files;
}

/** The files of each starter that is handed out. */
function startersOf(lesson: Lesson): Map<string, string[]> {
  const starters = new Map<string, string[]>();
  for (const path of selectionOf(lesson).files) {
    const [, name, file] = /^starters\/([^/]+)\/(.+)$/.exec(path) ?? [];
    if (name && file) starters.set(name, [...(starters.get(name) ?? []), file]);
  }
  return starters;
}

export const starterNames = (lesson: Lesson): string[] => [...startersOf(lesson).keys()];

/** The chosen starter. By default Python's, or else the lesson's first. */
export function starterFiles(lesson: Lesson, chosen: string | undefined): Files {
  const folder = join(lesson.folder, "starters");
  const starters = starterNames(lesson);
  const starter = chosen ?? starters.find((name) => name === "python") ?? starters[0];
  if (starter === undefined) return new Map();
  const files = startersOf(lesson).get(starter);
  if (files) return read(join(folder, starter), files);
  const known = starters.join(", ") || "-";
  throw new GraderError(
    text(
      `This lesson has no starter "${starter}". Its starters: ${known}.`,
      `这门课程没有名为“${starter}”的起始代码。现有的起始代码：${known}。`,
      `這門課程沒有名為「${starter}」的起始程式。現有的起始程式：${known}。`,
    ),
  );
}
