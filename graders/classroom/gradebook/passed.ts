import type { Row } from "../types.ts";

/** Undefined where there is no score. The checks decide, but a score that a person set passes at full marks. */
export function hasPassed({ score, report, steps }: Row, maxScore: number): boolean | undefined {
  if (score === undefined) return undefined;
  return report && (report.score === score || steps?.[0]?.kind === "checks") ? report.passed : score >= maxScore;
}

/** The score out of the class's maximum, also for work that was judged on fewer checks. */
export function comparableScore({ score, outOf }: Row, maxScore: number): number | undefined {
  return score === undefined || outOf === undefined ? score : (score * maxScore) / outOf;
}
