/** The look of a feedback page, which the dashboard builds on. */
export const FEEDBACK_STYLE = `
:root {
  --page: #f5f5f2; --card: #fff; --inset: #f3f3ef; --line: #e1e1db; --ink: #1c2024; --soft: #5b626b;
  --accent: #2457c5; --pass: #17754a; --fail: #c0302b; --blocked: #8a5a00;
  --mono: ui-monospace, "Cascadia Mono", Menlo, Consolas, "DejaVu Sans Mono", monospace;
}
@media screen and (prefers-color-scheme: dark) {
  :root {
    --page: #121417; --card: #1b1e23; --inset: #262a31; --line: #32373f; --ink: #e8eaed; --soft: #a2a9b4;
    --accent: #86adff; --pass: #5cc894; --fail: #ff8d85; --blocked: #e6b656;
  }
}
* { box-sizing: border-box; }
[hidden] { display: none !important; }
body {
  margin: 0; background: var(--page); color: var(--ink); overflow-wrap: anywhere; text-size-adjust: 100%;
  font: 15px/1.55 system-ui, "Segoe UI", sans-serif; font-variant-numeric: tabular-nums;
}
h1, h2, h3, p, dl, dd, ul, ol { margin: 0; }
h1 { font-size: 1.6rem; line-height: 1.25; letter-spacing: -.015em; }
h2 { font-size: 1.08rem; }
h3 { font-size: 1rem; }
a { color: var(--accent); text-underline-offset: .15em; }
:focus-visible { outline: 2px solid var(--accent); outline-offset: 2px; }
code { font: .87em/1.6 var(--mono); font-variant-ligatures: none; white-space: break-spaces; }
table { width: 100%; border-collapse: collapse; }
th { text-align: start; }
.pass { --tone: var(--pass); }
.fail { --tone: var(--fail); }
.blocked { --tone: var(--blocked); }
.skipped { --tone: var(--soft); }
.accent { --tone: var(--accent); }
.soft { color: var(--soft); }
.card { background: var(--card); border: 1px solid var(--line); border-radius: 12px; padding: 20px; min-width: 0; }
.tag {
  display: inline-block; padding: 1px 8px; border-radius: 6px; font-size: .78rem; font-weight: 600; white-space: nowrap;
  color: var(--tone); background: color-mix(in srgb, var(--tone) 10%, transparent);
}
.bar { display: block; width: 100%; height: 8px; border-radius: 4px; background: var(--inset); }
rect { fill: var(--tone); }
.notice {
  padding: 12px 16px; border-radius: 10px; border: 1px solid color-mix(in srgb, var(--tone) 45%, transparent);
  background: color-mix(in srgb, var(--tone) 9%, var(--card));
}
.notice strong { color: var(--tone); }

.feedback { display: grid; grid-template-columns: minmax(0, 1fr); gap: 14px; max-width: 820px; margin: auto; padding: 32px 20px; }
.feedback > h2 { margin-top: 14px; }
.result { display: grid; grid-template-columns: minmax(0, 1fr) auto; gap: 16px 24px; align-items: center; }
.result h1 { font-size: 1.35rem; }
.result .bar { grid-column: 1 / -1; }
.result > :nth-child(2) { text-align: end; max-width: 40vw; }
.result .tag { white-space: normal; }
.total { color: var(--soft); line-height: 1.2; white-space: nowrap; }
.total b { color: var(--ink); font-size: 2.3rem; letter-spacing: -.03em; }
.explanation { display: grid; grid-template-columns: minmax(0, 1fr); gap: 10px; }
.explanation h3 .tag { margin-inline-end: 8px; vertical-align: 1px; }
.evidence { display: grid; grid-template-columns: 7.6em minmax(0, 1fr); gap: 7px 14px; align-items: baseline; }
.evidence dt { color: var(--soft); font-size: .87rem; }
.evidence dd > * + * { margin-top: 4px; }
.evidence code { display: block; padding: 4px 10px; border-radius: 6px; background: var(--inset); }
.explanation p, .notes p { white-space: break-spaces; }
mark { padding-inline: 1px; border-bottom: 2px solid var(--fail); background: color-mix(in srgb, var(--fail) 22%, transparent); color: inherit; }
.checks { padding-block: 4px 8px; }
.checks th { padding: 14px 0 6px; font-size: .82rem; color: var(--soft); }
.checks td { padding: 8px 0; border-top: 1px solid var(--line); vertical-align: baseline; }
.checks td:first-child { width: 6.2em; }
.checks td:last-child { padding-inline-start: 14px; text-align: end; white-space: nowrap; }
.checks p { color: var(--soft); font-size: .87rem; }
.notes { padding-inline-start: 38px; }
footer { color: var(--soft); font-size: .82rem; }
@media (max-width: 560px) {
  .feedback { padding: 12px; }
  .card:not(.checks, .notes) { padding: 14px; }
  .checks { padding-inline: 14px; }
  .evidence { grid-template-columns: minmax(0, 1fr); gap: 0; }
  .evidence dd + dt { margin-top: 8px; }
}
@media print {
  :root { --page: #fff; print-color-adjust: exact; }
  .explanation, tr { break-inside: avoid; }
}
`;
