import { FEEDBACK_STYLE } from "../../report/html-style.ts";
import { CODE_STYLE } from "./code/style.ts";

export const STUDENT_STYLE = `${FEEDBACK_STYLE}${CODE_STYLE}
.steps { padding-block: 10px; }
.steps td, .steps th { padding: 6px 0; vertical-align: baseline; }
.steps td:last-child { padding-inline-start: 14px; text-align: end; white-space: nowrap; }
.steps tr:last-child { border-top: 1px solid var(--line); }
.steps p, .comments .soft { font-size: .87rem; }
`;

export const DASHBOARD_STYLE = `${STUDENT_STYLE}
.dashboard { display: grid; grid-template-columns: minmax(0, 1fr); gap: 14px; max-width: 1200px; margin: auto; padding: 28px 20px 48px; }
.dashboard ul { padding: 0; list-style: none; }
.dashboard header { display: flex; flex-wrap: wrap; gap: 8px 12px; align-items: center; }
.dashboard header > :first-child { margin-inline-end: auto; }
.dashboard > header { align-items: end; margin-bottom: 6px; }
nav { display: flex; flex-wrap: wrap; gap: 4px 18px; align-items: center; }
a { text-decoration: none; }
a:hover { text-decoration: underline; }
button, input, select { font: inherit; color: inherit; }
button { padding: 0; border: 0; background: none; text-align: inherit; cursor: pointer; }
button:disabled { cursor: default; }
summary { cursor: pointer; }
small { display: block; font-size: .82rem; }
.tag + .tag { margin-inline-start: 4px; }
.plain, .more > summary { color: var(--accent); font-weight: 600; }
.more > summary { padding: 10px 0 4px; }
.columns { display: flex; flex-wrap: wrap; gap: 14px; }
.columns > * { flex: 2 1 320px; }
#rates { flex: 3 1 480px; }

.figures { display: flex; flex-wrap: wrap; gap: 14px; }
.figures .card { flex: 1 1 150px; padding: 14px 20px; color: var(--soft); font-size: .87rem; }
.figures b { margin-inline-end: 4px; color: var(--ink); font-size: 1.9rem; line-height: 1.25; letter-spacing: -.025em; }
.attention > p { margin: 2px 0 8px; font-size: .87rem; }
.attention li { padding: 7px 0; border-top: 1px solid var(--line); }
.attention li .tag { margin-inline: 4px; }

#scores { display: flex; flex-direction: column; gap: 12px; }
.histogram { container-type: inline-size; flex: 1; display: flex; gap: 4px; min-height: 220px; }
.histogram button { flex: 1 1 0; min-width: 0; display: flex; flex-direction: column; border-radius: 4px; }
.histogram svg { flex: 1 1 0; width: 100%; min-height: 0; overflow: visible; }
.histogram text { fill: var(--ink); font-size: .78rem; font-weight: 600; text-anchor: middle; }
.histogram span {
  width: calc(100% + 4px); padding-top: 5px; border-top: 1px solid var(--line);
  display: flex; justify-content: center; color: var(--soft); font-size: .7rem; white-space: nowrap;
}
.histogram small { font: inherit; }
@container (max-width: 360px) { .histogram button:nth-last-child(even) small { visibility: hidden; } }
.rates { margin: 10px -8px 0; }
.rates button {
  display: grid; grid-template-columns: minmax(0, 1fr) 30% 3.1em; gap: 12px; align-items: center;
  width: 100%; padding: 4px 8px; border-radius: 6px; font-size: .9rem;
}
.rates rect.blocked { fill: #e0a526; }
.rates b { text-align: end; }
.rates button:hover, .histogram button:enabled:hover, #students tbody tr:hover { background: var(--inset); }

#mistakes h2 { margin-bottom: 10px; }
.mistake { border-top: 1px solid var(--line); }
.mistake > summary { display: grid; grid-template-columns: 150px minmax(0, 1fr) 12px; gap: 4px 24px; padding: 12px 0; align-items: start; }
.mistake > summary::-webkit-details-marker { display: none; }
.mistake > summary::after {
  content: ""; width: 8px; height: 8px; margin-top: 6px; border: solid var(--soft); border-width: 0 2px 2px 0; rotate: -45deg;
}
.mistake[open] > summary::after { rotate: 45deg; }
.count { display: flex; flex-wrap: wrap; gap: 4px; justify-content: space-between; font-size: .9rem; }
.mistake .explanation { margin: 0 36px 18px 174px; }
.form { border-top: 1px solid var(--line); }
.form > summary { padding: 7px 0; font-size: .9rem; }
.form > summary b { margin-inline-end: 10px; }
.mistake .form .explanation { margin: 2px 0 14px 16px; }
.names { display: flex; flex-wrap: wrap; gap: 2px 14px; }
.evidence .names > * { margin: 0; }

input, select { height: 36px; width: 250px; max-width: 100%; padding: 0 10px; border: 1px solid var(--soft); border-radius: 8px; background: var(--card); }
select { text-overflow: ellipsis; }
input::placeholder { color: var(--soft); }
#students { min-height: 60vh; scroll-margin-top: 14px; }
#students h2 .soft { margin-inline-start: 6px; font-size: .9rem; font-weight: 400; }
/* Rows are grids, so that the browser can skip those that are off screen. It can't skip a table's rows. */
#students table, #students thead, #students tbody { display: block; }
#students table { margin-top: 12px; font-size: .9rem; }
#students thead { position: sticky; top: 0; z-index: 1; background: var(--card); }
#students tr {
  display: grid; grid-template-columns: minmax(0, 3fr) minmax(0, 4fr) 4.8em 12em 9em minmax(0, 6fr); gap: 2px 16px;
  align-items: center; padding: 7px 8px; border-bottom: 1px solid var(--line);
}
#students tbody tr { cursor: pointer; }
#students tbody a { scroll-margin-top: 80px; }
#students .long tr { content-visibility: auto; contain-intrinsic-size: auto 23px; }
#students td, #students th { padding: 0; font-weight: 500; }
#students tr > :nth-child(3) { text-align: end; font-weight: 700; }
#students tr > :nth-child(6) { color: var(--soft); font-weight: 400; }
#students thead button { padding: 2px 0; color: var(--soft); font-size: .82rem; font-weight: 600; white-space: nowrap; }
#students [aria-sort] button { color: var(--ink); }
thead button::after { content: " ↕" / ""; font-weight: 400; }
[aria-sort="ascending"] button::after { content: " ↑" / ""; }
[aria-sort="descending"] button::after { content: " ↓" / ""; }
.marks { display: flex; gap: 2px; align-items: center; }
.marks i { flex: 0 1 10px; height: 6px; border-radius: 2px; background: var(--tone); }
.marks .fail { height: 16px; }
.marks .blocked, .marks .skipped { height: 10px; border: 1px solid var(--tone); background: none; }
#none { padding: 28px; text-align: center; }

dialog {
  width: min(820px, 100%); max-width: none; height: 100%; max-height: none; margin: 0 0 0 auto; padding: 0; border: 0;
  background: var(--page); color: inherit; overscroll-behavior: contain;
}
dialog::backdrop { background: #0008; }
dialog > div { min-height: 100%; }
dialog nav { position: sticky; top: 0; z-index: 1; gap: 8px; padding: 10px 20px; border-bottom: 1px solid var(--line); background: var(--card); font-size: .9rem; }
dialog nav button { padding: 6px 12px; border: 1px solid var(--line); border-radius: 8px; }
dialog nav button:hover { background: var(--inset); }
dialog nav [aria-disabled="true"] { opacity: .45; cursor: default; }
#next { margin-inline-end: auto; }
#own-page { margin-inline-end: 8px; }
dialog .feedback { padding-top: 16px; }

@media (max-width: 820px) {
  .dashboard { gap: 10px; padding: 18px 12px 32px; }
  .figures, .columns { gap: 10px; }
  .figures .card { flex-basis: 140px; }
  .rates button { grid-template-columns: minmax(0, 1fr) 3.1em; gap: 0 12px; }
  .rates span { grid-column: 1 / -1; }
  .mistake > summary { grid-template-columns: minmax(0, 1fr) 12px; }
  .mistake > summary > :nth-child(2) { order: 1; grid-column: 1 / -1; }
  .mistake .explanation { margin-inline: 0; }
  input, select { flex: 1 1 100%; min-width: 0; font-size: 16px; }
  #students tr { grid-template-columns: minmax(0, 1fr) minmax(0, 1fr) 4.6em; gap: 2px 10px; padding-inline: 4px; }
  #students .long tr { contain-intrinsic-size: auto 48px; }
  #students tbody td:nth-child(6) { grid-column: 1 / -1; }
  #students td:nth-child(6):empty { display: none; }
  #students thead th:nth-child(6) { text-align: end; }
  dialog nav { gap: 6px; padding-inline: 12px; font-size: .82rem; }
  dialog nav button { padding-inline: 8px; }
  #own-page { margin-inline-end: 2px; }
}
@media print {
  nav, input, select { display: none; }
  #students .long tr { content-visibility: visible; }
  /* With feedback open, that alone is printed: it may be handed to the student. */
  body:has(dialog[open]) > main, dialog::backdrop { display: none; }
  dialog { position: absolute; inset: 0 0 auto; width: auto; height: auto; overflow: visible; }
  dialog nav { display: none; }
}
`;
