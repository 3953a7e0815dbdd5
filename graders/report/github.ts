// Annotations for GitHub Actions: an error at the student's line for each thing to mend, then the score.
import path from "path-browserify";
import { shorten } from "../base/visible.ts";
import type { Report, SourceLocation } from "../schemas/report.generated.ts";
import { oneLine } from "./evidence.ts";
import { withoutWorkflowCommands } from "./log-safe.ts";
import { explanationsOf, headingOf } from "./outline.ts";
import { explanationText, summaryText } from "./plain.ts";

/** The runner cuts a longer message. */
const MAX_MESSAGE = 4096;

export function renderGithub(report: Report, { submissionDir }: { readonly submissionDir: string }): string {
  const placeOf = ({ file, line }: SourceLocation) => ({
    file: oneLine(path.join(submissionDir, file)),
    line: String(line),
  });
  const errors = explanationsOf(report).map((explanation) => {
    const location = explanation.check.location ?? (report.entry ? { file: report.entry, line: 1 } : undefined);
    const properties = { ...(location && placeOf(location)), title: headingOf(explanation, report.lang) };
    return command("error", properties, explanationText(explanation));
  });
  return [...errors, command("notice", { title: oneLine(report.lessonTitle) }, summaryText(report))].join("");
}

/** A step's outputs, for the file that `$GITHUB_OUTPUT` names. No text of a student's is in them. */
export function renderGithubOutput({ score, maxScore, passed }: Pick<Report, "score" | "maxScore" | "passed">): string {
  return `score=${score}\nmax-score=${maxScore}\npassed=${passed}\n`;
}

function command(name: string, properties: Record<string, string>, message: string): string {
  const list = Object.entries(properties).map(
    ([key, value]) => `${key}=${withoutWorkflowCommands(value).replace(/[%:,]/g, encodeURIComponent)}`,
  );
  // The runner prints the decoded message to the log, so it is made harmless before it is encoded.
  const data = shorten(withoutWorkflowCommands(message), MAX_MESSAGE).replace(/[%\n]/g, encodeURIComponent);
  return `::${name} ${list.join(",")}::${data}\n`;
}
