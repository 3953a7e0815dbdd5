// A schema or a message is made long before the answer is returned, so its line is found by what it must hold.

import type { SourceLocation } from "../../schemas/report.generated.ts";
import type { Grading } from "../check.ts";
import type { Flaw } from "../engine/exercise.ts";
import { onlyLineWith } from "../only-line.ts";
import { LOOKS_UP_ANY_NAME } from "../requests/code-probes.ts";
import { WORDINGS } from "./failure-text.ts";
import { ENTRY } from "./talk.ts";

const field = (name: string, value = ""): RegExp => new RegExp(`\\b(${name})["']? *[:=] *${value}`);

const PROPERTIES = field("properties");
const TOOL_NAME = field("name", "[\"']");
const RESULT = field("tool_call_id|call_id|tool_use_id");
/** Not a loop over calls, which has no end of its own. */
const COUNTING_LOOP = /^(while\b|for .* in (range|itertools\.count)\(|for *\((let \w+ *=|;))/;

const HANDLER = /^(except\b|\}? *catch\b)/;
const ERROR = [/\berror["']? *(:|[,}])(?! *$)/, HANDLER];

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
  "stops-too-soon": [COUNTING_LOOP],
  "tools-withdrawn": [/\btools["']? *[:=] *(?!\[$)/],
  "tool-output-as-answer": [/^return .*\b(messages|history|results?|output|last)\b/],
  "history-lost": [/^(messages|history) *= *(?!\[\{["']?role)/],
  ...Object.fromEntries(
    ["unknown-tool", "bad-arguments", "tool-failure"].flatMap((trouble) =>
      ["not-an-error", ...WORDINGS].map((failure) => [`${trouble}-${failure}`, ERROR]),
    ),
  ),
};

/** Where no line can be told, the whole conversation is the place. */
export function headerOfEntry({ names }: Grading): SourceLocation | undefined {
  const entry = names[ENTRY];
  return entry?.state === "found" ? entry.at : undefined;
}

export function withPlace(flaw: Flaw, grading: Grading): Flaw {
  const signs = SIGNS[flaw.mistake];
  if (!signs) return flaw;
  return { ...flaw, location: onlyLineWith(grading, signs) ?? headerOfEntry(grading) };
}
