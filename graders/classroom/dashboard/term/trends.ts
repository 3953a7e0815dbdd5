// What shows only over several assignments: who is falling behind, and which mistakes come back.
import type { Text } from "../../../base/text.ts";
import { comparableScore } from "../../gradebook/passed.ts";
import type { Row, Term, TermAssignment, TermStudent } from "../../types.ts";
import { type Topic, topicsOf } from "../topics.ts";
import { dropped, lowTotal, missed } from "./words.ts";

export const LOW_TOTAL = 60;
export const STEEP_DROP = 25;

export function percentOf(row: Row | undefined, { results }: TermAssignment): number | undefined {
  const score = row && results && comparableScore(row, results.maxScore);
  return score === undefined || !results ? undefined : (100 * score) / results.maxScore;
}

/** Why this student is falling behind. Empty where they aren't. Only assignments that are in the total count. */
export function warningsFor({ rows, total }: TermStudent, { assignments }: Term): Text[] {
  const counted = assignments.flatMap((assignment, index) => {
    const row = rows[index];
    const isMissing = !row || row.state === "not-handed-in";
    return assignment.counts ? [{ id: assignment.id, isMissing, percent: percentOf(row, assignment) }] : [];
  });
  const missing = counted.filter(({ isMissing }) => isMissing).map(({ id }) => id);
  const last = counted.at(-1);
  const earlier = counted.slice(0, -1).flatMap(({ percent }) => percent ?? []);
  const before = earlier.reduce((sum, percent) => sum + percent, 0) / earlier.length;
  return [
    ...(last?.isMissing || missing.length > 1 ? [missed(missing)] : []),
    ...(total !== undefined && total < LOW_TOTAL ? [lowTotal(total)] : []),
    ...(last?.percent !== undefined && before - last.percent >= STEEP_DROP
      ? [dropped(Math.round(before), Math.round(last.percent), last.id)]
      : []),
  ];
}

export interface PersistentMistake {
  readonly topic: Topic;
  /** How many students made it in each assignment. */
  readonly counts: readonly number[];
  /** Those who made it in more than one. */
  readonly repeaters: readonly TermStudent[];
}

/** The mistakes that some student made in several assignments, by how many did. */
export function persistentMistakes({ assignments, students }: Term): PersistentMistake[] {
  return topicsOf(students.flatMap(({ rows }) => rows.flatMap((row) => row ?? [])))
    .map((topic) => {
      const made = new Set<Row | undefined>(topic.rows);
      return {
        topic,
        counts: assignments.map((_, index) => students.filter(({ rows }) => made.has(rows[index])).length),
        repeaters: students.filter(({ rows }) => rows.filter((row) => made.has(row)).length > 1),
      };
    })
    .filter(({ repeaters }) => repeaters.length > 0)
    .sort((a, b) => b.repeaters.length - a.repeaters.length);
}
