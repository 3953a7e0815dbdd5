import type { Text } from "../../base/text.ts";
import type { Result } from "../../report/html.ts";
import { LABELS } from "../../report/labels.ts";
import { hasPassed } from "../gradebook/passed.ts";
import type { Row } from "../types.ts";
import { WORDS } from "./words.ts";

/** Where a student stands, in the order in which the table sorts: what needs attention comes first. */
export const STANDINGS = {
  "grader-failed": { label: WORDS.graderFailed, tone: "blocked" },
  "needs-person": { label: WORDS.notGraded, tone: "blocked" },
  "not-handed-in": { label: WORDS.notHandedIn, tone: "skipped" },
  "not-passed": { label: WORDS.notPassed, tone: "fail" },
  passed: { label: LABELS.passed, tone: "pass" },
} as const satisfies Record<string, { label: Text; tone: Result["tone"] }>;

export function standingOf(row: Row, maxScore: number): keyof typeof STANDINGS {
  if (row.state !== "graded" && row.state !== "overridden") return row.state;
  const passed = hasPassed(row, maxScore);
  if (passed === undefined) return "needs-person";
  return passed ? "passed" : "not-passed";
}

export const awaitsScore = (row: Row): boolean => row.score === undefined && row.state !== "not-handed-in";

export const needsPerson = (row: Row): boolean => awaitsScore(row) || row.needsLook === true;
