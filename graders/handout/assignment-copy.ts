// One assignment of a course as it goes to another machine: in a repository, or in an export.
import { readFileSync } from "node:fs";
import { dirname, join, relative, sep } from "node:path";
import { type Text, text } from "../base/text.ts";
import type { Assignment, Course } from "../course/course.ts";
import { weightedChecks } from "../grade/grade.ts";
import type { LessonSetup } from "../grade/lesson-setup.ts";
import type { Lesson } from "../lesson/lesson.ts";
import type { AssignmentConfig } from "../schemas/config.generated.ts";
import { isInside } from "./repository.ts";
import { selectionOf } from "./selection.ts";
import type { Files } from "./template.ts";

export interface AssignmentCopy {
  /** For the copy's toolgrade.json. */
  readonly entry: AssignmentConfig;
  /** The course's own checks, under the names that the entry gives. */
  readonly files: Files;
}

/** It holds just the checks that the set-up has. `places` are where a lesson that is not built in goes, and the files. */
export function copyOfAssignment(
  { id, written, fieldError }: Assignment,
  { lesson, weights }: Pick<LessonSetup, "lesson" | "weights">,
  places: { readonly lesson: string; readonly checks: string },
): AssignmentCopy {
  const { checks: withheld = [], points = 0 } = lesson.withheld ?? {};
  const isKnown = (check: string): boolean => [...lesson.checks, ...withheld].some((each) => each.id === check);
  const absent = weightedChecks({ checks: withheld }, weights).reduce((left, each) => left - each.points, points);
  const files: Files = new Map();
  const placeOf = (isHidden: boolean): string | undefined => {
    const file = lesson.checksFiles?.find(({ hidden }) => hidden === isHidden);
    if (!file) return undefined;
    const { sources } = file;
    if (sources.some((path) => path.split(sep).includes("node_modules")))
      throw fieldError(
        isHidden ? "hiddenChecks" : "checks",
        "checks that are handed out can import no package but toolgrade/kit.",
      );
    let top = dirname(sources[0] ?? ".");
    while (sources.some((path) => relative(top, path).split(sep)[0] === "..")) top = dirname(top);
    const folder = `${places.checks}/${id}${isHidden ? ".hidden" : ""}`;
    const copies = sources.map((path) => [`${folder}/${relative(top, path).replaceAll(sep, "/")}`, path] as const);
    for (const [copy, path] of copies) files.set(copy, readFileSync(path));
    return copies[0]?.[0];
  };
  const entry = {
    ...written,
    lesson: lesson.isBuiltIn ? id : places.lesson,
    column: undefined,
    weights: weights && Object.fromEntries(Object.entries(weights).filter(([check]) => isKnown(check))),
    hidden: written.hidden?.filter(isKnown),
    checks: placeOf(false),
    hiddenChecks: placeOf(true),
    hiddenPoints: absent > 0 ? absent : undefined,
  };
  return { entry, files };
}

/** Throws where a file of hidden checks would go out with this lesson. */
export function refuseLeak({ assignments }: Course, lesson: Lesson): void {
  const going = [
    ...selectionOf(lesson).files.map((file) => join(lesson.folder, file)),
    ...(lesson.checksFiles ?? []).flatMap(({ hidden, sources }) => (hidden ? [] : sources)),
  ];
  const leaking = assignments.find(
    ({ hiddenChecks }) => hiddenChecks && going.some((path) => isInside(path, hiddenChecks)),
  );
  if (!leaking) return;
  const reason = `students would get this file with ${lesson.manifest.id}. Keep it out of the lesson's folder, and import it from no other checks.`;
  throw leaking.fieldError("hiddenChecks", reason);
}

export function publicCodeNotes({ manifest, withheld }: Lesson): Text[] {
  const ids = withheld?.checks.map(({ id }) => id).join(", ");
  if (!ids) return [];
  return [
    text(
      `${manifest.id} hides ${ids}, but a student can read that code. Only "hiddenChecks" stays with you.`,
      `${manifest.id} 隐藏了 ${ids}，但学生仍能读到它们的代码。只有 "hiddenChecks" 文件不会发给学生。`,
      `${manifest.id} 隱藏了 ${ids}，但學生仍能讀到它們的程式碼。只有 "hiddenChecks" 檔案不會發給學生。`,
    ),
  ];
}
