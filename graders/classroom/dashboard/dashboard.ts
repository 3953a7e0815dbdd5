import { readFileSync } from "node:fs";
import { packagePath } from "../../base/package.ts";
import { oneLine } from "../../report/evidence.ts";
import { html, htmlPage, jsonBlock } from "../../report/html-page.ts";
import { LABELS } from "../../report/labels.ts";
import type { ClassResults } from "../types.ts";
import { commonMistakes } from "./mistakes.ts";
import { attention, figures, histogram, passRates } from "./overview.ts";
import type { PageData } from "./page-data.ts";
import { studentParts } from "./student-page.ts";
import { DASHBOARD_STYLE } from "./style.ts";
import { addStandingFilters, studentTable } from "./table.ts";
import { View } from "./view.ts";
import { WORDS } from "./words.ts";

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
  const filters = Object.fromEntries([...view.filters].map(([key, { members }]) => [key, members]));
  const data: PageData = { ...pooledFeedback(results), filters };
  return htmlPage({
    lang,
    title: `${WORDS.results[lang]} · ${title}`,
    style: DASHBOARD_STYLE,
    script: readFileSync(packagePath("dist/browser/dashboard.js"), "utf8"),
    body: html`${main}<div id="panel"></div>${jsonBlock("data", data)}`,
  });
}

function pooledFeedback(results: ClassResults): Pick<PageData, "parts" | "feedback"> {
  const pool = new Map<string, number>();
  const feedback = results.rows.map((row) =>
    studentParts(row, results).map(({ markup }) => {
      const position = pool.get(markup) ?? pool.size;
      pool.set(markup, position);
      return position;
    }),
  );
  return { parts: [...pool.keys()], feedback };
}
