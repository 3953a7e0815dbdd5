// What may be shown of a report before the grades are published.
import { hiddenPointsNote } from "../base/hidden-words.ts";
import type { Report } from "../schemas/report.generated.ts";

/** The report of a student's own run. */
export function visiblePart(report: Report): Report {
  const checks = report.checks.filter(({ hidden }) => !hidden);
  if (checks.length === report.checks.length) return report;
  const sum = (field: "points" | "maxPoints"): number => checks.reduce((total, each) => total + each[field], 0);
  return {
    ...report,
    checks,
    passed: checks.every(({ status }) => status === "pass" || status === "skipped"),
    score: sum("points"),
    maxScore: sum("maxPoints"),
    fullScore: undefined,
    notes: [...report.notes, hiddenPointsNote(report.maxScore - sum("maxPoints"))[report.lang]],
  };
}
