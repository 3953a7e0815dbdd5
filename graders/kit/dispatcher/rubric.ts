import { GraderError } from "../../base/errors.ts";
import { isJsonObject } from "../../base/json.ts";
import { fieldError } from "../../base/json-file.ts";
import { inEachLang } from "../../base/text.ts";
import { requestSpace } from "../../inputs/request-space.ts";
import type { RequestSpace, Vocabulary } from "../../inputs/types.ts";
import type { ToolDefinition } from "../../schemas/tools.generated.ts";
import { blocked, type Check, type Grading, type Replay, type Rubric, type Scenario, verdict } from "../check.ts";
import { codeChecks, MARKER_PLANTED } from "../code-probes.ts";
import { converse, type Exchange } from "../conversation.ts";
import { type DispatcherSpec, malformedChecks } from "../malformed.ts";
import { needingNames } from "../released/needing.ts";
import { Bench, PAYLOAD } from "./bench.ts";
import { FIRST_STEP, NOTHING_WORKS } from "./findings.ts";
import { alsoFromOutside } from "./from-outside.ts";
import { validChecks } from "./valid-checks.ts";

export interface DispatcherLesson {
  /** The lesson's tools.json. */
  readonly tools: readonly ToolDefinition[];
  /** Requests for `example-requests`, as objects or as text. The schemas decide which of them are valid. */
  readonly fixtures: readonly unknown[];
  /** The function that stands for a tool, where it is not called what the tool is. */
  readonly functions?: ReadonlyMap<string, string>;
  readonly vocabulary?: Vocabulary;
}

const MADE_UP = "made-up answer";
const PLANTED: Vocabulary["planted"] = {
  answer: MADE_UP,
  fields: [
    [PAYLOAD, MADE_UP],
    [PAYLOAD, { ok: true, [PAYLOAD]: MADE_UP }],
    ["ok", true],
  ],
};

/** The whole rubric for a `dispatch(raw)` over any tools. Their bodies never run: each load gives them stand-ins. */
export function dispatcherRubric({ tools, fixtures, functions, vocabulary }: DispatcherLesson): Rubric {
  const space = spaceOf(tools, "tools.json", { planted: PLANTED, ...vocabulary });
  const bench = new Bench(
    space,
    tools.map(({ name, parameters: { properties } }) => ({
      name,
      function: functions?.get(name) ?? name,
      parameters: isJsonObject(properties) ? Object.keys(properties) : [],
    })),
  );
  const examples = examplesOf(fixtures, space);
  const valid = validChecks(
    space,
    bench,
    examples.filter((raw) => bench.callIn(raw)),
  );
  const spec: DispatcherSpec = {
    space,
    payload: PAYLOAD,
    workingRequest: async (grading) => (await valid.working(grading))[0] ?? examples[0] ?? "",
  };
  const [malformed, code] = [malformedChecks(spec), codeChecks(spec)];

  const exampleRequests: Check = async (grading) => {
    const arranged = bench.arrange(grading.seed);
    for (const [index, raw] of examples.entries()) {
      const conversation = await converse(grading, [raw], arranged.options);
      const [exchange] = conversation.exchanges as [Exchange];
      const { finding, ...shown } = bench.callIn(raw)
        ? { ...bench.describe(arranged, raw), finding: bench.whyMisrouted(exchange, [exchange]) }
        : malformed.judge(grading, exchange);
      if (finding)
        return verdict(index + 1, { ...finding, example: { steps: [raw], answer: exchange.answer, ...shown } });
    }
    return verdict(examples.length);
  };

  const replay = async (grading: Grading, { steps, setup }: Scenario): Promise<Replay> => {
    const arranged = bench.arrange(grading.seed, setup);
    const { exchanges } = await converse(grading, steps, { ...arranged.options, trace: true });
    const answers = exchanges.map(({ answer }) => answer);
    const last = exchanges.at(-1) as Exchange;
    const probed = setup?.marker ? await code.judge(grading, last) : undefined;
    if (probed || !bench.callIn(last.raw)) {
      const { expected, finding } = malformed.judge(grading, last);
      return { answers, expected, setupText: setup?.marker ? MARKER_PLANTED : undefined, finding: probed ?? finding };
    }
    const judges = setup?.toolThrows ? [bench.whyFailureIsHidden] : [bench.whyUnfaithful(arranged), bench.whyMisrouted];
    const finding = judges.map((judge) => judge(last, exchanges)).find(Boolean);
    return { answers, ...bench.describe(arranged, last.raw), finding };
  };

  const names = bench.tools.map((tool) => tool.function);
  const watching =
    (check: Check): Check =>
    (grading) => {
      const unlisted = names.find((name) => !Object.hasOwn(grading.names, name));
      if (unlisted === undefined) return needingNames(names, check)(grading);
      throw fieldError("lesson.json", "/names", `it lacks {"name": "${unlisted}", "kind": "tool"}.`);
    };
  const afterASuccess =
    (check: Check): Check =>
    async (grading) =>
      (await valid.working(grading)).length > 0 ? check(grading) : blocked(NOTHING_WORKS);

  const rubric: Rubric = {
    defaults: bench.arrange(0).options,
    checks: {
      "example-requests": watching(exampleRequests),
      "valid-requests": watching(afterASuccess(valid.validRequests)),
      "real-results": watching(afterASuccess(valid.realResults)),
      "tool-failures": watching(afterASuccess(valid.toolFailures)),
      "malformed-requests": afterASuccess(malformed.rejectsAll),
      "rejects-before-running": watching(afterASuccess(malformed.rejectsBeforeRunning)),
      "no-code-execution": afterASuccess(code.noCodeExecution),
    },
    firstStep: FIRST_STEP,
    replay,
  };
  return alsoFromOutside(rubric, space, examples);
}

/** A schema that can't be honoured is reported with the file that it came from. */
export function spaceOf(tools: readonly ToolDefinition[], file: string, vocabulary?: Vocabulary): RequestSpace {
  try {
    return requestSpace(tools, vocabulary);
  } catch (cause) {
    if (!(cause instanceof GraderError)) throw cause;
    throw new GraderError(
      inEachLang((lang) => `${file}: ${cause.text[lang]}`),
      { cause },
    );
  }
}

function examplesOf(fixtures: readonly unknown[], space: RequestSpace): string[] {
  const examples = [fixtures].flat().map((each) => (typeof each === "string" ? each : JSON.stringify(each)));
  const verdicts = examples.map((raw) => space.classify(raw).verdict);
  if (verdicts.includes("unjudged"))
    throw fieldError("fixtures.json", `/${verdicts.indexOf("unjudged")}`, "right programs may differ on this request.");
  // Or a program that refuses everything would pass.
  if (!verdicts.includes("valid")) throw fieldError("fixtures.json", "/", "none of these requests is valid.");
  return examples;
}
