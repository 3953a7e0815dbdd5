/** The students' site, on top of the look of a feedback page. */
export const SITE_STYLE = `
:root { --keyword: #9a2bb0; --string: #17754a; --number: #9a4a00; --name: #2457c5; --on-accent: #fff; }
@media (prefers-color-scheme: dark) { :root { --keyword: #dba2f2; --string: #8fd6a8; --number: #f0b26e; --name: #86adff; --on-accent: #10203f; } }
button, select, input { font: inherit; color: inherit; }
button, select, input, .button { background: var(--card); border: 1px solid var(--line); border-radius: 8px; padding: 6px 12px; min-height: 36px; }
button { cursor: pointer; white-space: nowrap; }
button:hover { border-color: var(--accent); }
button[aria-disabled=true] { opacity: .6; cursor: progress; }
button.primary { background: var(--accent); border-color: var(--accent); color: var(--on-accent); font-weight: 600; }
kbd { font: .75em var(--mono); opacity: .85; margin-inline-start: 8px; }
.unseen { position: absolute; width: 1px; height: 1px; overflow: hidden; clip-path: inset(50%); }
.row { display: flex; flex-wrap: wrap; gap: 8px; align-items: center; }
.grow { flex: 1; min-width: 0; }
#top { padding: 8px 16px; background: var(--card); border-bottom: 1px solid var(--line); gap: 8px 16px; }
#top > a { font-weight: 700; font-size: 1.1rem; text-decoration: none; }
#top h1 { font-size: 1rem; font-weight: 500; letter-spacing: 0; }

.course { max-width: 980px; margin: auto; padding: 48px 20px; display: grid; gap: 20px; }
.course h1 { font-size: 2.1rem; }
.course ol { list-style: none; padding: 0; display: grid; gap: 14px; grid-template-columns: repeat(auto-fill, minmax(min(290px, 100%), 1fr)); }
.course li a { display: grid; gap: 12px; height: 100%; grid-template-rows: auto 1fr auto; color: inherit; text-decoration: none; }
.course li a:hover { border-color: var(--accent); }
.way { color: var(--accent); font-weight: 600; }

.lesson { display: grid; grid-template-columns: minmax(0, 1fr); }
.assignment { padding: 14px 22px; background: var(--card); }
.assignment > details > summary { cursor: pointer; font-weight: 600; color: var(--soft); }
.assignment details > p { margin-top: 8px; font-size: .87rem; }
.prose > * { margin-top: 12px; }
.prose > h1:first-child { display: none; }
.prose h2 { margin-top: 24px; }
.prose li + li { margin-top: 4px; }
.prose code { background: var(--inset); border-radius: 4px; padding: 1px 4px; }
.prose pre { background: var(--inset); border-radius: 8px; padding: 10px 12px; }
.prose pre code { padding: 0; }
.prose table { font-size: .88rem; overflow-wrap: break-word; display: block; overflow-x: auto; }
.prose td, .prose th { padding: 6px 10px 6px 0; border-bottom: 1px solid var(--line); vertical-align: baseline; }
.prose td code { white-space: normal; }

.work { display: flex; flex-direction: column; background: var(--card); border-block: 1px solid var(--line); min-height: 0; }
.work > .row { padding: 8px 12px; border-bottom: 1px solid var(--line); }
.work > .notice { margin: 8px 12px; font-size: .9rem; }
.work > .files { font-size: .85rem; }
.files button, .files select { border-color: transparent; padding: 3px 8px; min-height: 30px; max-width: 100%; }
.files [aria-pressed] { font-family: var(--mono); }
.files [aria-pressed=true] { background: var(--inset); border-color: var(--line); }
.editor { height: 60vh; min-height: 0; }
.cm-editor { height: 100%; font-size: 13.5px; }
.cm-editor.cm-focused { outline: 2px solid var(--accent) !important; outline-offset: -2px; }
.cm-editor .cm-scroller { font-family: var(--mono); line-height: 1.6; font-variant-ligatures: none; }
.cm-editor .cm-content { caret-color: var(--ink); }
.cm-editor .cm-gutters, .cm-editor .cm-tooltip, .cm-editor .cm-panels { background: var(--card); color: var(--soft); border-color: var(--line); }
.cm-editor .cm-tooltip { color: var(--ink); max-width: 420px; }
.cm-editor .cm-activeLine { background: color-mix(in srgb, var(--accent) 7%, transparent); }
.tok-keyword, .tok-bool, .tok-atom { color: var(--keyword); }
.tok-string, .tok-string2 { color: var(--string); }
.tok-number { color: var(--number); }
.tok-comment { color: var(--soft); }
.tok-definition, .tok-typeName, .tok-className { color: var(--name); }

.results { padding: 14px; display: grid; grid-template-columns: minmax(0, 1fr); gap: 12px; align-content: start; }
.results .card { padding: 14px 16px; }
.results .evidence { grid-template-columns: minmax(0, 1fr); gap: 0; }
.results .evidence dd + dt { margin-top: 6px; }
.results .checks td { font-size: .9rem; padding-block: 5px; }
.results .checks tr:first-child td { border-top: 0; }
.results pre { margin: 0; font: .87em/1.6 var(--mono); white-space: break-spaces; }
.results input { font: .85em var(--mono); }
.score { display: grid; gap: 8px; }
.stages { list-style: none; padding: 0; display: grid; gap: 22px; }
.stages li { position: relative; display: grid; grid-template-columns: minmax(0, 1fr); gap: 6px; border: 1px solid var(--line); border-inline-start: 4px solid var(--accent); border-radius: 8px; padding: 10px 12px; }
.stages li + li::before { content: "↓" / ""; position: absolute; top: -24px; left: 50%; color: var(--accent); font-weight: 700; }
@media (min-width: 1000px) {
  .lesson-page { height: 100vh; display: grid; grid-template-rows: auto minmax(0, 1fr); }
  .lesson { grid-template-columns: minmax(0, 29fr) minmax(0, 42fr) minmax(0, 29fr); }
  .assignment, .results { overflow-y: auto; position: relative; }
  .work { border-block: 0; border-inline: 1px solid var(--line); }
  .editor { flex: 1; height: auto; }
}
@media (max-width: 560px) { kbd { display: none; } .cm-editor { font-size: 16px; } .course { padding-top: 20px; } }
`;
