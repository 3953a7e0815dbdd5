// The report as a student reads it in a terminal. It draws with ASCII alone, which every Windows console shows.
import type { ChalkInstance } from "chalk";
import { visible } from "../base/visible.ts";
import type { CheckResult, Report } from "../schemas/report.generated.ts";
import { padded, widthOf, wrap } from "./columns.ts";
import { type EvidenceRow, oneLine, problemOf } from "./evidence.ts";
import { inBrackets, LABELS, requestsSent, STATUS_LABELS, seeFailure } from "./labels.ts";
import { explanationLines, hanging, noteLines } from "./layout.ts";
import {
  type Explanation,
  explanationsOf,
  failureNumberOf,
  groupsOf,
  headingOf,
  pointsOf,
  scoreText,
  seedText,
  verdictOf,
} from "./outline.ts";
import { chalkFor, INDENT, indented, pageOf, painted } from "./paint.ts";
import { explainedFailures, type TerminalStyle } from "./style.ts";

const STATUS_COLOURS = { pass: "green", fail: "red", blocked: "yellow", skipped: "dim" } as const;

interface Page extends TerminalStyle {
  readonly report: Report;
  readonly chalk: ChalkInstance;
}

export function renderPretty(report: Report, style: TerminalStyle): string {
  const page = { ...style, report, chalk: chalkFor(style) };
  return pageOf([
    header(page),
    ...checkTables(page),
    ...explanationsOf(report).map((explanation) => explanationBlock(explanation, page)),
    notesBlock(page),
    footer(page),
  ]);
}

function header({ report, columns, chalk }: Page): string[] {
  const title = painted(oneLine(report.lessonTitle), columns, chalk.bold);
  return report.entry ? [...title, chalk.dim(oneLine(report.entry))] : title;
}

function checkTables(page: Page): string[][] {
  const { report, columns, chalk } = page;
  const statusOf = (check: CheckResult) => STATUS_LABELS[check.status][report.lang];
  const statusWidth = Math.max(...report.checks.map((check) => widthOf(statusOf(check))));
  const pointsWidth = Math.max(...report.checks.map((check) => pointsOf(check).length));
  const row = (check: CheckResult) => {
    const cells = `${INDENT}${padded(statusOf(check), statusWidth)}  ${pointsOf(check).padStart(pointsWidth)}  `;
    const width = widthOf(cells);
    return hanging(chalk[STATUS_COLOURS[check.status]](cells), titleCell(check, columns - width, page), width);
  };
  return groupsOf(report).map(({ heading, checks }) => [
    ...painted(heading, columns, chalk.bold),
    ...checks.flatMap(row),
  ]);
}

function titleCell(check: CheckResult, width: number, { report, chalk }: Page): string[] {
  const title = wrap(oneLine(check.title), width);
  const remark = remarkOn(check, report);
  if (remark === undefined) return title;
  const aside = inBrackets(remark)[report.lang];
  const last = `${title.at(-1)}${report.lang === "en" ? " " : ""}`;
  if (widthOf(last + aside) <= width) return [...title.slice(0, -1), last + chalk.dim(aside)];
  return [...title, ...painted(aside, width, chalk.dim)];
}

function remarkOn(check: CheckResult, report: Report): string | undefined {
  const number = failureNumberOf(check, report);
  if (number) return seeFailure(number)[report.lang];
  if (check.status === "pass" && check.cases > 1) return requestsSent(check.cases)[report.lang];
  // In a partial run the footer says why checks are skipped.
  const isSaid = report.partial && check.mistake !== "needs-computer";
  return check.status === "skipped" && !isSaid ? problemOf(check)[0] : undefined;
}

export function explanationBlock(explanation: Explanation, page: Page): string[] {
  const { report, columns, chalk, replayCommand, explainCommand } = page;
  const { number, check, problem } = explanation;
  const codeRow = (label: string, text: string | undefined): EvidenceRow[] =>
    text ? [{ label, lines: [{ kind: "code", text: visible(text) }] }] : [];
  const rows = [...explanation.rows];
  if (number) {
    const explain = explainCommand?.(check.id);
    rows.push(...codeRow((explain ? LABELS.explain : LABELS.check)[report.lang], explain ?? check.id));
    rows.push(...codeRow(LABELS.replay[report.lang], replayCommand?.(number)));
  }
  return [
    ...painted(headingOf(explanation, report.lang), columns, chalk.bold[STATUS_COLOURS[check.status]]),
    ...indented(explanationLines({ problem, rows }, columns - INDENT.length, chalk.cyan)),
  ];
}

export function notesBlock({ report, columns, chalk }: Page): string[] {
  if (report.notes.length === 0) return [];
  return [chalk.bold(LABELS.notes[report.lang]), ...indented(noteLines(report.notes, columns - INDENT.length))];
}

function footer({ report, columns, chalk }: Page): string[] {
  const { lang, partial, passed } = report;
  const paint = chalk[partial ? "yellow" : passed ? "green" : "red"];
  // The last explanation is the one left on the screen, but the first is the one to mend first.
  const verdict = !partial && explainedFailures(report).length > 1 ? LABELS.startWithFirst[lang] : verdictOf(report);
  return [chalk.dim(seedText(report)), ...painted(verdict, columns, paint), paint.bold(scoreText(report))];
}
