// Which of a lesson's checks a run has, where a course hides some.
import { text } from "../base/text.ts";
import { weightedChecks } from "../grade/grade.ts";
import type { Lesson } from "../lesson/lesson.ts";
import type { Weights } from "../schemas/config.generated.ts";

const HIDDEN_GROUP = text("Hidden checks", "隐藏的检查", "隱藏的檢查");

/** The hidden checks come last, so that the visible ones are run and explained just as in a student's own run. */
export function withHiddenLast(lesson: Lesson, hidden: ReadonlySet<string>): Lesson {
  const visible = lesson.checks.filter(({ id }) => !hidden.has(id));
  const concealed = lesson.checks.filter(({ id }) => hidden.has(id));
  return {
    ...lesson,
    checks: [...visible, ...concealed.map((check) => ({ ...check, group: HIDDEN_GROUP, hidden: true }))],
  };
}

/** What a student's run has. `otherPoints` are those of hidden checks that are not on this machine. */
export function withoutHidden(lesson: Lesson, weights: Weights | undefined, otherPoints: number): Lesson {
  const checks = lesson.checks.filter(({ hidden }) => hidden);
  const points = weightedChecks({ ...lesson, checks }, weights).reduce((sum, each) => sum + each.points, otherPoints);
  if (checks.length === 0 && points === 0) return lesson;
  return { ...lesson, checks: lesson.checks.filter(({ hidden }) => !hidden), withheld: { checks, points } };
}
