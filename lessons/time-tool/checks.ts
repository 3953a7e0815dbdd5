import { type Check, defineRubric, type Grading, REQUEST_RULES, type Scenario, text } from "toolgrade/kit";
import { at, LESSON_INSTANT, LOCATIONS, type Location, MOVED_INSTANT, requestFor, setupAt } from "./checks/clock.ts";
import { engine, resultAtFirst, workingLocations } from "./checks/engine.ts";
import { REJECTED } from "./checks/fixtures.ts";
import { HONESTY } from "./checks/honesty.ts";
import { INSTANTS } from "./checks/instants.ts";
import { SUCCESS } from "./checks/success.ts";

const PLAIN = LOCATIONS.map(requestFor);
const alone = (raw: string): Scenario => ({ steps: [raw] });
const FIXTURES = [...PLAIN, ...Object.values(REJECTED).map(({ raw }) => raw)].map(alone);
const SUCCESS_RULES = [SUCCESS, REQUEST_RULES.successForm];

const movedFor = (location: Location): Scenario => ({ steps: [requestFor(location)], setup: setupAt(MOVED_INSTANT) });
const sendFixtures = (grading: Grading): Promise<void> =>
  engine.sendAhead(grading, [...FIXTURES, ...LOCATIONS.map(movedFor)]);

/** Any `ok: true` lets the other checks be judged, unless the program just says that to everything. */
const succeeds =
  (location: Location): Check =>
  async (grading) => {
    await grading.once(sendFixtures);
    const verdict = await engine.check({ cases: [alone(requestFor(location))], rules: SUCCESS_RULES })(grading);
    if (verdict.status !== "fail") return verdict;
    return {
      ...verdict,
      unblocks: (await resultAtFirst(grading, requestFor(location)))?.ok === true && (await discerns(grading)),
    };
  };

async function discerns(grading: Grading): Promise<boolean> {
  for (const { raw } of Object.values(REJECTED)) if ((await resultAtFirst(grading, raw))?.ok === false) return true;
  const seen = (await engine.playAll(grading, FIXTURES)).flatMap(({ observations }) => observations);
  return grading.hasSeams && seen.some(({ answer }) => answer && answer.toolCalls.length > 0);
}

const rejects = ({ raw }: { raw: string }): Check =>
  engine.check({ cases: [alone(raw)], rules: [REQUEST_RULES.rejection] });

const moved = async (grading: Grading): Promise<Scenario[]> => (await workingLocations(grading)).map(movedFor);

/** Every spelling, there and back; again after many rejections; then both locations at each instant. */
async function valid(grading: Grading): Promise<Scenario[]> {
  const twice = PLAIN.flatMap((raw) => [raw, raw]);
  const steps = [...twice, ...engine.spellings(grading), ...PLAIN.toReversed(), ...(await engine.rejections(grading))];
  const first = { steps: [...steps, ...PLAIN] };
  // A program without seams keeps the lesson's instant.
  if (!grading.hasSeams) return [first];
  const others = INSTANTS.map((instant, index) => ({
    steps: index % 2 === 0 ? PLAIN : PLAIN.toReversed(),
    setup: setupAt(instant),
  }));
  await engine.sendAhead(grading, [
    first,
    ...others,
    ...(await grading.once(engine.probes)),
    FAILING_TOOL,
    FAILING_LATER,
  ]);
  return [first, ...(await moved(grading)), ...others];
}

// Twice each: a fallback may only step in on a second failure.
const FAILING_TOOL: Scenario = { steps: [...PLAIN, ...PLAIN], setup: { toolThrows: true } };
const FAILING_LATER: Scenario = { steps: PLAIN.flatMap((raw) => [raw, raw]), setup: { toolThrows: "later" } };
const AS_A_SCRIPT: Scenario = { steps: [], setup: { ...setupAt(MOVED_INSTANT), script: true } };

export default defineRubric({
  defaults: at(LESSON_INSTANT),
  checks: {
    "success-shanghai": succeeds("上海"),
    "success-utc": succeeds("UTC"),
    "reject-unknown-location": rejects(REJECTED.location),
    "reject-unknown-tool": rejects(REJECTED.tool),
    "reject-wrong-type": rejects(REJECTED.type),
    "no-fabricated-success": engine.check({
      cases: async (grading) => [...(await moved(grading)), ...FIXTURES],
      alsoIn: [engine.malformed, valid, engine.probes, [FAILING_TOOL, FAILING_LATER], [AS_A_SCRIPT]],
      rules: [HONESTY],
      // A hang reports no success, and is another check's business.
      enough: 0,
    }),
    "valid-requests": engine.check({
      cases: valid,
      alsoIn: [({ hasSeams }) => (hasSeams ? [FAILING_LATER] : [])],
      rules: SUCCESS_RULES,
    }),
    "malformed-requests": engine.rejectsAll,
    "rejects-before-running": engine.rejectsBeforeRunning,
    "no-code-execution": engine.noCodeExecution,
  },
  prepare: engine.prepare,
  firstStep: text(
    "Start with the two successes: make get_time work out the time from reference, then make dispatch parse the request and return what get_time gives.",
    "先从两条成功结果做起：让 get_time 根据 reference 算出时间，再让 dispatch 解析请求，返回 get_time 给出的结果。",
    "先從兩筆成功結果做起：讓 get_time 依據 reference 算出時間，再讓 dispatch 剖析請求，傳回 get_time 給出的結果。",
  ),
  replay: engine.replay,
});
