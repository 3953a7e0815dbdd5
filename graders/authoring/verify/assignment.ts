// What the text that students read says about the rubric.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { LANGS, type Lang } from "../../base/text.ts";
import { readTextFile } from "../../base/text-file.ts";
import { type Lesson, textOf } from "../../lesson/lesson.ts";
import { assignmentFile } from "../../lesson/points-table.ts";

/** In each language that it is written in. */
export function assignmentsOf({ folder }: Lesson): Map<Lang, string> {
  const paths = LANGS.map((lang) => [lang, join(folder, assignmentFile(lang))] as const);
  return new Map(paths.filter(([, path]) => existsSync(path)).map(([lang, path]) => [lang, readTextFile(path)]));
}

/** Line breaks and Markdown's marks make no difference. */
export function holdsWords(source: string, words: string): boolean {
  const bare = (each: string): string => each.replace(/[\s`*\\]/g, "").toLowerCase();
  return bare(source).includes(bare(words));
}

/** Each check that a text names neither by its id nor by its title, as "ASSIGNMENT.md: id". */
export function unmentionedChecks(lesson: Lesson): string[] {
  return [...assignmentsOf(lesson)].flatMap(([lang, source]) =>
    lesson.checks
      .filter(({ id, title }) => !holdsWords(source, id) && !holdsWords(source, textOf(title)[lang]))
      .map(({ id }) => `${assignmentFile(lang)}: ${id}`),
  );
}
