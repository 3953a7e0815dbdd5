import { oneLine, paragraphsOf } from "../../report/evidence.ts";
import { feedbackParts, paragraphs, resultCard } from "../../report/html.ts";
import { htmlPage } from "../../report/html-page.ts";
import { LABELS } from "../../report/labels.ts";
import { type Html, html } from "../../report/markup.ts";
import { totalOf } from "../../report/outline.ts";
import type { ClassResults, Row, Step } from "../types.ts";
import { codeSection } from "./code/code-view.ts";
import { listingsOf, remarksOf } from "./code/student-code.ts";
import { awaitsScore, STANDINGS, standingOf } from "./standing.ts";
import { STUDENT_STYLE } from "./style.ts";
import { shownTime } from "./times.ts";
import { automaticScore, WORDS } from "./words.ts";

/** All that a student's page knows of the class, so that it can't show anything of another student. */
type Assignment = Pick<ClassResults, "lessonTitle" | "lang" | "maxScore" | "timeZone" | "filesOf">;

/** `students/<id>.html`. */
export function studentPage(row: Row, assignment: Assignment): string {
  const { lang, lessonTitle } = assignment;
  const title = `${oneLine(row.name || row.id)} · ${oneLine(lessonTitle)}`;
  const code = codeSection(listingsOf(row, assignment), remarksOf(row, assignment), lang);
  const body = html`<main class="feedback">${studentParts(row, assignment)}${code}</main>`;
  return htmlPage({ lang, title, style: STUDENT_STYLE, body });
}

/** All but the code. */
export function studentParts(row: Row, assignment: Assignment): Html[] {
  const { lessonTitle, lang } = assignment;
  const { id, name, score, report, steps, outOf: maxScore = assignment.maxScore } = row;
  const { label, tone } = STANDINGS[standingOf(row, maxScore)];
  const details = [name && id, lessonTitle, row.late && WORDS.late[lang]].flatMap((each) => each || []);
  const isUnexplained = report && !steps && score !== undefined && score !== report.score;
  const remarks = [
    ...paragraphsOf(row.studentNote),
    ...(awaitsScore(row) ? [WORDS.notAZero[lang]] : []),
    ...(isUnexplained ? [automaticScore(totalOf(report))[lang]] : []),
  ];
  const subtitle = details.map(oneLine).join(" · ");
  return [
    resultCard({ title: oneLine(name || id), subtitle, score, maxScore, tone, verdict: label[lang] }),
    ...(remarks.length > 0 ? [html`<div class="notice accent">${paragraphs(remarks)}</div>`] : []),
    ...(steps ? [arithmetic(row, steps, assignment)] : []),
    ...(row.comments?.length ? [commentList(row, assignment)] : []),
    ...(report ? feedbackParts(report) : []),
  ];
}

function arithmetic(row: Row, steps: readonly Step[], { lang, timeZone }: Assignment): Html {
  const lines = steps.map(({ kind, label, points, outOf }) => {
    const isChange = ["adjust", "limit", "late"].includes(kind);
    const figure = points === undefined ? "–" : `${points < 0 ? "−" : isChange ? "+" : ""}${Math.abs(points)}`;
    return html`<tr><td>${oneLine(label)}</td><td>${figure}${outOf !== undefined && html`<span class="soft">/${outOf}</span>`}</td></tr>`;
  });
  const times = (["submitted", "due"] as const).flatMap((which) =>
    row[which] ? `${WORDS[which][lang]} ${shownTime(row[which], timeZone)}` : [],
  );
  return html`<section class="card steps">
    <table>${lines}<tr><th scope="row">${LABELS.score[lang]}</th><td><b>${row.score ?? "–"}</b></td></tr></table>
    ${times.length > 0 && html`<p class="soft">${times.join(" · ")}</p>`}
  </section>`;
}

function commentList({ comments = [] }: Row, { lang }: Assignment): Html {
  const items = comments.map(
    ({ by, at, text }) => html`<div>
      <p class="soft"><b>${oneLine(by || WORDS.instructor[lang])}</b>${at && html` <code>${oneLine(at.file)}:${at.line}</code>`}</p>
      ${paragraphs(paragraphsOf(text))}
    </div>`,
  );
  return html`<h2>${WORDS.comments[lang]}</h2><section class="card explanation comments">${items}</section>`;
}
