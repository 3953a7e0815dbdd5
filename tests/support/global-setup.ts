// What all test files share is made once.
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, dirname, join } from "node:path";
import type { TestProject } from "vitest/node";
import { knownFaults, writeFault } from "../../graders/authoring/faults/known-faults.ts";
import { builtInLessonIds, openLesson } from "../../graders/lesson/lesson.ts";
import { findPython, pythonByName } from "../../graders/runtime/process/python.ts";

declare module "vitest" {
  interface ProvidedContext {
    /** Holds <lesson>/<fault>/. */
    faults: string;
    /** For what the first test that needs it makes for all. */
    scratch: string;
  }
}

export default async function setup(project: TestProject): Promise<() => void> {
  // Going through a version manager's shim takes longer than most grades do.
  if (!pythonByName()) process.env.PATH = [dirname((await findPython()).executable), process.env.PATH].join(delimiter);
  const faults = builtInLessonIds().flatMap((id) => knownFaults(openLesson(id)).map((fault) => ({ id, fault })));
  const scratch = mkdtempSync(join(tmpdir(), "toolgrade-tests-"));
  for (const { id, fault } of faults) writeFault(fault, join(scratch, "faults", id, fault.name));
  project.provide("faults", join(scratch, "faults"));
  project.provide("scratch", scratch);
  return () => rmSync(scratch, { recursive: true, force: true });
}
