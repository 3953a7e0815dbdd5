// PrairieLearn's results.json. Its results panel escapes HTML in these fields itself.

import { HIDDEN_CHECKS } from "../base/hidden-words.ts";
import type { Report } from "../schemas/report.generated.ts";
import { oneLine } from "./evidence.ts";
import { visiblePart } from "./hidden.ts";
import { jsonDocument } from "./json.ts";
import { checkText, gradedChecks, summaryText } from "./plain.ts";

export function renderPrairieLearn(report: Report): string {
  const visible = visiblePart(report);
  // It has no way to show details later, so of the hidden checks it gets only the sum.
  const hidden = {
    name: HIDDEN_CHECKS[report.lang],
    points: report.score - visible.score,
    max_points: report.maxScore - visible.maxScore,
  };
  const tests = gradedChecks(visible, "PrairieLearn").map((check) => ({
    name: oneLine(check.title),
    points: check.points,
    max_points: check.maxPoints,
    message: checkText(check, report),
  }));
  return jsonDocument({
    gradable: true,
    // A fraction of 1. Where no check carries points, passing is all there is to earn.
    score: report.maxScore === 0 ? Number(report.passed) : report.score / report.maxScore,
    message: summaryText(visible),
    tests: visible === report ? tests : [...tests, hidden],
  });
}
