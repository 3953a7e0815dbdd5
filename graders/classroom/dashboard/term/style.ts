import { DASHBOARD_STYLE } from "../style.ts";

export const TERM_STYLE = `${DASHBOARD_STYLE}
.assignments { display: grid; grid-template-columns: repeat(auto-fit, minmax(220px, 1fr)); gap: 14px; }
.assignments .card { display: flex; flex-direction: column; gap: 6px; padding: 16px 20px; font-size: .87rem; }
.assignments h3 { margin-bottom: auto; }
.assignments b { font-size: 1.3rem; }
#behind, #persistent { flex: 1 1 420px; }
#persistent li { display: grid; grid-template-columns: minmax(0, 1fr) auto; gap: 2px 14px; }
#persistent small { grid-column: 1 / -1; }
#persistent small b { color: var(--ink); }
#persistent .plain { font-size: .87rem; align-self: start; }
#students { overflow-x: auto; }
#students table { min-width: min-content; }
#students tr { grid-template-columns: minmax(7em, 1.4fr) minmax(7em, 1.8fr); grid-auto-flow: column; grid-auto-columns: minmax(6.5em, 1fr); gap: 6px; padding-block: 4px; }
#students thead button { white-space: normal; }
#students tr > :nth-child(n + 3):nth-child(n) { grid-column: auto; color: var(--ink); font-weight: 500; text-align: center; }
#students tr > :last-child:nth-child(n) { text-align: end; font-weight: 700; }
#students td .tag { display: block; padding-block: 3px; font-size: .85rem; }
`;
