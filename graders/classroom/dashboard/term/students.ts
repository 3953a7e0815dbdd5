// A student's line in the term's table, and the panel that it opens.
import { oneLine } from "../../../report/evidence.ts";
import { resultCard, tag } from "../../../report/html.ts";
import { type Html, html } from "../../../report/markup.ts";
import { explanationsOf } from "../../../report/outline.ts";
import type { Row, Term, TermAssignment, TermStudent } from "../../types.ts";
import { studentFileName } from "../file-name.ts";
import { WORDS } from "../words.ts";
import { LOW_TOTAL, percentOf, warningsFor } from "./trends.ts";
import { TERM_WORDS } from "./words.ts";

const GOOD = 85;

export const panelLink = ({ id }: TermStudent, label: string): Html =>
  html`<a href="#${encodeURIComponent(studentFileName(id))}" class="student">${oneLine(label)}</a>`;

export function termRow(student: TermStudent, term: Term): Html {
  const { id, name, rows, total } = student;
  const cells = term.assignments.map(
    (assignment, index) =>
      html`<td data-order="${percentOf(rows[index], assignment)}">${scoreTag(rows[index], assignment, term)}</td>`,
  );
  const aliases = new Set(rows.flatMap((row) => row?.aliases ?? []));
  return html`<tr data-aliases="${[...aliases].map(oneLine).join("\t")}">
    <th scope="row">${panelLink(student, id)}</th><td>${oneLine(name)}</td>${cells}
    <td data-order="${total}">${total === undefined ? "–" : `${total}%`}</td>
  </tr>`;
}

function scoreTag(row: Row | undefined, assignment: TermAssignment, { lang }: Term): Html | string {
  const percent = percentOf(row, assignment);
  if (row?.score !== undefined && percent !== undefined) {
    const tone = percent >= GOOD ? "pass" : percent >= LOW_TOTAL ? "accent" : "fail";
    return tag(tone, row.late ? `${row.score} · ${WORDS.late[lang]}` : row.score);
  }
  if (row && row.state !== "not-handed-in") return tag("blocked", TERM_WORDS.waiting[lang]);
  return assignment.counts ? tag("fail", TERM_WORDS.missing[lang]) : "–";
}

/** Gives each student's panel. */
export function termPanels(term: Term): (student: TermStudent) => Html[] {
  const { lang, assignments } = term;
  const classIds = assignments.map(({ results }) => results?.rows.map(({ id }) => id));
  return (student) => {
    const warnings = warningsFor(student, term).map((warning) => html`<p>${warning[lang]}</p>`);
    const weeks = assignments.map((assignment, index) => {
      const [row, title] = [student.rows[index], oneLine(assignment.title)];
      const page = row && [assignment.id, "students", `${studentFileName(row.id, classIds[index])}.html`];
      const problems = (row?.report ? explanationsOf(row.report) : []).map(({ problem }) => html`<p>${problem[0]}</p>`);
      return html`<section class="card explanation">
        <h3>${scoreTag(row, assignment, term)} ${page ? html`<a href="${page.map(encodeURIComponent).join("/")}">${title}</a>` : title}</h3>
        ${problems}
      </section>`;
    });
    const [title, subtitle] = [oneLine(student.name || student.id), student.name && oneLine(student.id)];
    const verdict = TERM_WORDS[warnings.length > 0 ? "behind" : "total"][lang];
    const tone = warnings.length > 0 ? "fail" : "skipped";
    return [
      resultCard({ title, subtitle, score: student.total, maxScore: 100, tone, verdict }),
      ...(warnings.length > 0 ? [html`<div class="notice fail">${warnings}</div>`] : []),
      ...weeks,
    ];
  };
}
