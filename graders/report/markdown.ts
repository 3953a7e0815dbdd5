// GitHub Markdown, for a step summary or a release. Whatever may quote a student stands in a code fence: escaping
// alone would still leave GitHub to make links, mentions and emoji of it.
import type { CheckResult, Report } from "../schemas/report.generated.ts";
import { oneLine } from "./evidence.ts";
import { inBrackets, LABELS, STATUS_LABELS, seeFailure } from "./labels.ts";
import { withoutWorkflowCommands } from "./log-safe.ts";
import {
  type CheckGroup,
  explanationsOf,
  failureNumberOf,
  groupsOf,
  headingOf,
  pointsOf,
  scoreText,
  seedText,
  verdictOf,
} from "./outline.ts";
import { explanationText, notesText } from "./plain.ts";

const STATUS_MARKS = { pass: "✅", fail: "❌", blocked: "⚠️", skipped: "➖" } as const;

export function renderMarkdown(report: Report): string {
  const { lang } = report;
  const blocks = [
    `## ${escaped(oneLine(report.lessonTitle))}`,
    `**${scoreText(report)}** · ${verdictOf(report)}`,
    ...groupsOf(report).flatMap((group) => [`### ${escaped(group.heading)}`, table(group, report)]),
    ...explanationsOf(report).flatMap((each) => [
      `### ${escaped(headingOf(each, lang))}`,
      fenced(explanationText(each)),
    ]),
    ...(report.notes.length > 0 ? [`### ${LABELS.notes[lang]}`, fenced(notesText(report))] : []),
    seedText(report),
  ];
  return withoutWorkflowCommands(`${blocks.join("\n\n")}\n`);
}

function table({ checks }: CheckGroup, report: Report): string {
  const { lang } = report;
  const cells = (check: CheckResult) => {
    const number = failureNumberOf(check, report);
    const pointer = number ? ` ${inBrackets(seeFailure(number)[lang])[lang]}` : "";
    const status = `${STATUS_MARKS[check.status]} ${STATUS_LABELS[check.status][lang]}`;
    return [status, pointsOf(check), escaped(oneLine(check.title)) + pointer];
  };
  const rows = [
    [LABELS.status[lang], LABELS.points[lang], LABELS.check[lang]],
    ["---", "--:", "---"],
    ...checks.map(cells),
  ];
  return rows.map((row) => `| ${row.join(" | ")} |`).join("\n");
}

/** For a lesson's own words, in a heading or a table cell. */
const escaped = (line: string): string => line.replace(/[\\`*_[\]<>|&~#$]/g, "\\$&");

export function fenced(content: string): string {
  const longestRun = Math.max(2, ...(content.match(/`+/g) ?? []).map((run) => run.length));
  const fence = "`".repeat(longestRun + 1);
  return `${fence}text\n${content}\n${fence}`;
}
