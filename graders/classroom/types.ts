import type { Lang, Text } from "../base/text.ts";
import type { Report } from "../schemas/report.generated.ts";

/** Whose work a hand-in is. */
export interface Student {
  /** Unique in the class. Where the download has the platform's own key, it is that key. */
  readonly id: string;
  readonly name: string;
  /** Other keys that a roster may know this student by, such as an e-mail address. */
  readonly aliases: readonly string[];
}

/** What unpacking a hand-in gave. */
export type Unpacked =
  { readonly gradable: true; readonly notes: readonly Text[] } | { readonly gradable: false; readonly reason: Text };

/** The attempt that counts, of one student or one group. */
export interface HandIn {
  readonly students: readonly Student[];
  readonly late: boolean;
  /** Writes the work into an empty folder as plain files and folders, within the limits. */
  unpack(folder: string): Promise<Unpacked>;
}

export interface Download {
  readonly layout: string;
  readonly handIns: readonly HandIn[];
  /** Files that belong to nobody. */
  readonly strays: readonly string[];
  close(): Promise<void>;
}

/** One line of the gradebook. */
export interface Row extends Student {
  readonly late: boolean;
  readonly state: "graded" | "overridden" | "needs-person" | "not-handed-in" | "grader-failed";
  /** Absent, never 0, where the work was not graded. */
  readonly score?: number;
  /** What the score is out of, where that is not the class's maximum: a check may be unable to judge some work. */
  readonly outOf?: number;
  /** For the instructor, in the run's language, and never on a student's page. Empty where there is nothing to say. */
  readonly note: string;
  /** What the student may read of it: the reason of a decision, or why their work has no score. */
  readonly studentNote?: string;
  /** A person should look at this row although it has a score. `note` says why. */
  readonly needsLook?: boolean;
  readonly report?: Report;
}

/** Everything that the gradebooks and the dashboard are made from. */
export interface ClassResults {
  readonly lesson: string;
  readonly lessonTitle: string;
  readonly lang: Lang;
  readonly seed: number;
  readonly sandboxed: boolean;
  /** Without a roster, nobody knows who handed in nothing. */
  readonly hasRoster?: boolean;
  readonly maxScore: number;
  readonly checks: readonly { readonly id: string; readonly title: string; readonly maxPoints: number }[];
  /** Sorted by id. */
  readonly rows: readonly Row[];
  readonly strays: readonly string[];
}
