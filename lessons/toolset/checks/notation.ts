// A case as a report shows it and as `try` reads it: lines of near-code, and the functions that they add.
import {
  GraderError,
  type Grading,
  inEachLang,
  type JsonObject,
  type Scenario,
  type Text,
  text,
  trySchema,
} from "toolgrade/kit";
import { dueAfterEach } from "./model.ts";
import { labelOf, SCALARS, type Signature, sourceOf } from "./signature.ts";
import { GREET } from "./signatures.ts";
import { add, type Case, readStep, writeStep } from "./steps.ts";

const EXAMPLE = `toolset.dispatch("greet", '{"person":"Ada"}')`;

const SLOW_CALLS = text(
  "A slow call waits until the step finish(key). If its key ends in !, it then fails.",
  "慢调用会一直等到 finish(key) 这一步。若 key 以 ! 结尾，它随后会失败。",
  "慢呼叫會一直等到 finish(key) 這一步。若 key 以 ! 結尾，它隨後會失敗。",
);

const usedIn = ({ functions, steps }: Case): Signature[] =>
  functions.filter((each) => steps.some((step) => step.op === "add" && step.label === labelOf(each)));

export function setupText(shown: Case, { language }: Grading): Text | undefined {
  const used = usedIn(shown);
  const source = used.map((each) => sourceOf(each, language)).join("\n");
  const isSlow = used.some(({ body }) => "looksUp" in body && body.looksUp === "slowly");
  return source ? inEachLang((lang) => (isSlow ? `${source}\n${SLOW_CALLS[lang]}` : source)) : undefined;
}

export function writeCase(shown: Case): Scenario {
  const functions = usedIn(shown);
  return { steps: shown.steps.map(writeStep), setup: functions.length > 0 ? { functions } : undefined };
}

/** Steps that come without `functions`, and call `greet` without adding it, find it already in `toolset`. */
export function readCase({ steps: lines, setup }: Scenario): Case {
  const typed = lines.map((line) => {
    const step = readStep(line);
    if (!step) throw notAStep(line);
    return step;
  });
  const functions = setup?.functions === undefined ? [GREET] : functionsIn(setup);
  const callsGreet = lines.some((line) => line.includes(GREET.name)) && typed.every(({ op }) => op !== "add");
  const whole = { functions, steps: functions[0] === GREET && callsGreet ? [add(GREET), ...typed] : typed };
  const impossible = whole.steps[dueAfterEach(whole).length];
  if (impossible) throw notAllowed(writeStep(impossible));
  return whole;
}

function notAStep(line: string): GraderError {
  return new GraderError(
    text(
      `${line} is not one of this lesson's steps. Write one as the report does: ${EXAMPLE}`,
      `${line} 不是本课的步骤。请按报告里的写法来写：${EXAMPLE}`,
      `${line} 不是本課的步驟。請依報告裡的寫法來寫：${EXAMPLE}`,
    ),
  );
}

function notAllowed(line: string): GraderError {
  return new GraderError(
    text(
      `${line} needs earlier steps that are not there. Replay a problem of the report, which has them all.`,
      `${line} 需要先执行别的步骤。请重现报告里的问题，那里有完整的步骤。`,
      `${line} 需要先執行別的步驟。請重現報告裡的問題，那裡有完整的步驟。`,
    ),
  );
}

const identifier = { type: "string", pattern: "^[A-Za-z]\\w*$" };
const record = (required: string[], properties: JsonObject): JsonObject => ({ type: "object", required, properties });
const flag = { const: true };

const PARAMETER = record(["name", "type"], {
  name: identifier,
  type: { enum: [...SCALARS] },
  list: flag,
  nullable: { enum: ["union", "Optional"] },
  optional: flag,
  description: { type: "string" },
});

const BODY = {
  oneOf: [
    record(["returns"], {}),
    record(["throws"], { throws: identifier }),
    record(["looksUp"], { looksUp: { enum: ["at once", "slowly"] } }),
  ],
};

const FUNCTIONS = {
  type: "array",
  items: record(["name", "description", "parameters", "body"], {
    label: identifier,
    name: identifier,
    description: { type: "string" },
    parameters: { type: "array", items: PARAMETER },
    body: BODY,
    async: flag,
  }),
};

/** The functions of a setup that someone may have edited. */
function functionsIn({ functions = [] }: JsonObject): Signature[] {
  const trial = trySchema(FUNCTIONS, [functions]);
  if (trial.kind === "tried" && trial.accepted[0]) return functions as Signature[];
  throw new Error("the setup's functions are not in the form that a counterexample gives them");
}
