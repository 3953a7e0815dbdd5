import { join } from "node:path";
import { inject } from "vitest";
import { knownFaults } from "../../graders/authoring/faults/known-faults.ts";
import { openLesson } from "../../graders/lesson/lesson.ts";

/** A built-in lesson's known fault as a submission. All tests share the folder, so none may change it. */
export const faultAt = (name: string, lesson = "time-tool"): string => join(inject("faults"), lesson, name);

/** Each known fault of a built-in lesson, with the checks that it names. */
export function faultsOf(lesson: string): { name: string; path: string; fails: string[] }[] {
  return knownFaults(openLesson(lesson)).map(({ name, fails }) => ({
    name,
    path: faultAt(name, lesson),
    fails: [...fails],
  }));
}
