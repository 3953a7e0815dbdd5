// A schema or a message is made long before it is returned, so its line is found by what it must hold.
import { type Flaw, type Grading, placed } from "toolgrade/kit";
import type { Case } from "./steps.ts";

const header = (name: string): RegExp =>
  new RegExp(`^((export|async|public|def|function|const) +)*${name} *([(<]|[:=] *(async|function|\\())`);

const SCHEMA = [/toJSONSchema\(/, header("tool")];
const REQUIRED = [/\.empty\b|\brequired\.(append|push)\(/, ...SCHEMA];
const CALLS_IT = [/\w\(\*\*?\w|\.execute\(/];
const REPLY = [/tool_call_id['"]? *[:=] *(?!str)/, header("run")];

/** The likeliest first. */
const SIGNS: Readonly<Record<string, readonly RegExp[]>> = {
  "schema-requires-too-much": REQUIRED,
  "schema-requires-too-little": REQUIRED,
  "schema-refuses-valid": SCHEMA,
  "schema-accepts-invalid": SCHEMA,
  "invalid-schema": SCHEMA,
  "wrong-properties": SCHEMA,
  "laxer-than-schema": [/additionalProperties/, ...SCHEMA],
  "stricter-than-schema": [/additionalProperties/, ...SCHEMA],
  "wrong-description": [/__doc__|getdoc\(/, header("tool")],
  "parameter-not-described": [/get_type_hints\(/, ...SCHEMA],
  "hosted-not-listed": [header("add_?[hH]osted")],
  "definitions-changed": [header("add")],
  "wrong-function": [header("add")],
  "wrong-user-message": [/role['"]? *[:=] *['"]user/, header("say")],
  "wrong-assistant-message": [/role['"]? *[:=] *['"]assistant/, header("run")],
  "call-unanswered": REPLY,
  "content-not-json": REPLY,
  "result-under-wrong-id": REPLY,
  "run-returns-early": [/\.forEach\(/, header("run")],
  "held-up": [/^(async )?with .*lock|\.acquire\(/i, header("run")],
  "accepts-boolean-for-number": [/isinstance\(.*\bfloat\b/, /isinstance\(.*\bint\b/, ...CALLS_IT],
  "accepts-wrong-type": CALLS_IT,
  "wrong-arguments": CALLS_IT,
};

export function withPlace(flaw: Flaw, { steps }: Case, grading: Grading): Flaw {
  const last = steps.at(-1);
  const isSpoken = steps.every(({ op }) => op !== "run");
  const ofStep: Record<string, RegExp[]> = {
    "duplicate-accepted": [header(last?.op === "add" ? "add" : "add_?[hH]osted")],
    leak: isSpoken ? [header("create")] : REPLY,
  };
  const signs = SIGNS[flaw.mistake] ?? ofStep[flaw.mistake] ?? [];
  return placed(flaw, grading, signs);
}
