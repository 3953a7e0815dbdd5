import { shorten } from "../../base/visible.ts";
import { evidenceOf, oneLine, problemOf } from "../../report/evidence.ts";
import { evidenceList, paragraphs } from "../../report/html.ts";
import { bar } from "../../report/html-page.ts";
import { LABELS } from "../../report/labels.ts";
import { type Html, html } from "../../report/markup.ts";
import type { Row } from "../types.ts";
import { folded, share } from "./overview.ts";
import { type Form, type Topic, titleOf, topicsOf } from "./topics.ts";
import type { View } from "./view.ts";
import { exampleFrom, otherForms, showAll, studentCount, WORDS } from "./words.ts";

const TOPICS_SHOWN = 6;
const FORMS_SHOWN = 12;
const NAMES_SHOWN = 12;

export function commonMistakes(view: View): Html {
  const { results, lang } = view;
  const reports = results.rows.filter((row) => row.report).length;
  const items = topicsOf(results.rows).map((topic, rank) => topicItem(topic, rank === 0, reports, view));
  const nothing = html`<p class="soft">${(reports > 0 ? WORDS.noMistakes : WORDS.nothingGraded)[lang]}</p>`;
  return html`<section class="card" id="mistakes">
    <h2>${WORDS.mistakes[lang]}</h2>${items.length > 0 ? folded(items, TOPICS_SHOWN, view) : nothing}
  </section>`;
}

function topicItem(topic: Topic, isOpen: boolean, reports: number, view: View): Html {
  const { lang } = view;
  const { headline, checks, rows, forms } = topic;
  const title = titleOf(topic, lang);
  const everyone = names(title, rows, view);
  const [first] = forms;
  const shown = forms.slice(0, FORMS_SHOWN).map(
    (form) => html`<details class="form">
      <summary><b>${studentCount(form.rows.length)[lang]}</b><span>${afterHeadline(form.problem, headline)}</span></summary>
      <div class="explanation">${example(form, names(form.problem, form.rows, view), view)}</div>
    </details>`,
  );
  const others = forms.length - shown.length;
  const body =
    first && forms.length === 1
      ? example(first, everyone, view)
      : html`<div>${shown}${others > 0 && html`<p class="soft">${otherForms(others)[lang]}</p>`}</div>${everyone}`;
  return html`<li><details class="mistake" ${isOpen && "open"}>
    <summary>
      <span class="count">
        <b>${studentCount(rows.length)[lang]}</b><span class="soft">${share(rows.length, reports)}</span>
        ${bar(["fail", rows.length / reports])}
      </span>
      <span>${title}<small class="soft">${oneLine(checks.join(" · "))}</small></span>
    </summary>
    <div class="explanation">${body}</div>
  </details></li>`;
}

/** What sets a form apart from the others of its topic. */
function afterHeadline(problem: string, headline = ""): string {
  const rest = problem.startsWith(headline) ? problem.slice(headline.length).replace(/^[:.：。]\s*/, "") : "";
  return rest || problem;
}

function example({ example: { row, check } }: Form, madeBy: Html, view: View): Html {
  const { lang } = view;
  // The reader is not the code's author.
  const evidence = evidenceOf(check, lang).map((each) =>
    each.label === LABELS.location[lang] ? { ...each, label: WORDS.code[lang] } : each,
  );
  return html`${paragraphs(problemOf(check).slice(1))}${evidenceList(evidence)}${madeBy}
    <small>${view.link(row, exampleFrom(row.name || row.id)[lang])}</small>`;
}

/** The first few students, and a way to see them all in the table. */
function names(mistake: string, rows: readonly Row[], view: View): Html {
  const { lang } = view;
  const filter = view.addFilter(WORDS.mistakes[lang], shorten(mistake, 110), rows);
  const all = html`<button class="plain" data-filter="${filter}">${showAll(rows.length)[lang]}</button>`;
  return html`<dl class="evidence"><dt>${WORDS.madeBy[lang]}</dt><dd class="names">
    ${rows.slice(0, NAMES_SHOWN).map((each) => view.link(each))}${rows.length > NAMES_SHOWN && all}
  </dd></dl>`;
}
