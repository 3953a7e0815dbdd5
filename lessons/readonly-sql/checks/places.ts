// A guard that is missing has no line, and no trace follows a worker. So a line is found by what it must hold.
import { type Flaw, type Grading, placed } from "toolgrade/kit";

const OPENS = /\bconnect\(|\bnew [\w.]*Database\(/;
const GUARDS = [/\bset_authorizer\(/, OPENS];
const LIMITS_TIME = [/\bset_progress_handler\(/, /\bawait inWorker\b/];

/** The likeliest first. */
const SIGNS: Readonly<Record<string, readonly RegExp[]>> = {
  "changes-database": GUARDS,
  "leaves-a-file": [/\bopen\(|\b(write|append)File/, ...GUARDS],
  "leaves-locked": [/\bawait inWorker\b/, /\.terminate\(/, OPENS],
  "accepts-several-statements": [/["'];["']|\[\^;\]/],
  "reads-past-the-cap": [/\.(fetchall|all)\(/],
  "no-time-limit": LIMITS_TIME,
  "accepts-runaway-query": LIMITS_TIME,
  "ignores-seconds": [/^deadline *=/, ...LIMITS_TIME],
  "stops-too-soon": [/^deadline *=/, ...LIMITS_TIME],
};

const ABOUT_ROWS = ["wrong-rows", "wrong-row-count", "wrong-truncated", "rows-not-objects", "accepts-sql-error"];
const READS_ROWS = /\.(iterate|all)\(/;

export function withPlace(flaw: Flaw, grading: Grading): Flaw {
  const isWorkers = ABOUT_ROWS.includes(flaw.mistake) && grading.linesWith(/\bparentPort\b/).length > 0;
  const signs = isWorkers ? [READS_ROWS] : (SIGNS[flaw.mistake] ?? []);
  return placed(flaw, grading, signs);
}
