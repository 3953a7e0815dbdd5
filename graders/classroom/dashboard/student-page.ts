import { oneLine, paragraphsOf } from "../../report/evidence.ts";
import { feedbackPage, feedbackParts, paragraphs, resultCard } from "../../report/html.ts";
import { type Html, html } from "../../report/html-page.ts";
import { totalOf } from "../../report/outline.ts";
import type { ClassResults, Row } from "../types.ts";
import { awaitsScore, STANDINGS, standingOf } from "./standing.ts";
import { automaticScore, WORDS } from "./words.ts";

/** All that a student's page knows of the class, so that it can't show anything of another student. */
type Assignment = Pick<ClassResults, "lessonTitle" | "lang" | "maxScore">;

/** `students/<id>.html`. */
export function studentPage(row: Row, assignment: Assignment): string {
  const title = `${oneLine(row.name || row.id)} · ${oneLine(assignment.lessonTitle)}`;
  return feedbackPage(assignment.lang, title, studentParts(row, assignment));
}

export function studentParts(row: Row, assignment: Assignment): Html[] {
  const { lessonTitle, lang } = assignment;
  const { id, name, score, report, outOf: maxScore = assignment.maxScore } = row;
  const { label, tone } = STANDINGS[standingOf(row, maxScore)];
  const details = [name && id, lessonTitle, row.late && WORDS.late[lang]].flatMap((each) => each || []);
  const remarks = [
    ...paragraphsOf(row.studentNote),
    ...(awaitsScore(row) ? [WORDS.notAZero[lang]] : []),
    ...(report && score !== undefined && score !== report.score ? [automaticScore(totalOf(report))[lang]] : []),
  ];
  const subtitle = details.map(oneLine).join(" · ");
  return [
    resultCard({ title: oneLine(name || id), subtitle, score, maxScore, tone, verdict: label[lang] }),
    ...(remarks.length > 0 ? [html`<div class="notice accent">${paragraphs(remarks)}</div>`] : []),
    ...(report ? feedbackParts(report) : []),
  ];
}
