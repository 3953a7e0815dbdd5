import { groupBy } from "../download/item.ts";
import type { HandIn, Student } from "../types.ts";
import { nameKey, squashed } from "./keys.ts";
import { isParticipant } from "./match.ts";
import type { Roster, RosterEntry } from "./roster.ts";
import { valuesOf } from "./sheet.ts";

/** A team's name as Moodle writes it into a folder's. */
const asFolder = (name: string): string =>
  name
    .normalize("NFC")
    .replace(/[&<>"`|':\\/]/g, "")
    .replaceAll("_", " ")
    .trim();

/**
 * Moodle numbers teams apart from participants, so a team's number may be an unrelated student's. Only the worksheet
 * knows the members: it names their team on their lines. They become the hand-in's students.
 */
export function withTeamsAsMembers(
  handIns: readonly HandIn[],
  { entries, teamColumns = [] }: Roster,
): readonly HandIn[] {
  const numbered = new Map(entries.map((entry) => [entry.id, entry]));
  const folders = handIns.flatMap(({ students }) => students).filter(({ idKind }) => idKind === "moodle");
  const names = new Set(folders.map(({ name }) => squashed(name)));
  const cell = ({ lines: [line] }: RosterEntry, column: number): string => (line && valuesOf(line)[column]) ?? "";
  const column = teamColumns.find((each) =>
    entries.some((entry) => cell(entry, each) !== "" && names.has(squashed(cell(entry, each)))),
  );
  if (column === undefined) return handIns;

  const teams = groupBy(entries, (entry) => cell(entry, column));
  teams.delete("");
  const [exactly, roughly] = [groupBy(teams.keys(), asFolder), groupBy(teams.keys(), squashed)];
  const teamOf = ({ name }: Student): string => {
    const [team = "", other] = exactly.get(asFolder(name)) ?? roughly.get(squashed(name)) ?? [];
    return other === undefined ? team : "";
  };
  const isOnePerson = (student: Student): boolean => {
    const entry = numbered.get(student.id);
    if (!entry || !isParticipant(student, entry)) return false;
    return teamOf(student) === "" && nameKey(student.name) === nameKey(entry.name);
  };
  const claims = groupBy(folders, teamOf);
  const asTeam = (student: Student): Student[] => {
    if (student.idKind !== "moodle" || isOnePerson(student)) return [student];
    const members = claims.get(teamOf(student))?.length === 1 ? teams.get(teamOf(student)) : undefined;
    const unknown: Student = { id: `team-${student.id}`, name: student.name, aliases: [], idKind: "team" };
    return members?.map(({ id, name }) => ({ id, name, aliases: [], idKind: "moodle" })) ?? [unknown];
  };
  return handIns.map((handIn) => ({ ...handIn, students: handIn.students.flatMap(asTeam) }));
}
