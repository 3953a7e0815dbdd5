// An SDK answers between the student's lines, so a schema or an error's wording is found by what its line must hold.
import type { Grading } from "../check.ts";
import type { Flaw } from "../engine/exercise.ts";
import { placed } from "../only-line.ts";

const SCHEMA = [/\bLiteral\[/, /\binputSchema["']? *[:=]/, /\.enum\(/];

/** The likeliest first. */
const SIGNS: Readonly<Record<string, readonly RegExp[]>> = {
  "accepts-invalid-call": SCHEMA,
  "lists-looser-schema": SCHEMA,
  "lists-stricter-schema": SCHEMA,
  "error-without-reason": [/\bis_?[eE]rror["']? *[:=] *[tT]rue/],
};

export const withPlace = (flaw: Flaw, grading: Grading): Flaw => placed(flaw, grading, SIGNS[flaw.mistake]);
