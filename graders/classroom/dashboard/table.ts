import { oneLine } from "../../report/evidence.ts";
import { tag } from "../../report/html.ts";
import { type Html, html } from "../../report/html-page.ts";
import { LABELS } from "../../report/labels.ts";
import type { Row } from "../types.ts";
import { COLUMNS } from "./page-data.ts";
import { needsPerson, STANDINGS, standingOf } from "./standing.ts";
import type { View } from "./view.ts";
import { WORDS } from "./words.ts";

const LONG_TABLE = 200;
const HEADINGS = { ...WORDS, score: LABELS.score, status: LABELS.status };

/** Comes after the sections that add filters, since its menu lists them. */
export function studentTable(view: View): Html {
  const { results, lang } = view;
  const headings = COLUMNS.map((column) => html`<th scope="col"><button>${HEADINGS[column][lang]}</button></th>`);
  return html`<section class="card" id="students">
    <header>
      <h2>${WORDS.students[lang]} <span class="soft" role="status"><span id="shown">${results.rows.length}</span> / ${results.rows.length}</span></h2>
      <input id="search" type="search" autocomplete="off" placeholder="${WORDS.search[lang]}" aria-label="${WORDS.search[lang]}">
      ${filterMenu(view)}
    </header>
    <table><thead><tr>${headings}</tr></thead><tbody class="${results.rows.length > LONG_TABLE && "long"}">${results.rows.map((row) => tableRow(row, view))}</tbody></table>
    <p id="none" class="soft" hidden>${WORDS.noMatch[lang]}</p>
  </section>`;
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

function filterMenu({ filters, lang }: View): Html {
  const groups = [...new Set([...filters.values()].map((filter) => filter.group))].map((heading) => {
    const options = [...filters].map(
      ([key, { group, label, members }]) =>
        group === heading && html`<option value="${key}">${label} (${members.length})</option>`,
    );
    return html`<optgroup label="${heading}">${options}</optgroup>`;
  });
  return html`<select id="filter" autocomplete="off" aria-label="${WORDS.filter[lang]}">
    <option value="">${WORDS.everyone[lang]}</option>${groups}
  </select>`;
}

// A cell sorts by its `data-order` where it has one, and otherwise by its text.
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
