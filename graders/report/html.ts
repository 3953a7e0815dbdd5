import { type Lang, text } from "../base/text.ts";
import type { CheckResult, Report } from "../schemas/report.generated.ts";
import { type EvidenceLine, type EvidenceRow, oneLine, paragraphsOf, problemOf } from "./evidence.ts";
import { bar, htmlPage } from "./html-page.ts";
import { FEEDBACK_STYLE } from "./html-style.ts";
import { LABELS, STATUS_LABELS, seeFailure } from "./labels.ts";
import { type Html, html } from "./markup.ts";
import { type Explanation, explanationsOf, failureNumberOf, groupsOf, verdictOf } from "./outline.ts";

/** One self-contained feedback page, without a script. */
export function renderHtml(report: Report): string {
  const title = oneLine(report.lessonTitle);
  const tone = report.partial ? "skipped" : report.passed ? "pass" : "fail";
  const { score, maxScore } = report;
  const result = resultCard({
    title,
    subtitle: oneLine(report.entry ?? ""),
    score,
    maxScore,
    tone,
    verdict: verdictOf(report),
  });
  const body = html`<main class="feedback">${result}${feedbackParts(report)}</main>`;
  return htmlPage({ lang: report.lang, title, style: FEEDBACK_STYLE, body });
}

export interface Result {
  readonly title: string;
  readonly subtitle: string;
  readonly score: number | undefined;
  readonly maxScore: number;
  readonly verdict: string;
  /** Named after the status whose colour it takes. */
  readonly tone: CheckResult["status"];
}

export function resultCard({ title, subtitle, score, maxScore, verdict, tone }: Result): Html {
  const scored = score !== undefined;
  return html`<header class="card result">
    <div><h1>${title}</h1><p class="soft">${subtitle}</p></div>
    <div>${scored && html`<p class="total"><b>${score}</b>/${maxScore}</p>`}${tag(tone, verdict)}</div>
    ${scored && bar([tone === "pass" ? "pass" : "accent", score / maxScore])}
  </header>`;
}

export const tag = (tone: string, label: string | number): Html => html`<span class="tag ${tone}">${label}</span>`;

export const paragraphs = (lines: readonly string[]): Html[] => lines.map((line) => html`<p>${line}</p>`);

/** All that follows the score, in parts that many students of a class have in common. */
export function feedbackParts(report: Report): Html[] {
  const { lang } = report;
  const explanations = explanationsOf(report).map((each) => explanationCard(each, report));
  const notes = report.notes.map((note) => html`<li>${paragraphs(paragraphsOf(note))}</li>`);
  return [
    ...(explanations.length > 0 ? [html`<h2>${LABELS.toFix[lang]}</h2>`, ...explanations] : []),
    checkTable(report),
    ...(notes.length > 0 ? [html`<h2>${LABELS.notes[lang]}</h2><ul class="card notes">${notes}</ul>`] : []),
    html`<footer>${LABELS.seed[lang]} ${report.seed}</footer>`,
  ];
}

function explanationCard({ number, title, check, problem, rows }: Explanation, report: Report): Html {
  const alike = report.checks.filter((other) => number && other.sameAs && failureNumberOf(other, report) === number);
  const others = alike.map((other) => html`<p>${statusTag(other, report.lang)} ${oneLine(other.title)}</p>`);
  return html`<section class="card explanation">
    <h3>${statusTag(check, report.lang)}${number && `${number}. `}${title}</h3>
    ${paragraphs(problem)}${evidenceList(rows)}
    ${alike.length > 0 && html`<dl class="evidence"><dt>${ALSO_COSTS[report.lang]}</dt><dd>${others}</dd></dl>`}
  </section>`;
}

export function evidenceList(rows: readonly EvidenceRow[]): Html | false {
  const items = rows.map(({ label, lines }) => html`<dt>${label}</dt><dd>${lines.map(evidenceLine)}</dd>`);
  return items.length > 0 && html`<dl class="evidence">${items}</dl>`;
}

function evidenceLine({ kind, text, mark }: EvidenceLine): Html {
  if (kind === "prose") return html`<p>${text}</p>`;
  if (!mark) return html`<code>${text}</code>`;
  return html`<code>${text.slice(0, mark[0])}<mark>${text.slice(...mark)}</mark>${text.slice(mark[1])}</code>`;
}

const statusTag = ({ status }: CheckResult, lang: Lang): Html => tag(status, STATUS_LABELS[status][lang]);

function checkTable(report: Report): Html {
  const row = (check: CheckResult): Html => {
    const number = failureNumberOf(check, report);
    return html`<tr>
      <td>${statusTag(check, report.lang)}</td>
      <td>
        ${oneLine(check.title)}${number && html` <span class="soft">(${seeFailure(number)[report.lang]})</span>`}
        ${check.status === "skipped" && paragraphs(problemOf(check))}
      </td>
      <td>${check.points}<span class="soft">/${check.maxPoints}</span></td>
    </tr>`;
  };
  const groups = groupsOf(report).map(
    ({ heading, checks }) =>
      html`<tbody><tr><th colspan="3" scope="rowgroup">${heading}</th></tr>${checks.map(row)}</tbody>`,
  );
  return html`<h2>${CHECKS[report.lang]}</h2><div class="card checks"><table>${groups}</table></div>`;
}

const CHECKS = text("Checks", "检查项", "檢查項目");
const ALSO_COSTS = text("Also costs", "同时影响", "同時影響");
