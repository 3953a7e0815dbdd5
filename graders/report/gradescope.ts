// Gradescope's results.json. Every format is stated as `text`, because the default for `output` renders HTML.
import type { Report } from "../schemas/report.generated.ts";
import { oneLine } from "./evidence.ts";
import { visiblePart } from "./hidden.ts";
import { jsonDocument } from "./json.ts";
import { checkText, gradedChecks, summaryText } from "./plain.ts";

export function renderGradescope(report: Report): string {
  const { score, maxScore, fullScore } = report;
  return jsonDocument({
    // An assignment there has one maximum for everyone.
    score: fullScore && maxScore > 0 ? Math.round((100 * score * fullScore) / maxScore) / 100 : score,
    output: summaryText(visiblePart(report)),
    output_format: "text",
    test_output_format: "text",
    test_name_format: "text",
    tests: gradedChecks(report, "Gradescope").map((check) => ({
      name: oneLine(check.title),
      status: check.status === "pass" ? "passed" : "failed",
      score: check.points,
      max_score: check.maxPoints,
      output: checkText(check, report),
      visibility: check.hidden ? "after_published" : undefined,
      extra_data: { id: check.id },
    })),
  });
}
