import type { Row, Term } from "../../../graders/classroom/types.ts";
import { classOf, failure, reportWith, row, ungraded } from "../gradebook/sample-class.ts";

const crashes = (id: string): Row => row(id, { report: reportWith({ rejects: failure("crash") }) });
const absent = (id: string): Row => ungraded(id, "not-handed-in");

/** Three assignments, of which the last is not due. */
const STUDENTS: Record<string, [total: number | undefined, ...weeks: ((id: string) => Row)[]]> = {
  steady: [100, row, row, absent],
  repeats: [70, crashes, crashes, row],
  gone: [50, row, absent, absent],
  falls: [75, row, (id) => row(id, { report: reportWith({ answers: failure("stale") }) }), crashes],
  waits: [undefined, row, (id) => ungraded(id, "needs-person"), absent],
};

const students = Object.entries(STUDENTS).map(([id, [total, ...weeks]]) => ({
  id,
  name: `<${id}>`,
  total,
  rows: weeks.map((week) => week(id)),
}));

export const TERM: Term = {
  lang: "en",
  students,
  assignments: ["one", "two", "three"].map((id, index) => ({
    id,
    title: `Week ${id}`,
    share: 1,
    counts: index < 2,
    results: classOf(students.flatMap(({ rows }) => rows[index] ?? [])),
  })),
};
