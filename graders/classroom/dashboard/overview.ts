// The top of the dashboard: the figures, what needs a person, and the two charts.
import type { Text } from "../../base/text.ts";
import { locationLines, oneLine } from "../../report/evidence.ts";
import { tag } from "../../report/html.ts";
import { bar, percentage } from "../../report/html-page.ts";
import { LABELS, STATUS_LABELS } from "../../report/labels.ts";
import { type Html, html } from "../../report/markup.ts";
import type { Row } from "../types.ts";
import { needsPerson, STANDINGS, standingOf } from "./standing.ts";
import { averagesOf, checkTalliesOf, scoreBandsOf } from "./statistics.ts";
import type { View } from "./view.ts";
import { more, studentCount, WORDS } from "./words.ts";

const LISTED = 5;

/** Never rounds "nearly all" to 100%, nor "a few" to 0%. */
export function share(part: number, whole: number): string {
  if (whole === 0) return "–";
  const percent = (100 * part) / whole;
  return `${part === 0 || part === whole ? percent : Math.min(99, Math.max(1, Math.round(percent)))}%`;
}

/** The first few items, and the others behind a disclosure. */
export function folded(items: readonly Html[], shown: number, { lang }: Pick<View, "lang">): Html {
  const rest = items.slice(shown);
  const others = html`<details class="more"><summary>${more(rest.length)[lang]}</summary><ul>${rest}</ul></details>`;
  return html`<ul>${items.slice(0, shown)}</ul>${rest.length > 0 && others}`;
}

export const figure = (label: string, value: string | number, detail?: string): Html =>
  html`<div class="card"><dt>${label}</dt><dd><b>${value}</b> ${detail}</dd></div>`;

export function figures({ results: { rows, maxScore, hasRoster }, lang }: View): Html {
  const count = (standing: string): number => rows.filter((row) => standingOf(row, maxScore) === standing).length;
  const scored = count("passed") + count("not-passed");
  // Without a roster, only those whom the download itself lists are known.
  const absent = count("not-handed-in");
  const averages = averagesOf(rows, maxScore);
  return html`<dl class="figures">
    ${figure(WORDS.graded[lang], scored, `/ ${rows.length}`)}
    ${figure(LABELS.passed[lang], share(count("passed"), scored), studentCount(count("passed"))[lang])}
    ${figure(WORDS.median[lang], averages?.median ?? "–", averages ? `${WORDS.mean[lang]} ${averages.mean}` : "")}
    ${figure(WORDS.needPerson[lang], rows.filter(needsPerson).length)}
    ${figure(WORDS.notHandedIn[lang], hasRoster || absent > 0 ? absent : "–", hasRoster ? "" : WORDS.needsRoster[lang])}
  </dl>`;
}

export function attention(view: View): Html {
  const { results, lang } = view;
  const people = results.rows.filter(needsPerson).map((row) => {
    const { label, tone } = STANDINGS[standingOf(row, results.maxScore)];
    const who = view.link(row, `${row.id} ${row.name}`.trim());
    return html`<li>${who} ${tag(tone, label[lang])} ${oneLine(row.note)}${sourceLines(row)}</li>`;
  });
  const strays = results.strays.map((path) => html`<li><code>${oneLine(path)}</code></li>`);
  const groups = new Map(results.rows.flatMap(({ sameProgram: ids }) => (ids ? [[ids[0], new Set(ids)]] : [])));
  const alike = [...groups.values()].map((ids) => {
    const links = results.rows.filter(({ id }) => ids.has(id)).map((row) => view.link(row));
    return html`<li class="names"><b>${studentCount(ids.size)[lang]}</b>${links}</li>`;
  });
  const list = (id: string, heading: Text, help: Text, items: readonly Html[]): Html | false =>
    items.length > 0 &&
    html`<section class="card attention" id="${id}">
      <h2>${heading[lang]} ${tag("blocked", items.length)}</h2>
      <p class="soft">${help[lang]}</p>${folded(items, LISTED, view)}
    </section>`;
  const lists = [
    list("people", WORDS.needPerson, WORDS.needPersonHelp, people),
    list("alike", WORDS.sameProgram, WORDS.sameProgramHelp, alike),
    list("strays", WORDS.strays, WORDS.straysHelp, strays),
  ];
  return html`${lists}`;
}

/** The lines of a student's code that the grader asks a person to look at. */
function sourceLines({ report }: Row): Html[] {
  const places = (report?.attention ?? []).flatMap(({ location }) => location ?? []).slice(0, LISTED);
  return places.map((place) => html`<p>${locationLines(place).map(({ text }) => html`<code>${text}</code> `)}</p>`);
}

export function histogram(view: View): Html {
  const { results, lang } = view;
  const bands = scoreBandsOf(results);
  const tallest = Math.max(1, ...bands.map((band) => band.rows.length));
  const columns = bands.map(({ from, label, rows }) => {
    const height = rows.length > 0 ? Math.max(0.01, (0.9 * rows.length) / tallest) : 0;
    const [top, tone] = [percentage(1 - height), from === results.maxScore ? "pass" : "accent"];
    const filter =
      rows.length > 0 ? html`data-filter="${view.addFilter(WORDS.scores[lang], label, rows)}"` : html`disabled`;
    const description = `${label}: ${studentCount(rows.length)[lang]}`;
    return html`<button ${filter} aria-label="${description}" title="${description}">
      <svg aria-hidden="true">
        <rect class="${tone}" y="${top}" width="100%" height="${percentage(height)}" rx="3"/>
        <text x="50%" y="${top}" dy="-6">${rows.length || ""}</text>
      </svg>
      <span><small>${from}${label.includes("–") && "+"}</small></span>
    </button>`;
  });
  return html`<section class="card" id="scores"><h2>${WORDS.scores[lang]}</h2><div class="histogram">${columns}</div></section>`;
}

export function passRates(view: View): Html {
  const { results, lang } = view;
  const statuses = ["pass", "fail", "blocked"] as const;
  const rates = checkTalliesOf(results).map((tally) => {
    const judged = tally.pass + tally.fail + tally.blocked;
    const title = oneLine(tally.title);
    const counts = statuses.map((status) => `${STATUS_LABELS[status][lang]} ${tally[status]}`).join(" · ");
    return html`<button data-filter="${view.addFilter(WORDS.checkNotPassed[lang], title, tally.notPassed)}" title="${counts}">
      <span>${title}</span>${bar(...statuses.map((status) => [status, tally[status] / (judged || 1)] as const))}
      <b>${share(tally.pass, judged)}</b>
    </button>`;
  });
  return html`<section class="card" id="rates">
    <header><h2>${WORDS.passRates[lang]}</h2><p>${statuses.map((status) => tag(status, STATUS_LABELS[status][lang]))}</p></header>
    <div class="rates">${rates}</div>
  </section>`;
}
