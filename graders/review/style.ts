import { STUDENT_STYLE } from "../classroom/dashboard/style.ts";

export const DESK_STYLE = `${STUDENT_STYLE}
body { font-size: 14px; }
ul, ol { padding: 0; list-style: none; }
button, input, select, textarea { font: inherit; color: inherit; }
button { padding: 5px 10px; border: 1px solid var(--line); border-radius: 8px; background: var(--card); cursor: pointer; }
button:hover:enabled { background: var(--inset); }
button:disabled { opacity: .45; cursor: default; }
button.primary, button.primary:hover:enabled { border-color: var(--accent); background: var(--accent); color: var(--card); font-weight: 600; }
button.plain, button.plain:hover:enabled { padding: 0; border: 0; background: none; color: var(--accent); text-align: start; }
input, select, textarea { min-width: 0; padding: 6px 10px; border: 1px solid color-mix(in srgb, var(--soft) 70%, transparent); border-radius: 8px; background: var(--card); text-overflow: ellipsis; }
input:focus-visible, select:focus-visible, textarea:focus-visible { outline-offset: -1px; }
::placeholder { color: var(--soft); }
kbd { display: inline-block; min-width: 1.5em; padding: 0 4px; border: 1px solid var(--line); border-radius: 5px; background: var(--inset); color: var(--soft); font: .8em/1.5 var(--mono); text-align: center; }
button kbd { margin-inline-start: 6px; }
a { text-decoration: none; }
small { font-size: .85em; }

#desk { display: grid; grid-template: auto minmax(0, 1fr) / 250px minmax(0, 1fr) minmax(380px, 32%); height: 100vh; }
#top { grid-column: 1 / -1; display: flex; flex-wrap: wrap; gap: 8px 16px; align-items: center; padding: 9px 14px; border-bottom: 1px solid var(--line); background: var(--card); }
#top > b { font-size: 1.05rem; letter-spacing: -.02em; }
#top select { max-width: min(380px, 100%); font-weight: 600; }
#top label { color: var(--soft); }
#top input { width: 9em; margin-inline-start: 6px; color: var(--ink); }
#status { margin-inline-start: auto; color: var(--tone); }
#trouble { flex-basis: 100%; display: flex; gap: 12px; justify-content: space-between; align-items: center; padding: 6px 12px; }

#list { display: flex; flex-direction: column; gap: 8px; padding-top: 12px; border-inline-end: 1px solid var(--line); background: var(--card); }
#list > :not(.rows) { margin-inline: 12px; }
#progress { color: var(--soft); font-size: .85em; }
#progress progress { display: block; width: 100%; height: 5px; margin-top: 3px; appearance: none; border: 0; border-radius: 3px; overflow: clip; background: var(--inset); }
progress::-webkit-progress-bar { background: var(--inset); }
progress::-webkit-progress-value { background: var(--pass); }
progress::-moz-progress-bar { background: var(--pass); }
.rows { flex: 1; overflow-y: auto; border-top: 1px solid var(--line); }
.rows ol { position: relative; }
.rows li { position: absolute; inset-inline: 0; }
.rows button { display: grid; grid-template-columns: minmax(0, 1fr) auto; gap: 0 8px; align-content: center; align-items: center; width: 100%; height: 100%; padding: 0 12px; border: 0; border-radius: 0; text-align: start; line-height: 1.35; }
.rows button > :not(.tag) { overflow: hidden; text-overflow: ellipsis; white-space: nowrap; }
.rows .tag { grid-area: 1 / 2 / 3; }
.rows button[aria-current="true"], .rows button[aria-current="true"]:hover { background: color-mix(in srgb, var(--accent) 11%, var(--card)); box-shadow: inset 3px 0 var(--accent); }
.rows b { font-weight: 600; }

#code, #marking { overflow-y: auto; outline: none; }
#code { padding: 14px; }
#code > div > * + * { margin-top: 12px; }
#code .line { cursor: pointer; scroll-margin-block: 90px; }
#code .line:hover { background: var(--inset); }
#code .line[aria-current] { outline: 2px solid var(--accent); outline-offset: -2px; }
.empty { margin: 18vh auto 0; max-width: 30em; padding: 0 20px; color: var(--soft); text-align: center; }
.empty b { display: block; color: var(--ink); font-size: 1.2rem; }

#marking { display: grid; grid-template-columns: minmax(0, 1fr); align-content: start; gap: 12px; padding: 14px 14px 40px 0; }
#marking .card { padding: 14px 16px; }
#marking h2 { font-size: .95rem; }
#marking .feedback { max-width: none; margin: 0; padding: 0; gap: 12px; }
#marking .feedback > h2 { margin-top: 4px; }
#marking .evidence { grid-template-columns: minmax(0, 1fr); gap: 0; }
#marking .evidence dd + dt { margin-top: 8px; }
#marking .checks { padding-block: 0 6px; }
#marking .notes { padding-inline-start: 32px; list-style: disc; }
#marking .result { gap: 10px 16px; }
#marking .result h1 { font-size: 1.2rem; }
#marking .total b { font-size: 1.9rem; }
#marking .notice { display: grid; gap: 6px; justify-items: start; }
#points { display: grid; gap: 8px; }
#points label { display: grid; grid-template-columns: minmax(0, 1fr) 5em auto; gap: 8px; align-items: center; }
#points input { font-weight: 700; text-align: end; }
#points header, #history li { display: flex; gap: 10px; justify-content: space-between; align-items: baseline; }
#actions { display: flex; flex-wrap: wrap; gap: 6px; grid-column: 1 / -1; font-size: .92em; }
#alike button { margin-inline-end: 10px; }
#history li { margin-top: 8px; padding-top: 8px; border-top: 1px solid var(--line); }
#history li > div { flex: 1; min-width: 0; }
#history small { display: block; }
#history .plain { white-space: nowrap; }
#history .past p { color: var(--soft); text-decoration: line-through; }

dialog { width: min(440px, 100vw - 28px); margin: 68px 14px auto auto; padding: 18px; border: 1px solid var(--line); border-radius: 14px; background: var(--card); color: inherit; box-shadow: 0 16px 60px #0005; }
dialog::backdrop { background: #0001; }
dialog form, dialog label { display: grid; grid-template-columns: minmax(0, 1fr); gap: 4px; }
dialog form { gap: 12px; }
dialog label > span { color: var(--soft); font-size: .9em; }
dialog textarea { resize: vertical; }
dialog code { display: block; padding: 4px 10px; border-radius: 6px; background: var(--inset); }
dialog footer { display: flex; gap: 8px; justify-content: end; color: inherit; font-size: inherit; }
.reuse { display: grid; grid-template-columns: minmax(0, 1fr); gap: 3px; }
.reuse button { overflow: hidden; text-align: start; text-overflow: ellipsis; white-space: nowrap; }
.keys { display: grid; grid-template-columns: auto minmax(0, 1fr); gap: 5px 14px; }

@media (max-width: 980px) {
  #desk { display: block; height: auto; }
  #list { height: 260px; border-block-end: 1px solid var(--line); }
  #code { max-height: 70vh; }
  #marking { padding-inline-start: 14px; }
}
`;
