// A grade without a report: nothing is located or, unless asked for, shrunk. That is most of what a failure costs.
import { type GradeOptions, judge } from "../../grade/grade.ts";
import { withSession } from "../../grade/session.ts";
import type { Verdict } from "../../kit/check.ts";

export interface Scorecard {
  readonly loads: boolean;
  /** By check id, in the lesson's order. */
  readonly verdicts: ReadonlyMap<string, Verdict>;
  /** Out of 100, rounded down. */
  readonly score: number;
}

export function scorecardOf(path: string, options: GradeOptions): Promise<Scorecard> {
  return withSession(path, { shrinks: false, ...options }, async (session) => {
    const verdicts = new Map<string, Verdict>();
    let [earned, most] = [0, 0];
    for (const { id, points } of options.lesson.checks) {
      const verdict = await judge(id, session, options);
      verdicts.set(id, verdict);
      if (verdict.status === "pass") earned += points;
      if (verdict.status !== "skipped") most += points;
    }
    return { loads: session.kind === "ready", verdicts, score: most === 0 ? 0 : Math.floor((100 * earned) / most) };
  });
}

export const checksWith = ({ verdicts }: Scorecard, status: Verdict["status"]): string[] =>
  [...verdicts].filter(([, verdict]) => verdict.status === status).map(([id]) => id);
