import type { Report } from "../schemas/report.generated.ts";

/** Each option is the flag of that name. Relative paths start in the current folder. */
export interface GradeOptions {
  /** A built-in lesson, or a lesson's folder. Default: the one in the course's toolgrade.json. */
  readonly lesson?: string;
  /** The course's toolgrade.json, or false for none. Default: the nearest, from the current folder up. */
  readonly config?: string | false;
  /** Seeds the generated inputs. Default: 1. */
  readonly seed?: number;
  /** The language of the report. Default: the course's, or else the locale's. */
  readonly lang?: Report["lang"];
  /** The Python interpreter: a command or a path. */
  readonly python?: string;
  /** A node_modules folder whose packages submissions may import. */
  readonly nodeModules?: string;
  /** Multiplies every time limit. Default: 1. */
  readonly timeScale?: number;
  /** Contain the submission with bubblewrap. Default: false. */
  readonly sandbox?: boolean;
  /** `browser` runs programs in the installed Chrome, Edge or Chromium. Default: `process`. */
  readonly runtime?: "process" | "browser";
}

export interface BatchOptions extends GradeOptions {
  /** The folder for the gradebook, feedback pages and dashboard. A rerun there grades only what has changed. */
  readonly out: string;
  /** Default: a random one, which is kept in `out`. */
  readonly seed?: number;
  /** Default: true. */
  readonly sandbox?: boolean;
  /** `browser` runs programs in the installed Chrome, Edge or Chromium. Default: `process`. */
  readonly runtime?: "process" | "browser";
  /** How many submissions to grade at once. Default: the number of cores. */
  readonly jobs?: number;
  /** Of names that a zip does not mark as Unicode. Default: utf-8. */
  readonly zipEncoding?: string;
  /** A CSV list of students, or an LMS's gradebook to fill in. */
  readonly roster?: string;
  /** Default: utf-8. */
  readonly rosterEncoding?: string;
  /** The gradebook's assignment to fill in, by title or number. */
  readonly column?: string;
  /** A CSV of the instructor's own decisions. */
  readonly overrides?: string;
  /** Called before the first hand-in and after each. */
  readonly onProgress?: (progress: { readonly done: number; readonly total: number }) => void;
}

export interface StudentResult {
  readonly id: string;
  readonly name: string;
  readonly state: "graded" | "overridden" | "needs-person" | "not-handed-in" | "grader-failed";
  /** Absent, never 0, where the work was not graded. */
  readonly score?: number;
  /** Empty where there is nothing to say. */
  readonly note: string;
  readonly report?: Report;
}

export interface BatchResult {
  /** In a course: each assignment that was graded. The other fields are then the first one's. */
  readonly assignments?: readonly BatchResult[];
  readonly lesson: string;
  readonly seed: number;
  readonly maxScore: number;
  /** Sorted by id. */
  readonly students: readonly StudentResult[];
}
