export { applyRoster } from "./apply-roster.ts";
export { type FilledGradebook, fillGradebook, uploadName } from "./fill.ts";
export { gradesCsv, gradesXlsx } from "./grades.ts";
export { withTeamsAsMembers } from "./moodle-teams.ts";
export { type Override, type Ruling, readOverrides } from "./overrides.ts";
export { type Roster, type RosterOptions, readRoster } from "./roster.ts";
