import { oneLine } from "../../report/evidence.ts";
import { LABELS } from "../../report/labels.ts";
import { html } from "../../report/markup.ts";
import type { ClassResults } from "../types.ts";
import { listingsOf, remarksOf } from "./code/student-code.ts";
import { commonMistakes } from "./mistakes.ts";
import { attention, figures, histogram, passRates } from "./overview.ts";
import { studentParts } from "./student-page.ts";
import { DASHBOARD_STYLE } from "./style.ts";
import { addStandingFilters, studentTable } from "./table.ts";
import { tablePage } from "./table-page.ts";
import { View } from "./view.ts";
import { WORDS } from "./words.ts";

/** In characters, shared equally. What doesn't fit is on the student's own page. */
const ROOM_FOR_CODE = 60_000_000;

/** `index.html`. */
export function dashboard(results: ClassResults): string {
  const { lang } = results;
  const view = new View(results);
  const title = oneLine(results.lessonTitle);
  const warning = html`<p class="notice fail" id="warning">
    <strong>${WORDS.notSandboxed[lang]}</strong> ${WORDS.notSandboxedHelp[lang]}
  </p>`;
  addStandingFilters(view);
  const main = html`<main class="dashboard">
    <header>
      <div>
        <p class="soft">${WORDS.results[lang]} · ${oneLine(results.lesson)} · ${LABELS.seed[lang]} ${results.seed}</p>
        <h1>${title}</h1>
      </div>
      <nav><a href="#mistakes">${WORDS.mistakes[lang]}</a><a href="#students">${WORDS.students[lang]}</a></nav>
    </header>
    ${!results.sandboxed && warning}${figures(view)}${attention(view)}
    <div class="columns">${histogram(view)}${passRates(view)}</div>
    ${commonMistakes(view)}${studentTable(view)}
  </main>`;
  const room = ROOM_FOR_CODE / results.rows.length;
  return tablePage(
    { lang, title: `${WORDS.results[lang]} · ${title}`, style: DASHBOARD_STYLE, body: main },
    {
      filters: view.filters,
      panels: results.rows.map((row) => studentParts(row, results)),
      work: results.rows.map((row) => ({ listings: listingsOf(row, results, room), remarks: remarksOf(row, results) })),
    },
  );
}
