// A student's way through a course: a line for each assignment.
import { DateTime } from "luxon";
import { type Lang, type Text, text } from "../base/text.ts";
import type { Report } from "../schemas/report.generated.ts";
import { padded, widthOf, wrap } from "./columns.ts";
import { oneLine } from "./evidence.ts";
import { hanging } from "./layout.ts";
import { chalkFor, INDENT, pageOf, painted } from "./paint.ts";
import type { TerminalStyle } from "./style.ts";

export interface Standing {
  readonly id: string;
  readonly title: string;
  readonly due?: Date;
  /** Absent where it could not be graded. */
  readonly report?: Report;
}

const STATES = {
  done: [text("done", "已完成", "已完成"), "green"],
  begun: [text("to mend", "待修改", "待修改"), "red"],
  untouched: [text("not started", "未开始", "未開始"), "dim"],
  ungraded: [text("not graded", "未评分", "未評分"), "yellow"],
} as const;

export const ALL_DONE = text("Every assignment passes.", "所有作业都已通过。", "所有作業都已通過。");
export const NOTHING_CHANGED = text("No assignment has changed.", "没有作业发生改动。", "沒有作業有變更。");

export const nextUp = (id: string, command: string): Text =>
  text(
    `Next: ${id}. Its whole report: ${command}`,
    `下一步：${id}。完整报告：${command}`,
    `下一步：${id}。完整報告：${command}`,
  );

function stateOf({ report }: Standing): keyof typeof STATES {
  if (!report) return "ungraded";
  if (report.passed) return "done";
  return report.checks.some(({ mistake }) => mistake === "untouched-starter") ? "untouched" : "begun";
}

/** Deadlines are shown in the course's zone or, where it has none, in the reader's. */
export function renderStandings(
  standings: readonly Standing[],
  lang: Lang,
  timeZone: string | undefined,
  style: TerminalStyle,
): string {
  const chalk = chalkFor(style);
  const cellsOf = (standing: Standing): string[] => {
    const { report, id } = standing;
    return [STATES[stateOf(standing)][0][lang], report ? `${report.score}/${report.maxScore}` : "-", id];
  };
  const widths = [0, 1, 2].map((column) => Math.max(...standings.map((each) => widthOf(cellsOf(each)[column] ?? ""))));
  const rows = standings.flatMap((standing) => {
    const cells = `${INDENT}${cellsOf(standing)
      .map((cell, column) => padded(cell, widths[column] ?? 0))
      .join("  ")}  `;
    const width = widthOf(cells);
    const time =
      standing.due &&
      DateTime.fromJSDate(standing.due, { zone: timeZone }).toFormat("yyyy-MM-dd HH:mm ZZ", { locale: "en" });
    const due = time ? [text(`due ${time}`, `截止 ${time}`, `截止 ${time}`)[lang]] : [];
    const lines = [oneLine(standing.title), ...due].flatMap((line) => wrap(line, Math.max(20, style.columns - width)));
    return hanging(chalk[STATES[stateOf(standing)][1]](cells), lines, width);
  });
  const share = `${standings.filter((each) => stateOf(each) === "done").length}/${standings.length}`;
  const heading = text(`Assignments done: ${share}`, `已完成的作业：${share}`, `已完成的作業：${share}`);
  return pageOf([[...painted(heading[lang], style.columns, chalk.bold), ...rows]]);
}
