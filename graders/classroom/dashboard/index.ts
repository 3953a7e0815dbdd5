export { dashboard } from "./dashboard.ts";
export { studentFileName } from "./file-name.ts";
export { studentPage } from "./student-page.ts";
export { termDashboard } from "./term/term-dashboard.ts";
