// The assignments' results, as one row for each student.
import type { Lang } from "../../base/text.ts";
import { toHundredths } from "../gradebook/cells.ts";
import { foldedKey, mayBeOnePerson, nameKey } from "../gradebook/keys.ts";
import type { Table } from "../gradebook/tables.ts";
import type { Row, Term, TermAssignment, TermStudent } from "../types.ts";

export function termOf(lang: Lang, listed: readonly Omit<TermAssignment, "counts">[], now: number): Term {
  const assignments = listed.map((each) => ({ ...each, counts: each.results !== undefined && isDue(each.due, now) }));
  const students = peopleOf(assignments).map((person) => ({
    ...person,
    total: totalOf(person.rows, assignments, now),
  }));
  return { lang, assignments, students: students.sort((a, b) => (a.id < b.id ? -1 : 1)) };
}

const isDue = (due: string | undefined, now: number): boolean => due === undefined || Date.parse(due) <= now;

function totalOf(rows: TermStudent["rows"], assignments: readonly TermAssignment[], now: number): number | undefined {
  let [sum, shares] = [0, 0];
  for (const [at, { counts, share, results }] of assignments.entries()) {
    const row = rows[at];
    const isAbsent = !row || row.state === "not-handed-in";
    // Whoever has an extension has missed nothing yet.
    if (!counts || !results || share === 0 || (isAbsent && !isDue(row?.due, now))) continue;
    if (!isAbsent && row.score === undefined) return undefined;
    sum += (share * (row?.score ?? 0)) / (row?.outOf ?? results.maxScore);
    shares += share;
  }
  return shares > 0 ? toHundredths((100 * sum) / shares) : undefined;
}

/** Moodle numbers its participants anew for each assignment, so there another key or the name must do. */
function keysOf(row: Row): string[] {
  const { id, idKind, rosterId = id, aliases, name } = row;
  if (idKind === "moodle")
    return [...aliases.filter((key) => key !== rosterId), ...(name ? [`name ${nameKey(name)}`] : [])];
  return idKind === "team" ? [] : [id, ...aliases];
}

interface Person {
  readonly id: string;
  name: string;
  readonly rows: (Row | undefined)[];
}

/** A key joins two rows only where it is one student's in both assignments, and their names agree. */
function peopleOf(assignments: readonly TermAssignment[]): Person[] {
  const people = new Map<string, Person>();
  const holders = new Map<string, Set<Person>>();
  for (const [at, { results }] of assignments.entries()) {
    const rows = results?.rows ?? [];
    const counts = new Map<string, number>();
    for (const key of rows.flatMap((row) => [...new Set(keysOf(row))])) counts.set(key, (counts.get(key) ?? 0) + 1);
    const taken = new Map<Row, Person>();
    // Keys as they are written go first: two ids may differ only in letter case.
    for (const spelled of [String, foldedKey]) {
      for (const row of rows.filter((each) => !taken.has(each))) {
        const isFree = (person: Person): boolean => !person.rows[at] && mayBeOnePerson(person.name, row.name);
        const [person] =
          keysOf(row)
            .filter((key) => counts.get(key) === 1)
            .map((key) => [...(holders.get(spelled(key)) ?? [])].filter(isFree))
            .find((fitting) => fitting.length === 1) ?? [];
        if (!person) continue;
        person.rows[at] = row;
        taken.set(row, person);
      }
    }
    for (const row of rows) {
      const person = taken.get(row) ?? newPerson(row, people, assignments.length);
      person.rows[at] = row;
      person.name ||= row.name;
      for (const key of keysOf(row).flatMap((each) => [each, foldedKey(each)]))
        holders.set(key, (holders.get(key) ?? new Set()).add(person));
    }
  }
  return [...people.values()];
}

function newPerson(row: Row, people: Map<string, Person>, assignments: number): Person {
  let { id } = row;
  for (let suffix = 2; people.has(id); suffix++) id = `${row.id}~${suffix}`;
  const person = { id, name: row.name, rows: Array.from({ length: assignments }, () => undefined) };
  people.set(id, person);
  return person;
}

export function termTable({ assignments, students }: Term): Table {
  return [
    ["student", "name", ...assignments.map(({ id }) => id), "total"],
    ...students.map(({ id, name, rows, total }) => [id, name, ...rows.map((row) => row?.score), total]),
  ];
}
