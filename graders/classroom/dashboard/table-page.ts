// What the class's dashboard and the term's have in common: a table of students, each of whom opens in a panel.
import { readFileSync } from "node:fs";
import { packagePath } from "../../base/package.ts";
import type { Lang } from "../../base/text.ts";
import { htmlPage, jsonBlock, type Page } from "../../report/html-page.ts";
import { type Html, html } from "../../report/markup.ts";
import type { PageData } from "./page-data.ts";
import { WORDS } from "./words.ts";

const LONG_TABLE = 200;

/** A set of students that the table can be narrowed to. */
export interface Filter {
  readonly group: string;
  readonly label: string;
  readonly members: readonly number[];
}

interface Table {
  readonly lang: Lang;
  /** Headings by the column's name. `id`, `name` and `note` are searched. */
  readonly columns: readonly (readonly [name: string, heading: string])[];
  /** A cell sorts by its `data-order` where it has one, and otherwise by its text. */
  readonly rows: readonly Html[];
  readonly filters: ReadonlyMap<string, Filter>;
}

export function tableSection({ lang, columns, rows, filters }: Table): Html {
  const headings = columns.map(
    ([name, heading]) => html`<th scope="col" data-column="${name}"><button>${heading}</button></th>`,
  );
  return html`<section class="card" id="students">
    <header>
      <h2>${WORDS.students[lang]} <span class="soft" role="status"><span id="shown">${rows.length}</span> / ${rows.length}</span></h2>
      <input id="search" type="search" autocomplete="off" placeholder="${WORDS.search[lang]}" aria-label="${WORDS.search[lang]}">
      ${filterMenu(filters, lang)}
    </header>
    <table><thead><tr>${headings}</tr></thead><tbody class="${rows.length > LONG_TABLE && "long"}">${rows}</tbody></table>
    <p id="none" class="soft" hidden>${WORDS.noMatch[lang]}</p>
  </section>`;
}

function filterMenu(filters: Table["filters"], lang: Lang): Html {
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

interface Panels extends Pick<Table, "filters">, Pick<PageData, "work"> {
  /** For each row of the table. */
  readonly panels: readonly (readonly Html[])[];
}

export function tablePage(page: Omit<Page, "script">, { panels, work, filters }: Panels): string {
  const pool = new Map<string, number>();
  const feedback = panels.map((parts) =>
    parts.map(({ markup }) => {
      const position = pool.get(markup) ?? pool.size;
      pool.set(markup, position);
      return position;
    }),
  );
  const members = Object.fromEntries([...filters].map(([key, filter]) => [key, filter.members]));
  const data: PageData = { parts: [...pool.keys()], feedback, work, filters: members };
  return htmlPage({
    ...page,
    script: readFileSync(packagePath("dist/browser/dashboard.js"), "utf8"),
    body: html`${page.body}<div id="panel"></div>${jsonBlock("data", data)}`,
  });
}
