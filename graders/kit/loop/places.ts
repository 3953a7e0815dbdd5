// A schema or a message is made long before the answer is returned, so its line is found by what it must hold.
import type { Grading } from "../check.ts";
import type { Flaw } from "../engine/exercise.ts";
import { onlyLineWith } from "../only-line.ts";
import { LOOKS_UP_ANY_NAME } from "../requests/code-probes.ts";
import { ENTRY } from "./talk.ts";

const field = (name: string, value = ""): RegExp => new RegExp(`\\b(${name})["']? *[:=] *${value}`);

const PROPERTIES = field("properties");
const TOOL_NAME = field("name", "[\"']");
const RESULT = field("tool_call_id|call_id|tool_use_id");
/** Not a loop over calls, which has no end of its own. */
const COUNTING_LOOP = /^(while\b|for .* in (range|itertools\.count)\(|for *\((let \w+ *=|;))/;

/** The likeliest first. */
const SIGNS: Readonly<Record<string, readonly RegExp[]>> = {
  "schema-with-enum": [field("enum"), /\bLiteral\[|\.enum\(/, PROPERTIES],
  "schema-with-wrong-type": [PROPERTIES],
  "schema-without-parameter": [PROPERTIES],
  "parameter-optional": [field("required"), PROPERTIES],
  "tool-not-described": [field("description", "(\"\"|'')[^\"']"), TOOL_NAME],
  "question-not-sent": [field("role", "[\"']user")],
  "result-not-tool-output": [RESULT],
  "results-mixed-up": [RESULT],
  "skips-parallel-call": [/calls["')\]]*(\?\.)?\[0\]/, /^for\b.*calls\b/],
  "runs-any-function": [LOOKS_UP_ANY_NAME],
  "no-round-limit": [COUNTING_LOOP],
  "retries-for-ever": [COUNTING_LOOP],
};

export function withPlace(flaw: Flaw, grading: Grading): Flaw {
  const signs = SIGNS[flaw.mistake];
  if (!signs) return flaw;
  const entry = grading.names[ENTRY];
  return { ...flaw, location: onlyLineWith(grading, signs) ?? (entry?.state === "found" ? entry.at : undefined) };
}
