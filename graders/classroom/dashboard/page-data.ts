// What the written page and its script in browser/ agree on. Both compile this file.

/** Students are known by their position in the table as it is written. */
export interface PageData {
  /** A class repeats itself, so each distinct part of its feedback is stored once. All of it is escaped markup. */
  readonly parts: readonly string[];
  /** For each student, the positions in `parts` of their feedback. */
  readonly feedback: readonly (readonly number[])[];
  /** The students that each choice of the table's menu shows. */
  readonly filters: Readonly<Record<string, readonly number[]>>;
}

export const COLUMNS = ["id", "name", "score", "status", "checks", "note"] as const;
export type Column = (typeof COLUMNS)[number];
