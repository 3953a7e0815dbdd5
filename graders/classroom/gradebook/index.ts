export { applyRoster } from "./apply-roster.ts";
export { type FilledGradebook, fillColumns, fillGradebook, uploadName } from "./fill.ts";
export { gradesCsv, gradesXlsx } from "./grades.ts";
export { withTeamsAsMembers } from "./moodle-teams.ts";
export { type Roster, type RosterOptions, readRoster, withColumn } from "./roster.ts";
