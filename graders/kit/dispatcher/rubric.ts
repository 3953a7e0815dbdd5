import { GraderError } from "../../base/errors.ts";
import { isJsonObject, type Json, type JsonObject } from "../../base/json.ts";
import { fieldError } from "../../base/json-file.ts";
import { inEachLang } from "../../base/text.ts";
import { writeCall } from "../../inputs/call.ts";
import { requestSpace } from "../../inputs/request-space.ts";
import type { RequestSpace, Vocabulary } from "../../inputs/types.ts";
import type { ToolDefinition } from "../../schemas/tools.generated.ts";
import { blocked, type Check, type Grading, type Rubric, type Scenario } from "../check.ts";
import { readFixtures, unverifiedTools } from "../examples/fixtures.ts";
import { unmetPrerequisite } from "../prerequisites.ts";
import { REQUEST_RULES } from "../requests/contract.ts";
import { createRequestEngine } from "../requests/request-engine.ts";
import { readResult } from "../slips.ts";
import { Bench, PAYLOAD, RULES } from "./bench.ts";
import { callsOf } from "./calls.ts";
import { FIRST_STEP, NOTHING_REFUSED, NOTHING_WORKS } from "./findings.ts";
import { storiesOn } from "./stories.ts";

export interface DispatcherLesson {
  /** The lesson's tools.json. */
  readonly tools: readonly ToolDefinition[];
  /** The lesson's fixtures.json, for `example-requests`. */
  readonly fixtures: unknown;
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

const FIELDS = { [PAYLOAD]: "any" } as const;

/** Values that a careless program takes for a failure, unwraps or turns into text. */
const AWKWARD_RESULTS: readonly Json[] = ['{"a": 1}', [1, "二"], 0, "", false, [], null, " x ".repeat(2000)];

/**
 * The whole rubric for a `dispatch(raw)` over any tools. Their bodies never run: each load gives them stand-ins. It
 * brings its own prerequisites, so the manifest need list none.
 */
export function dispatcherRubric({ tools, fixtures: given, functions, vocabulary }: DispatcherLesson): Rubric {
  const space = spaceOf(tools, "tools.json", { planted: PLANTED, ...vocabulary });
  const fixtures = readFixtures(given, space);
  const examples = fixtures.requests;
  const stories = storiesOn(fixtures.stories);
  const bench = new Bench(
    tools.map(({ name, parameters: { properties } }) => ({
      name,
      function: functions?.get(name) ?? name,
      parameters: isJsonObject(properties) ? Object.keys(properties) : [],
    })),
    (raw) => !fixtures.isList && !examples.includes(raw),
  );
  const callIn = (raw = "") => {
    const request = space.classify(raw);
    return request.verdict === "valid" ? request : undefined;
  };
  const calls = tools.map(({ name }) => callsOf(space, name));
  const plain = calls.map((each) => writeCall(each.plain));
  const full = calls.map((each) => writeCall(each.full));
  const backwards = calls.map(({ full: { name, arguments: given } }) =>
    writeCall({ name, arguments: Object.fromEntries(Object.entries(given).reverse()) }),
  );

  const engine = createRequestEngine({
    space,
    payload: PAYLOAD,
    // Where its own tools run, any success will do.
    fields: ({ hasSeams }) => (hasSeams ? FIELDS : {}),
    workingRequest: async (grading) => (await grading.once(working))[0] ?? examples[0] ?? plain[0] ?? "",
    options: (setup, { seed, hasSeams }) => ({
      stubs: hasSeams || Object.keys(setup).length > 0 ? bench.stubs(seed, setup) : {},
    }),
    judge: (setup, grading) => bench.judge(setup, grading),
    setupText({ steps, setup }, { seed, hasSeams }) {
      const call = hasSeams ? callIn(steps.at(-1)) : undefined;
      return call && bench.setupText(call, seed, setup);
    },
  });

  /** Where a slow tool's own body runs, generated arguments could make it take for ever. */
  const sendable =
    ({ carries, hasSeams, slowTools }: Grading) =>
    (raw: string): boolean =>
      carries(raw) && (hasSeams || examples.includes(raw) || !slowTools.includes(callIn(raw)?.name ?? ""));

  /** For each tool that has one, a request that reaches it and succeeds. */
  async function working(grading: Grading): Promise<string[]> {
    const steps = [...examples.filter(callIn), ...plain, ...full].filter(sendable(grading));
    const { observations } = await engine.play(grading, { steps });
    const worked = steps.filter((raw, index) => {
      const [call, answer] = [callIn(raw), observations[index]?.answer];
      return call && answer && bench.works(call, readResult(answer, FIELDS).meant, grading);
    });
    return tools.flatMap(({ name }) => worked.find((raw) => callIn(raw)?.name === name) ?? []);
  }

  async function everySpelling(grading: Grading): Promise<Scenario[]> {
    const rejections = await engine.rejections(grading);
    const steps = [...plain, ...full, ...plain, ...backwards, ...engine.spellings(grading), ...rejections, ...plain];
    return [{ steps: steps.filter(sendable(grading)) }];
  }

  /** Twice, for a program that remembers its first answer. */
  const under =
    (...setups: JsonObject[]) =>
    async (grading: Grading): Promise<Scenario[]> => {
      const requests = await grading.once(working);
      return setups.map((setup) => ({ steps: [...requests, ...requests], setup }));
    };
  const results = under({}, ...AWKWARD_RESULTS.map((toolReturns) => ({ toolReturns })), { toolReturnsRandom: true });

  const names = bench.tools.map((tool) => tool.function);
  const withTheTools =
    (check: Check, needs: "tool"[] = ["tool"]): Check =>
    async (grading) => {
      const unlisted = names.find((name) => !Object.hasOwn(grading.names, name));
      if (unlisted !== undefined)
        throw fieldError("lesson.json", "/names", `it lacks {"name": "${unlisted}", "kind": "tool"}.`);
      return (await unmetPrerequisite({ names, needs }, grading)) ?? check(grading);
    };
  const afterASuccess =
    (check: Check): Check =>
    async (grading) => {
      const isTold = async () => fixtures.stories.length > 0 && (await grading.once(stories.check)).status === "pass";
      if ((await grading.once(working)).length === 0 && !(await isTold())) return blocked(NOTHING_WORKS);
      // Where no tool can be seen to run, only a rejection shows that a success means anything.
      if (!grading.hasSeams && (await engine.rejections(grading)).length === 0) return blocked(NOTHING_REFUSED);
      return check(grading);
    };

  const { rejection, checkFirst, successForm } = REQUEST_RULES;
  const exampleRequests = engine.check({
    cases: ({ carries }) => examples.filter(carries).map((raw) => ({ steps: [raw] })),
    rules: [RULES.routing, successForm, rejection, checkFirst],
  });
  const allExamples: Check = async (grading) => {
    const unstated = await grading.once(exampleRequests);
    const stated = unstated.status === "pass" ? await grading.once(stories.check) : undefined;
    return stated ? { ...stated, cases: stated.cases + unstated.cases } : unstated;
  };
  const validRequests: Check = async (grading) => {
    const example = await grading.once(exampleRequests);
    const isPaidFor = example.status !== "pass" && (await engine.hasFormSlip(grading));
    return engine.check({ cases: everySpelling, rules: [RULES.routing, ...(isPaidFor ? [] : [successForm])] })(grading);
  };
  const realResults = engine.check({ cases: results, rules: [RULES.realResult], alsoIn: [everySpelling] });
  // A program may fail to load once its tools throw, and then reports no success either.
  const toolFailures = engine.check({ cases: under({ toolThrows: true }), rules: [RULES.failure], enough: 0 });

  return {
    defaults: { stubs: bench.stubs(0) },
    files: fixtures.files,
    unverified: unverifiedTools(tools, fixtures),
    extraTools: fixtures.extraTools,
    checks: {
      "example-requests": withTheTools(allExamples, []),
      "valid-requests": withTheTools(afterASuccess(validRequests), []),
      "real-results": withTheTools(afterASuccess(realResults)),
      "tool-failures": withTheTools(afterASuccess(toolFailures)),
      "malformed-requests": afterASuccess(engine.rejectsAll),
      "rejects-before-running": withTheTools(afterASuccess(engine.rejectsBeforeRunning)),
      "no-code-execution": async (grading) =>
        (await unmetPrerequisite({ needs: ["marker"] }, grading)) ?? afterASuccess(engine.noCodeExecution)(grading),
    },
    prepare: engine.prepare,
    firstStep: FIRST_STEP,
    replay: (grading, scenario) => (stories.owns(scenario) ? stories : engine).replay(grading, scenario),
  };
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
