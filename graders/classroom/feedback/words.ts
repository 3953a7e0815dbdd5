// A student's feedback where a page can't go. Like the page, it has none of the instructor's notes.
import { oneLine } from "../../report/evidence.ts";
import { fenced, renderMarkdown } from "../../report/markdown.ts";
import { WORDS } from "../dashboard/words.ts";
import { signed } from "../decisions/rulings.ts";
import type { ClassResults, Row, Step } from "../types.ts";

type Assignment = Pick<ClassResults, "lessonTitle" | "lang" | "maxScore">;

/** The score, its arithmetic and the comments. The first line begins with the assignment's title. */
export function feedbackLines(row: Row, { lessonTitle, lang, maxScore }: Assignment): string[] {
  const { score, outOf = maxScore, steps = [], comments = [], studentNote } = row;
  return [
    `${oneLine(lessonTitle)}: ${score === undefined ? WORDS.notGraded[lang] : `${score}/${outOf}`}`,
    ...(studentNote ? [studentNote] : []),
    ...steps.map((step) => `${pointsOf(step)} · ${step.label}`),
    ...comments.map(({ text, at }) => (at ? `${at.file}:${at.line}: ${text}` : text)),
  ];
}

const pointsOf = ({ points, outOf }: Step): string =>
  outOf === undefined ? signed(points ?? 0) : `${points ?? "?"}/${outOf}`;

export function feedbackMarkdown(row: Row, assignment: Assignment): string {
  const summary = `${fenced(feedbackLines(row, assignment).join("\n"))}\n`;
  return row.report ? `${summary}\n${renderMarkdown(row.report)}` : summary;
}

/** For a worksheet's comment cell, which Moodle shows as HTML. What stood before an earlier one of ours stays. */
export function feedbackComment(row: Row, assignment: Assignment, present: string): string {
  const escaped = (line: string): string =>
    line.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replace(/\r?\n/g, "<br>");
  const failed = row.report?.checks.filter(({ status }) => status === "fail") ?? [];
  const lines = [...feedbackLines(row, assignment), ...failed.map(({ title }) => `✗ ${title}`)].map(escaped);
  const [own = ""] = present.split(`${escaped(oneLine(assignment.lessonTitle))}: `);
  return [own.replace(/(<br>|\s)+$/, ""), ...lines].filter(Boolean).join("<br>");
}
