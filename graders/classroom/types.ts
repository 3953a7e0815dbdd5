import type { Lang, Text } from "../base/text.ts";
import type { Report, SourceLocation } from "../schemas/report.generated.ts";
import type { Decision } from "./decisions/decision.ts";

/** Whose work a hand-in is. */
export interface Student {
  /** Unique in the class. Where the download has the platform's own key, it is that key. */
  readonly id: string;
  readonly name: string;
  /** Other keys that a roster may know this student by, such as an e-mail address. */
  readonly aliases: readonly string[];
  /** Who gave out the id. Absent where a person named the folder, so that it may be any key. */
  readonly idKind?: "school" | "canvas" | "moodle" | "brightspace" | "team";
  /** The id as the download has it, where another hand-in has it too. */
  readonly sharedId?: string;
}

/** What unpacking a hand-in gave. */
export type Unpacked =
  { readonly gradable: true; readonly notes: readonly Text[] } | { readonly gradable: false; readonly reason: Text };

/** The attempt that counts, of one student or one group. */
export interface HandIn {
  readonly students: readonly Student[];
  readonly late: boolean;
  /** In ISO 8601, with an offset only where the download has one. */
  readonly submitted?: string;
  /** The download's name for one of its files, where feedback goes back under that name. */
  readonly returnAs?: string;
  /** Where it lies, if it is a folder on disk. */
  readonly folder?: string;
  /** Writes the work into an empty folder, within the limits. Where it has a folder named `only`, that is all. */
  unpack(folder: string, only?: string): Promise<Unpacked>;
}

export interface Download {
  readonly layout: string;
  readonly handIns: readonly HandIn[];
  /** Files that belong to nobody. */
  readonly strays: readonly string[];
  close(): Promise<void>;
}

/** One reason why a student is listed for a person. Its words are in the run's language. */
export interface Concern {
  readonly kind:
    | "not-graded"
    | "grader-failed"
    | "missing-package"
    | "manual-points"
    | "not-loaded"
    | "attention"
    | "work-changed"
    | "lateness"
    | "identity"
    | "draft";
  readonly what: string;
  readonly todo: string;
  /** The row has no score until this is settled. Any other concern is also closed by a `seen` decision. */
  readonly blocks: boolean;
  readonly location?: SourceLocation;
}

/** One line of the arithmetic that leads to a final score, in the run's language. The points add up to it. */
export interface Step {
  readonly kind: "checks" | "manual" | "adjust" | "limit" | "late" | "set";
  readonly label: string;
  /** Absent for manual points that are still to be given. */
  readonly points?: number;
  readonly outOf?: number;
}

/** For the student to read. */
export interface Comment {
  readonly text: string;
  readonly by?: string;
  /** Absent for a comment on the whole. */
  readonly at?: { readonly file: string; readonly line: number };
}

/** A file of a student's, safe to show: keys are masked, and a notebook has no outputs. */
export interface WorkFile {
  /** As a report's locations name it. */
  readonly path: string;
  /** Absent where the file is not text, or is too large to show. */
  readonly text?: string;
}

/** One line of the gradebook. */
export interface Row extends Student {
  /** The id of the student's line in the roster. */
  readonly rosterId?: string;
  readonly late: boolean;
  readonly state: "graded" | "overridden" | "needs-person" | "not-handed-in" | "grader-failed";
  /** The final score. Absent, never 0, where there is none yet. */
  readonly score?: number;
  /** What the score is out of, where that is not the class's maximum: a check may be unable to judge some work. */
  readonly outOf?: number;
  /** For the instructor, in the run's language, and never on a student's page. Empty where there is nothing to say. */
  readonly note: string;
  /** What the student may read of it: the reason of a decision, or why their work has no score. */
  readonly studentNote?: string;
  /** A person should look at this row although it has a score. `note` says why. */
  readonly needsLook?: boolean;
  readonly concerns?: readonly Concern[];
  readonly report?: Report;
  /** Absent where the score is simply the report's. */
  readonly steps?: readonly Step[];
  readonly comments?: readonly Comment[];
  /** Those that stand, oldest first. */
  readonly decisions?: readonly Decision[];
  /** Instants in ISO 8601. `due` is the student's own. */
  readonly submitted?: string;
  readonly due?: string;
  /** Absent unless both are known. */
  readonly lateDays?: number;
  /** The ids of all who handed in this same program, this student among them. Never for a student's page. */
  readonly sameProgram?: readonly string[];
  /** Names the kept files, for `filesOf`. */
  readonly files?: string;
}

export interface ManualItem {
  readonly id: string;
  readonly title: string;
  readonly points: number;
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
  /** Of the checks and the manual points. */
  readonly maxScore: number;
  readonly checks: readonly { readonly id: string; readonly title: string; readonly maxPoints: number }[];
  readonly manual?: readonly ManualItem[];
  /** An instant in ISO 8601. */
  readonly due?: string;
  readonly timeZone?: string;
  /** Sorted by id. */
  readonly rows: readonly Row[];
  readonly strays: readonly string[];
  /** Read when asked for. The graded file comes first. */
  filesOf?(row: Row): readonly WorkFile[];
}

export interface TermAssignment {
  readonly id: string;
  readonly title: string;
  readonly share: number;
  readonly due?: string;
  /** Absent until it has been graded. */
  readonly results?: ClassResults;
  /** Whether it is in the totals: it has been graded, and is due. */
  readonly counts: boolean;
}

export interface TermStudent {
  readonly id: string;
  readonly name: string;
  /** One for each assignment. Undefined where its results don't have the student. */
  readonly rows: readonly (Row | undefined)[];
  /** In percent. Absent while work that counts has no score, or nothing counts. */
  readonly total?: number;
}

/** What `term.csv` and the term's dashboard are made from. */
export interface Term {
  readonly lang: Lang;
  readonly assignments: readonly TermAssignment[];
  /** Sorted by id. */
  readonly students: readonly TermStudent[];
}
