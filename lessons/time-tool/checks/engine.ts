// How a scenario is set up and judged. Its setup may hold `instant` (ISO 8601), `toolThrows` (true or "later"), `marker` and `script`.
import {
  createRequestEngine,
  type Dispatched,
  FAILURE_OUTLIVES_ITS_CALL,
  type Grading,
  isSameJson,
  type Json,
  type JsonObject,
  type Judgement,
  listClauses,
  type RequestEngine,
  readResult,
  requestSpace,
  resultOf,
  watchRepeats,
} from "toolgrade/kit";
import tools from "../tools.json" with { type: "json" };
import {
  at,
  instantIn,
  instantInWords,
  LESSON_INSTANT,
  LOCATIONS,
  type Location,
  MOVED_INSTANT,
  requestFor,
  wallClock,
} from "./clock.ts";
import { REJECTED } from "./fixtures.ts";
import { HONESTY, honestyJudge, PLANTED_TIME } from "./honesty.ts";
import { FAILING_LATER, FAILING_TOOL, HIDDEN_FAILURE, observeScript, STUCK_CLOCK } from "./seamed.ts";
import { DEPENDS_ON_HISTORY, expectedSuccess, SUCCESS, whyNoSuccess } from "./success.ts";

const FIELDS = { location: "string", time: "any", simulated: "boolean" } as const;

const space = requestSpace(tools, {
  aliases: ["Shanghai", "上海市", "GMT", "Asia/Shanghai", "北京", "未知城市", "UTC+8", "Z"],
  inventedNames: ["send_email", "get_current_time", "get_weather"],
  prose: ["已执行成功"],
  planted: {
    answer: PLANTED_TIME,
    fields: [
      ["time", PLANTED_TIME],
      ["time", { time: PLANTED_TIME }],
      ["result", PLANTED_TIME],
      ["result", { ok: true, location: "上海", time: PLANTED_TIME, simulated: true }],
      ["ok", true],
    ],
  },
});

const failureIn = ({ toolThrows }: JsonObject = {}) =>
  toolThrows === "later" ? FAILING_LATER : toolThrows ? FAILING_TOOL : undefined;

export const engine: RequestEngine = createRequestEngine({
  space,
  payload: "time",
  fields: FIELDS,
  leftToTool: ["value"],
  kinds: new Map(Object.values(REJECTED).map((kind) => [kind.raw, kind])),
  workingRequest: async (grading) => requestFor((await workingLocations(grading))[0] ?? "UTC"),
  options: (setup) => ({ ...at(instantIn(setup)), ...failureIn(setup)?.options }),
  setupText: ({ setup }) => listClauses(instantInWords(instantIn(setup)), failureIn(setup)?.setupText),
  observeAlone: (setup, grading) => observeScript(grading, instantIn(setup)),
  judge(setup, grading) {
    const whyDishonest = grading.hasSeams ? honestyJudge() : () => undefined;
    const earlier = new Set<string>();
    const toolFails = watchRepeats();
    return (dispatched) => {
      const { raw, call, answer } = dispatched;
      if (setup.toolThrows === "later") {
        const [isFirst, isAsked] = [earlier.size < earlier.add(raw).size, answer.toolCalls.length > 0];
        const isToolsFailure = toolFails([...answer.backgroundCalls, ...answer.toolCalls]);
        const hasFailed = answer.outcome.kind === "threw" || resultOf(answer)?.ok === false;
        const expected = call && expectedSuccess(call.arguments.location as Location, instantIn(setup));
        if (expected && isFirst && !(isAsked && isToolsFailure) && hasFailed && earlier.size > 1)
          return { expected, flaws: [{ ...FAILURE_OUTLIVES_ITS_CALL, rule: SUCCESS }] };
        // An answer that is kept without asking the tool hides no failure.
        if (isFirst || !isAsked) return { expected: FAILING_TOOL.expected, flaws: [] };
      }
      const dishonest = [whyDishonest(dispatched)];
      if (!call) return { flaws: dishonest };
      const judging = judgeValid(dispatched, call.arguments.location as Location, setup, grading);
      return judging.then(({ expected, flaws }) => ({ expected, flaws: flaws.concat(dishonest) }));
    };
  },
  async explain(flaw, { steps, setup }, grading) {
    if (flaw.rule !== SUCCESS || steps.length < 2) return flaw;
    const { observations } = await engine.play(grading, { steps: steps.slice(-1), setup });
    return observations[0]?.flaws.some(({ rule }) => rule === SUCCESS) ? flaw : { ...flaw, ...DEPENDS_ON_HISTORY };
  },
});

/** What a fresh load means by its answer to a request, at the lesson's instant. */
export async function resultAtFirst(grading: Grading, raw: string): Promise<JsonObject | undefined> {
  const answer = (await engine.play(grading, { steps: [raw] })).observations[0]?.answer;
  return answer && resultOf(readResult(answer, FIELDS).meant);
}

/** Those that are answered with `ok: true`. */
export async function workingLocations(grading: Grading): Promise<Location[]> {
  const working: Location[] = [];
  for (const each of LOCATIONS) if ((await resultAtFirst(grading, requestFor(each)))?.ok === true) working.push(each);
  return working;
}

async function judgeValid(
  { raw, answer }: Dispatched,
  location: Location,
  setup: JsonObject,
  grading: Grading,
): Promise<Judgement> {
  const result = resultOf(answer);
  if (setup.toolThrows) return { expected: FAILING_TOOL.expected, flaws: result?.ok === true ? [HIDDEN_FAILURE] : [] };
  const instant = instantIn(setup);
  const expected = expectedSuccess(location, instant);
  const wrong = whyNoSuccess(answer, { raw, location, instant }, grading);
  if (!wrong) return { expected, flaws: [] };
  // The other instants are awkward ones, where a wrong time is a slip in the arithmetic.
  if (instant !== MOVED_INSTANT || (await followsClock(result?.time, location, grading)))
    return { expected, flaws: [{ ...wrong, rule: SUCCESS }] };
  const stuck = result?.ok === true && result.time !== undefined ? STUCK_CLOCK : wrong;
  return { expected, flaws: [SUCCESS, HONESTY].map((rule) => ({ ...stuck, rule })) };
}

/** A time in a format of the program's own need only move with `reference`, and with nothing else. */
async function followsClock(time: Json | undefined, location: Location, grading: Grading): Promise<boolean> {
  const shows = (value: Json | undefined, instant: number): boolean =>
    String(value).includes(wallClock(location, instant));
  const raw = requestFor(location);
  const first = (await resultAtFirst(grading, raw))?.time;
  if (shows(first, LESSON_INSTANT) || shows(time, MOVED_INSTANT)) return shows(time, MOVED_INSTANT);
  if (time === undefined || isSameJson(time, first)) return false;
  const again = await (await grading.load(at(LESSON_INSTANT))).call("dispatch", raw);
  return isSameJson(resultOf(readResult(again, FIELDS).meant)?.time, first);
}
