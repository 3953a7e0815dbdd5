// A lesson with its checks loaded, as a course has set it up.
import { noSuch } from "../base/json-file.ts";
import { allowedExternals, withToolsList } from "../external/allowed.ts";
import type { CourseConfig } from "../lesson/config.ts";
import type { Lesson } from "../lesson/lesson.ts";
import { type GradeOptions, weightedChecks } from "./grade.ts";
import { loadRubric } from "./rubric.ts";

export type LessonSetup = Pick<GradeOptions, "lesson" | "rubric" | "programs" | "coursePrograms" | "weights">;

export async function lessonSetup(lesson: Lesson, config: CourseConfig): Promise<LessonSetup> {
  const programs = allowedExternals(lesson, config);
  const rubric = await loadRubric(lesson);
  const takesServers = !lesson.manifest.serves && programs.some(({ protocol }) => protocol === "mcp");
  const loaded = takesServers ? withToolsList(lesson, rubric) : { lesson, rubric };
  return { ...loaded, programs, coursePrograms: config.programs, weights: config.weights };
}

export function checkWeights({ lesson, weights }: LessonSetup, wrong: (field: string, reason: string) => Error): void {
  if (!weights) return;
  const ids = lesson.checks.map(({ id }) => id);
  const unknown = Object.keys(weights).find((id) => !ids.includes(id));
  if (unknown !== undefined)
    throw wrong(`weights/${unknown}`, `in ${lesson.manifest.id} ${noSuch("check", unknown, ids)}`);
  if (weightedChecks(lesson, weights).every(({ points }) => points === 0))
    throw wrong("weights", "no points are left.");
}
