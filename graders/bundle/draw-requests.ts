// A step of the build.
import { writeFileSync } from "node:fs";
import { asJsonEscape } from "../base/json.ts";
import { packagePath } from "../base/package.ts";
import { compiledFiles, loadRubric } from "../grade/rubric.ts";
import { FIXED_SEED, prepareFor } from "../inputs/prepared.ts";
import { builtInLessonIds, openLesson } from "../lesson/lesson.ts";

/** Writes down the requests that each built-in lesson would draw as it starts. */
export async function drawRequests(): Promise<void> {
  for (const id of builtInLessonIds()) {
    const file = packagePath(compiledFiles(id)[1]);
    writeFileSync(file, "{}");
    const prepared = await prepareFor(async () => (await loadRubric(openLesson(id))).prepare?.(FIXED_SEED));
    // ASCII is read and parsed at one byte a character.
    writeFileSync(file, JSON.stringify(prepared).replace(/[\u0080-\uffff]/g, asJsonEscape));
  }
}
