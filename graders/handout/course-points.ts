// Assignments as a course hands them out: with its own points.

import { lstatSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { LANGS, type Lang } from "../base/text.ts";
import { removeTree } from "../base/trees.ts";
import type { GradeOptions } from "../grade/grade.ts";
import { assignmentFile, type CoursePoints, langOfTable, withPointsTable } from "../lesson/points-table.ts";

export type WeightedLesson = Pick<GradeOptions, "lesson" | "weights"> & Pick<CoursePoints, "manual">;

/** Text without a marked table keeps its bytes. */
export function withCoursePoints(assignment: Buffer, lang: Lang, { lesson, ...points }: WeightedLesson): Buffer {
  const source = assignment.toString();
  const current = withPointsTable(source, lesson.checks, langOfTable(source) ?? lang, {
    ...points,
    hiddenPoints: lesson.withheld?.points,
  });
  return current === source ? assignment : Buffer.from(current);
}

/** Brings the tables of a folder's assignments up to date, and returns the files that changed. */
export function updatePoints(folder: string, course: WeightedLesson): string[] {
  return LANGS.flatMap((lang) => {
    const path = join(folder, assignmentFile(lang));
    if (!lstatSync(path, { throwIfNoEntry: false })?.isFile()) return [];
    const old = readFileSync(path);
    const current = withCoursePoints(old, lang, course);
    if (current === old) return [];
    // A copy of a read-only file is read-only.
    removeTree(path);
    writeFileSync(path, current);
    return assignmentFile(lang);
  });
}
