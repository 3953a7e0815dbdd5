import { oneLine } from "../../report/evidence.ts";
import { tag } from "../../report/html.ts";
import { LABELS } from "../../report/labels.ts";
import { type Html, html } from "../../report/markup.ts";
import type { Row } from "../types.ts";
import { needsPerson, STANDINGS, standingOf } from "./standing.ts";
import { tableSection } from "./table-page.ts";
import type { View } from "./view.ts";
import { WORDS } from "./words.ts";

const COLUMNS = ["id", "name", "score", "status", "checks", "note"] as const;
const HEADINGS = { ...WORDS, score: LABELS.score, status: LABELS.status };

/** Comes after the sections that add filters, since its menu lists them. */
export function studentTable(view: View): Html {
  const { results, lang, filters } = view;
  const columns = COLUMNS.map((column) => [column, HEADINGS[column][lang]] as const);
  return tableSection({ lang, columns, filters, rows: results.rows.map((row) => tableRow(row, view)) });
}

export function addStandingFilters(view: View): void {
  const { rows, maxScore } = view.results;
  const choices = [
    ...Object.entries(STANDINGS).map(
      ([standing, { label }]) => [label, rows.filter((row) => standingOf(row, maxScore) === standing)] as const,
    ),
    [WORDS.needPerson, rows.filter(needsPerson)] as const,
    [WORDS.overridden, rows.filter((row) => row.state === "overridden")] as const,
    [WORDS.late, rows.filter((row) => row.late)] as const,
  ];
  for (const [label, members] of choices) {
    if (members.length > 0) view.addFilter(LABELS.status[view.lang], label[view.lang], members);
  }
}

function tableRow(row: Row, view: View): Html {
  const { lang, results } = view;
  const standing = standingOf(row, results.maxScore);
  const { label, tone } = STANDINGS[standing];
  const checks = row.report?.checks ?? [];
  const passed = checks.filter((check) => check.status === "pass").length;
  const marks = checks.map(({ status }) => html`<i class="${status}"></i>`);
  return html`<tr data-aliases="${row.aliases.map(oneLine).join("\t")}">
    <th scope="row">${view.link(row, row.id)}</th>
    <td>${oneLine(row.name)}</td>
    <td data-order="${row.score}">${row.score ?? "–"}</td>
    <td data-order="${Object.keys(STANDINGS).indexOf(standing)}">
      ${tag(tone, label[lang])}${row.late && tag("skipped", WORDS.late[lang])}
    </td>
    <td data-order="${row.report && passed}">
      ${row.report && html`<span class="marks" role="img" aria-label="${passed}/${checks.length}">${marks}</span>`}
    </td>
    <td>${row.state === "overridden" && html`${tag("accent", WORDS.overridden[lang])} `}${oneLine(row.note)}</td>
  </tr>`;
}
