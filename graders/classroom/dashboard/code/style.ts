export const CODE_STYLE = `
:root { --keyword: #9a2fae; --string: #0b6e4f; --constant: #9a4a00; --name: #2457c5; }
@media screen and (prefers-color-scheme: dark) {
  :root { --keyword: #dba5f5; --string: #8fd6ae; --constant: #f0b27a; --name: #8fb8ff; }
}
.file { background: var(--card); border: 1px solid var(--line); border-radius: 12px; overflow: clip; }
.file > summary, p.file { padding: 9px 14px; font-size: .93rem; }
.file > summary { cursor: pointer; outline-offset: -2px; border-radius: 11px; }
.block { padding: 8px 0; border-top: 1px solid var(--line); }
.cell { padding: 0 14px 2px; color: var(--soft); font-size: .75rem; font-weight: 600; }
.line { display: grid; grid-template-columns: 3.6em minmax(0, 1fr); padding-inline-end: 12px; font: 13px/1.6 var(--mono); }
.line::before { content: attr(data-line) / ""; padding-inline-end: 1.1em; color: var(--soft); text-align: end; }
.line code { font: inherit; font-variant-ligatures: none; tab-size: 4; }
.prose { background: var(--inset); }
.prose .line { font-family: inherit; font-size: .9rem; grid-template-columns: 47px minmax(0, 1fr); }
.prose .line::before { content: ""; }
.marked { background: color-mix(in srgb, var(--tone) 11%, transparent); }
.marked::before { color: var(--tone); font-weight: 700; }
.remark {
  margin: 4px 12px 8px 47px; padding: 6px 10px; border-inline-start: 3px solid var(--tone); border-radius: 0 6px 6px 0;
  background: var(--inset); font-size: .87rem; white-space: break-spaces;
}
.remark b { margin-inline-end: 4px; color: var(--tone); }
.keyword { color: var(--keyword); }
.string { color: var(--string); }
.constant { color: var(--constant); }
.name { color: var(--name); }
.comment { color: var(--soft); }
@media print { .line, .remark { break-inside: avoid; } }
`;
