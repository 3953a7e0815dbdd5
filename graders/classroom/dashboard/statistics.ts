import type { CheckResult } from "../../schemas/report.generated.ts";
import { comparableScore } from "../gradebook/passed.ts";
import type { ClassResults, Row } from "../types.ts";

export interface ScoreBand {
  readonly from: number;
  readonly label: string;
  readonly rows: readonly Row[];
}

export interface CheckTally {
  readonly title: string;
  readonly pass: number;
  readonly fail: number;
  readonly blocked: number;
  readonly notPassed: readonly Row[];
}

interface Averages {
  readonly median: number;
  readonly mean: number;
}

export const averagesOf = (rows: readonly Row[], maxScore: number): Averages | undefined =>
  medianAndMean(rows.flatMap((row) => comparableScore(row, maxScore) ?? []));

export function medianAndMean(unsorted: readonly number[]): Averages | undefined {
  const scores = unsorted.toSorted((a, b) => a - b);
  if (scores.length === 0) return undefined;
  const mean = (values: readonly number[]): number =>
    Math.round((values.reduce((sum, value) => sum + value) / values.length) * 10) / 10;
  return { median: mean(scores.slice((scores.length - 1) >> 1, (scores.length >> 1) + 1)), mean: mean(scores) };
}

/** At most ten bands of whole points, and one for full marks. */
export function scoreBandsOf({ rows, maxScore }: ClassResults): ScoreBand[] {
  const width = Math.max(1, Math.ceil(maxScore / 10));
  const starts = [...Array.from({ length: Math.ceil(maxScore / width) }, (_, index) => index * width), maxScore];
  return starts.map((from, index) => {
    const next = starts[index + 1];
    return {
      from,
      label: next === undefined || next - from <= 1 ? `${from}` : `${from}–${next - 1}`,
      rows: rows.filter((row) => {
        const score = comparableScore(row, maxScore);
        return score !== undefined && score >= from && (next === undefined || score < next);
      }),
    };
  });
}

export function checkTalliesOf({ rows, checks }: ClassResults): CheckTally[] {
  return checks.map(({ id, title }) => {
    const statuses = rows.map((row) => row.report?.checks.find((check) => check.id === id)?.status);
    const count = (status: CheckResult["status"]): number => statuses.filter((each) => each === status).length;
    const notPassed = rows.filter((_, index) => statuses[index] === "fail" || statuses[index] === "blocked");
    return { title, pass: count("pass"), fail: count("fail"), blocked: count("blocked"), notPassed };
  });
}
