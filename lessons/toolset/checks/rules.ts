// Many cases show one slip, so each rule names the first check that pays for it.
import type { Flaw, Text } from "toolgrade/kit";

/** A later check pays only where no earlier one met the rule broken. Any check pays for a flaw without a rule. */
export const FIRST_PAYER = {
  adding: "first-call",
  running: "first-call",
  form: "first-call",
  listing: "schemas",
  schema: "schemas",
  wording: "descriptions",
  exactness: "valid-calls",
  refusing: "invalid-calls",
  raising: "invalid-calls",
  reason: "invalid-calls",
  failing: "tool-failures",
  strangers: "separate-toolsets",
  history: "thread-history",
  leak: "no-leaks",
  routing: "overlapping-calls",
} as const;

export type Rule = keyof typeof FIRST_PAYER;

export function mistake(id: string, problem: Text, hint?: Flaw["hint"]): Flaw {
  return { mistake: id, problem, hint };
}

export function under(rule: Rule, flaw: Flaw | undefined, more?: Partial<Flaw>): Flaw | undefined {
  return flaw && { ...flaw, rule, ...more };
}

export const SLIP = { isSlip: true };
