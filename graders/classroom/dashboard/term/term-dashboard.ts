import { joinSentences, type Text } from "../../../base/text.ts";
import { shorten } from "../../../base/visible.ts";
import { oneLine } from "../../../report/evidence.ts";
import { tag } from "../../../report/html.ts";
import { bar } from "../../../report/html-page.ts";
import { type Html, html } from "../../../report/markup.ts";
import type { Term, TermAssignment, TermStudent } from "../../types.ts";
import { figure, folded } from "../overview.ts";
import { needsPerson } from "../standing.ts";
import { averagesOf, medianAndMean } from "../statistics.ts";
import { type Filter, tablePage, tableSection } from "../table-page.ts";
import { shownTime } from "../times.ts";
import { titleOf } from "../topics.ts";
import { WORDS } from "../words.ts";
import { panelLink, termPanels, termRow } from "./students.ts";
import { TERM_STYLE } from "./style.ts";
import { LOW_TOTAL, persistentMistakes, STEEP_DROP, warningsFor } from "./trends.ts";
import { behindHelp, madeAgain, TERM_WORDS } from "./words.ts";

const LISTED = 6;

type AddFilter = (group: Text, label: string, members: readonly TermStudent[]) => string;

/** A course's `index.html`. */
export function termDashboard(term: Term): string {
  const { lang, assignments, students } = term;
  const filters = new Map<string, Filter>();
  const positions = new Map(students.map((student, position) => [student, position]));
  const addFilter: AddFilter = (group, label, members) => {
    let key = label;
    while (filters.has(key)) key += "+";
    filters.set(key, { group: group[lang], label, members: members.flatMap((each) => positions.get(each) ?? []) });
    return key;
  };
  const behind = students.filter((student) => warningsFor(student, term).length > 0);
  const waiting = students.filter(({ rows }) => rows.some((row) => row && needsPerson(row)));
  addFilter(WORDS.students, TERM_WORDS.behind[lang], behind);
  addFilter(WORDS.students, WORDS.needPerson[lang], waiting);
  const totals = medianAndMean(students.flatMap(({ total }) => total ?? []));
  const columns = [
    ["id", WORDS.id[lang]],
    ["name", WORDS.name[lang]],
    ...assignments.map(({ id }) => [`of ${id}`, oneLine(id)] as const),
    ["total", TERM_WORDS.total[lang]],
  ] as const;
  const body = html`<main class="dashboard">
    <header><h1>${TERM_WORDS.term[lang]}</h1><nav><a href="#students">${WORDS.students[lang]}</a></nav></header>
    <dl class="figures">
      ${figure(WORDS.students[lang], students.length)}
      ${figure(TERM_WORDS.counted[lang], assignments.filter(({ counts }) => counts).length, `/ ${assignments.length}`)}
      ${figure(TERM_WORDS.medianTotal[lang], totals ? `${totals.median}%` : "–", totals && `${WORDS.mean[lang]} ${totals.mean}%`)}
      ${figure(TERM_WORDS.behind[lang], behind.length)}${figure(WORDS.needPerson[lang], waiting.length)}
    </dl>
    <div class="assignments">${assignments.map((assignment) => assignmentCard(assignment, term))}</div>
    <div class="columns">${fallingBehind(behind, term)}${persisting(term, addFilter)}</div>
    ${tableSection({ lang, columns, filters, rows: students.map((student) => termRow(student, term)) })}
  </main>`;
  const page = { lang, title: TERM_WORDS.term[lang], style: TERM_STYLE, body };
  return tablePage(page, { filters, panels: students.map(termPanels(term)) });
}

function assignmentCard({ id, title, share, due, results, counts }: TermAssignment, { lang, students }: Term): Html {
  const facts = html`<p class="soft">${oneLine(id)} · ${TERM_WORDS.share[lang]} ${share}</p>
    ${due && html`<p class="soft">${WORDS.due[lang]} ${shownTime(due, results?.timeZone)}</p>`}`;
  if (!results)
    return html`<section class="card"><h3>${oneLine(title)}</h3>${facts}<p>${tag("skipped", TERM_WORDS.notYetGraded[lang])}</p></section>`;
  const { rows, maxScore } = results;
  const mean = averagesOf(rows, maxScore)?.mean;
  const handedIn = rows.filter(({ state }) => state !== "not-handed-in").length;
  return html`<section class="card">
    <h3><a href="${encodeURIComponent(id)}/index.html">${oneLine(title)}</a></h3>${facts}
    <p>${WORDS.mean[lang]} <b>${mean ?? "–"}</b>/${maxScore} · ${handedIn}/${students.length} ${TERM_WORDS.handedIn[lang]} ${!counts && tag("skipped", TERM_WORDS.notYetDue[lang])}</p>
    ${bar(["accent", (mean ?? 0) / maxScore])}
  </section>`;
}

function fallingBehind(behind: readonly TermStudent[], term: Term): Html {
  const { lang } = term;
  const items = behind
    .toSorted((a, b) => (a.total ?? 100) - (b.total ?? 100))
    .map((student) => {
      const why = joinSentences(...warningsFor(student, term))[lang];
      return html`<li>${panelLink(student, student.name || student.id)} <span class="soft">${why}</span></li>`;
    });
  return html`<section class="card attention" id="behind">
    <h2>${TERM_WORDS.behind[lang]}</h2><p class="soft">${behindHelp(LOW_TOTAL, STEEP_DROP)[lang]}</p>
    ${items.length > 0 ? folded(items, LISTED, term) : TERM_WORDS.nobodyBehind[lang]}
  </section>`;
}

function persisting(term: Term, addFilter: AddFilter): Html {
  const { lang, assignments } = term;
  const items = persistentMistakes(term).map(({ topic, counts, repeaters }) => {
    const title = titleOf(topic, lang);
    const filter = addFilter(TERM_WORDS.persistent, shorten(title, 110), repeaters);
    const weeks = assignments
      .flatMap(({ id, results }, index) => (results ? html`${oneLine(id)} <b>${counts[index]}</b>` : []))
      .map((week, index) => html`${index > 0 && " → "}${week}`);
    return html`<li>
      <span>${title}</span><button class="plain" data-filter="${filter}">${madeAgain(repeaters.length)[lang]}</button>
      <small class="soft">${weeks}</small>
    </li>`;
  });
  return html`<section class="card attention" id="persistent">
    <h2>${TERM_WORDS.persistent[lang]}</h2><p class="soft">${TERM_WORDS.persistentHelp[lang]}</p>
    ${items.length > 0 ? folded(items, LISTED, term) : TERM_WORDS.nonePersistent[lang]}
  </section>`;
}
