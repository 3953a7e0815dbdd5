// Which of a lesson's checks a run has, where a course hides some.

import { HIDDEN_CHECKS } from "../base/hidden-words.ts";
import { weightedChecks } from "../grade/grade.ts";
import type { Lesson } from "../lesson/lesson.ts";
import type { Weights } from "../schemas/config.generated.ts";

type Check = Lesson["checks"][number];

/** The hidden checks come last, so that the visible ones are run and explained just as in a student's own run. */
export function withHiddenLast(lesson: Lesson, hidden: ReadonlySet<string>): Lesson {
  if (hidden.size === 0) return lesson;
  const visible = lesson.checks.filter(({ id }) => !hidden.has(id));
  const concealed = lesson.checks.filter(({ id }) => hidden.has(id));
  return {
    ...lesson,
    checks: [
      ...visible.map((check) => ({ ...check, after: visiblePrerequisites(check, concealed) })),
      ...concealed.map((check) => ({ ...check, group: HIDDEN_CHECKS, hidden: true })),
    ],
  };
}

/** In place of a hidden check, a visible one waits for whatever that one waits for. */
function visiblePrerequisites({ after = [] }: Check, concealed: readonly Check[]): NonNullable<Check["after"]> {
  const hiddenOne = (id: string): Check | undefined => concealed.find((check) => check.id === id);
  return after.flatMap((choice) => {
    const ids = [choice].flat() as [string, ...string[]];
    const [first, ...others] = ids.filter((id) => !hiddenOne(id));
    return first === undefined ? visiblePrerequisites(hiddenOne(ids[0]) as Check, concealed) : [[first, ...others]];
  });
}

/** What a student's run has. `otherPoints` are those of hidden checks that are not on this machine. */
export function withoutHidden(lesson: Lesson, weights: Weights | undefined, otherPoints: number): Lesson {
  const checks = lesson.checks.filter(({ hidden }) => hidden);
  const points = weightedChecks({ checks }, weights).reduce((sum, each) => sum + each.points, otherPoints);
  if (checks.length === 0 && points === 0) return lesson;
  const secret = lesson.checksFiles?.find(({ hidden }) => hidden)?.ids ?? [];
  const checksFiles = lesson.checksFiles?.filter(({ hidden }) => !hidden);
  return {
    ...lesson,
    checks: lesson.checks.filter(({ hidden }) => !hidden),
    checksFiles,
    withheld: { checks: checks.filter(({ id }) => !secret.includes(id)), points },
  };
}
