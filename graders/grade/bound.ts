import type { Lesson } from "../lesson/lesson.ts";
import { limitsOf, programSeconds } from "../runtime/patience.ts";

/** The longest that one submission's code runs: one program's time, and as much again for all the other candidates. */
export function runSeconds(lesson: Lesson, timeScale = 1): number {
  return Math.ceil(2 * programSeconds(limitsOf(lesson.manifest.limits)) * timeScale);
}

/** For one check of an author's. A slow submission is cut off sooner, so it is never to blame. */
export function checkSeconds(lesson: Lesson, timeScale = 1): number {
  const own = lesson.manifest.limits?.checkSeconds;
  return own === undefined ? runSeconds(lesson, timeScale) + 60 : own * timeScale;
}
