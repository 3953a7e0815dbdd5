// What the server and the page in browser/ agree on. Both compile this file.
import type { Ruling } from "../classroom/decisions/decision.ts";
import type { Concern, ManualItem } from "../classroom/types.ts";

export type { Concern, Ruling };

/** Comes with the page. */
export interface Start {
  /** The name that decisions are signed with, until the reader gives another. */
  readonly by: string;
}

/** All of one assignment that is not a single student's. */
export interface ClassView {
  readonly lesson: string;
  readonly assignments: readonly { readonly id: string; readonly title: string; readonly waiting: number }[];
  readonly hasTerm: boolean;
  readonly sandboxed: boolean;
  readonly maxScore: number;
  readonly manual: readonly ManualItem[];
  readonly students: readonly StudentLine[];
  readonly mistakes: readonly Mistake[];
  /** The comments in use in any assignment, the most used first. */
  readonly comments: readonly string[];
}

export interface StudentLine {
  readonly id: string;
  readonly name: string;
  readonly aliases: readonly string[];
  readonly score?: number;
  readonly outOf: number;
  readonly tone: string;
  readonly verdict: string;
  readonly late: boolean;
  /** Why they are in the queue. */
  readonly concerns: readonly Concern[];
  /** The manual points given so far, by item. */
  readonly manual: Readonly<Record<string, number>>;
}

export interface Mistake {
  readonly id: string;
  readonly title: string;
  readonly students: readonly string[];
}

export interface StudentView {
  readonly id: string;
  /** Escaped markup, as on the student's own page. */
  readonly feedback: string;
  readonly code: string;
  /** The address of that page. */
  readonly page: string;
  readonly note: string;
  readonly sameProgram: readonly string[];
  /** The files that could be graded, the one that was first. */
  readonly sources: readonly string[];
  /** The student's deadline as a clock in the course's zone shows it. Absent where the assignment has none. */
  readonly due?: { readonly local: string; readonly zone: string };
  /** Newest first. */
  readonly history: readonly HistoryLine[];
}

export interface HistoryLine {
  readonly id: string;
  /** Where one action made this for several students. */
  readonly sharedEdit?: string;
  readonly ruling: Ruling;
  readonly reason: string;
  /** Who or which file, and when. */
  readonly source: string;
  readonly state: "stands" | "replaced" | "withdrawn" | "undone";
}

export interface Edit {
  readonly lesson: string;
  readonly students: readonly string[];
  /** A deadline is written as `StudentView.due.local` is. A replacement is uploaded, never named. */
  readonly rulings: readonly Ruling[];
  readonly reason: string;
  readonly by: string;
}

/** The answer to an edit, once it is on disk. */
export interface Saved {
  readonly edit: string;
}

export interface Refusal {
  readonly error: string;
}
