// Generated from report.schema.json by `npm run generate`.

/**
 * The grade of one submission. Later releases may add fields. Text that a student's program produced is raw: escape it before showing it.
 */
export interface Report {
  schemaVersion: 1;
  lesson: string;
  lessonTitle: string;
  seed: number;
  /**
   * The language of every message in the report.
   */
  lang: "en" | "zh-CN" | "zh-TW";
  passed: boolean;
  score: number;
  maxScore: number;
  /**
   * The course's maximum, where checks that can't judge this kind of work left a lower maxScore.
   */
  fullScore?: number;
  /**
   * Only some checks were run, so this is not a grade.
   */
  partial?: boolean;
  /**
   * The file that was run, relative to the submission's folder.
   */
  entry?: string;
  /**
   * The other files that could have been the work, likeliest first.
   */
  otherEntries?: string[];
  /**
   * False where no program was found, or it did not load.
   */
  loaded?: boolean;
  /**
   * Imports that the graded code needed and that failed, which neither the lesson nor the course lists. Each may be a typo, or a package that the machine lacks.
   */
  missingImports?: string[];
  /**
   * The tools whose answers nothing showed to be right: the program was seen only from outside, and no example states their result.
   */
  unverified?: string[];
  /**
   * What an instructor should look at. It changes no points, and no format for students shows it.
   */
  attention?: Attention[];
  checks: CheckResult[];
  /**
   * Remarks that cost no points.
   */
  notes: string[];
}
export interface Attention {
  /**
   * `reaches-inside` or `cut-off`. Later releases may add kinds.
   */
  kind: string;
  message: string;
  location?: SourceLocation;
}
/**
 * A place in the student's code. The file is relative to the submission's folder, with forward slashes.
 */
export interface SourceLocation {
  file: string;
  line: number;
  /**
   * The text of that line.
   */
  code?: string;
}
export interface CheckResult {
  id: string;
  title: string;
  /**
   * The heading that the check stands under. Checks of one group are adjacent.
   */
  group: string;
  /**
   * True for a check that students' own runs leave out.
   */
  hidden?: boolean;
  status: "pass" | "fail" | "blocked" | "skipped";
  points: number;
  maxPoints: number;
  /**
   * How many requests were sent for this check.
   */
  cases: number;
  /**
   * On every status but pass: `problem`, then `hint`.
   */
  message?: string;
  /**
   * What went wrong, or why the check was not judged.
   */
  problem?: string;
  /**
   * What to think about next. Never the solution.
   */
  hint?: string;
  /**
   * Names the kind of mistake, alike in every language and for every student.
   */
  mistake?: string;
  /**
   * The id of the check that already explains this mistake.
   */
  sameAs?: string;
  location?: SourceLocation;
  counterexample?: Counterexample;
}
export interface Counterexample {
  /**
   * The exact string that the program was given, shrunk.
   */
  request: string;
  expected: string;
  /**
   * The result, or the exception with the student's file and line.
   */
  actual: string;
  /**
   * Where `expected` and `actual` look alike: the first few places where they differ.
   */
  differences?: Difference[];
  /**
   * Where one request is not enough: all of them, `request` last. Empty where no request was sent.
   */
  steps?: string[];
  /**
   * What the grader arranged first. Its keys are the lesson's own.
   */
  setup?: {
    [k: string]: unknown;
  };
  /**
   * `setup` in words.
   */
  setupText?: string;
  toolRan?: boolean;
  /**
   * Each entry into a tool, written as a call.
   */
  toolCalls?: string[];
  /**
   * A conversation, turn by turn.
   */
  transcript?: Turn[];
}
export interface Difference {
  /**
   * The field, such as `rows[0].name`, where both are JSON.
   */
  path?: string;
  expected: Excerpt;
  actual: Excerpt;
}
/**
 * The part that differs, with the text around it. All three are empty where the field is absent.
 */
export interface Excerpt {
  before: string;
  marked: string;
  after: string;
}
export interface Turn {
  speaker: string;
  text: string;
}
