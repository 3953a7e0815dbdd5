import { groupBy } from "../download/item.ts";
import type { Student } from "../types.ts";
import { foldedKey, mayBeOnePerson, nameKey, squashed } from "./keys.ts";
import type { Roster, RosterEntry } from "./roster.ts";
import { valuesOf } from "./sheet.ts";

export interface Matching<S> {
  readonly entryOf: ReadonlyMap<S, RosterEntry>;
  /** Which of an entry's keys the class's ids mostly are. */
  readonly mainKey: number;
}

const isNumber = (key: string): boolean => /^\d+$/.test(foldedKey(key));

/** Pairs students with roster entries, one to one. A key that fits several on either side pairs nobody. */
export function matchRoster<S extends Student>(students: readonly S[], roster: Roster): Matching<S> {
  const columns = (roster.entries[0]?.keys ?? []).map((_, column) => {
    const withKey = groupBy(roster.entries, ({ keys }) => foldedKey(keys[column] ?? ""));
    const holdersOf = (key: string): RosterEntry[] => {
      const all = (key && withKey.get(foldedKey(key))) || [];
      const exact = all.filter(({ keys }) => keys[column] === key);
      return exact.length > 0 ? exact : all;
    };
    const byId = (student: S): RosterEntry[] =>
      holdersOf(student.sharedId ?? student.id).filter((entry) => isSameKind(student, entry, column, roster));
    const fitting = students.filter((student) => byId(student).length > 0);
    const numbers = fitting.filter(({ id }) => isNumber(id)).length;
    return { column, holdersOf, byId, fit: fitting.length, numbers };
  });

  const entryOf = new Map<S, RosterEntry>();
  function pairBy(entriesFor: (student: S) => readonly RosterEntry[]): void {
    const taken = new Set(entryOf.values());
    const claims = students.flatMap((student) => {
      const [entry, other] = new Set(entryOf.has(student) ? [] : entriesFor(student));
      return entry && !other && !taken.has(entry) ? { student, entry } : [];
    });
    for (const [claim, rival] of groupBy(claims, ({ entry }) => entry.id).values()) {
      if (!rival) entryOf.set(claim.student, claim.entry);
    }
  }

  // A number may be one student's LMS id and another's student number. A class's numbers are all of one kind.
  const mostNumbers = Math.max(...columns.map(({ numbers }) => numbers));
  const byId = (student: S): RosterEntry[] =>
    columns
      .filter(({ numbers }) => numbers === mostNumbers || !isNumber(student.sharedId ?? student.id))
      .flatMap(({ byId }) => byId(student));
  pairBy((student) => byId(student).filter(({ keys }) => keys.includes(student.sharedId ?? student.id)));
  pairBy((student) => (student.sharedId === undefined ? byId(student) : []));
  const schools = columns.filter(({ column }) => !isPlatformsNumber(column, roster));
  pairBy(({ aliases }) => schools.flatMap(({ holdersOf }) => aliases.flatMap(holdersOf)));

  // Brightspace's download and its gradebook share no id, so there a name that only one student has must do.
  const named = (student: S): boolean => student.idKind === "brightspace" && student.name !== "";
  const withName = groupBy(students.some(named) ? roster.entries : [], ({ name }) => nameKey(name));
  pairBy((student) => (named(student) && student.aliases.length === 0 && withName.get(nameKey(student.name))) || []);

  return { entryOf, mainKey: columns.sort((a, b) => b.fit - a.fit)[0]?.column ?? 0 };
}

const isPlatformsNumber = (column: number, { platform }: Roster): boolean =>
  column === 0 && (platform === "canvas" || platform === "moodle");

function isSameKind(student: Student, entry: RosterEntry, column: number, roster: Roster): boolean {
  const { idKind, name } = student;
  if (idKind === undefined) return true;
  if (idKind === "school") return !isPlatformsNumber(column, roster);
  if (idKind === "team") return false;
  // A list that a person made does not say what its numbers are.
  if (roster.platform === "plain") return mayBeOnePerson(name, entry.name);
  if (idKind !== roster.platform || !isPlatformsNumber(column, roster)) return false;
  return idKind !== "moodle" || isParticipant(student, entry);
}

/** Moodle numbers teams apart from participants, so only the name tells which of the two a number is. */
export function isParticipant({ name }: Student, entry: RosterEntry): boolean {
  // With blind marking, the name is the word before the number.
  const isBlind = entry.lines.some((line) =>
    valuesOf(line).some((cell) => squashed(cell) === squashed(name + entry.id)),
  );
  return (isBlind && squashed(name) !== "") || mayBeOnePerson(name, entry.name);
}
