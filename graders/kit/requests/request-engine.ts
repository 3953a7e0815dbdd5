// The engine for a lesson with a `dispatch(raw)`: each case is one batch of requests to a fresh load.
import { listClauses } from "../../base/text.ts";
import type { Answer, Resend, Round } from "../../runtime/program.ts";
import type { Check, Grading, Scenario } from "../check.ts";
import { createEngine, type Engine } from "../engine/engine.ts";
import type { Cases, Flaw, Observation } from "../engine/exercise.ts";
import { keyOf } from "../engine/player.ts";
import { NO_REASON } from "../rejection.ts";
import { resultOf } from "../results.ts";
import { type Reading, readResult, withValue } from "../slips.ts";
import { asText } from "../words.ts";
import { Catalogue, type KnownRequest } from "./catalogue.ts";
import { codeFlaw, markerIn, markerPlanted, probeCases, unknownCall, withLineOfCode } from "./code-probes.ts";
import { type Judgement, REQUEST_RULES, type RequestContract } from "./contract.ts";
import { judgeInvalid, NOT_JUDGED, sendingOrder } from "./malformed.ts";

/** The name that a lesson's dispatcher goes by. */
export const DISPATCH = "dispatch";

const LOSSES_PER_GATE = 2;
const REJECTIONS_IN_A_ROW = 100;

export interface RequestEngine extends Engine<Scenario> {
  /** Every spelling of a valid request that the program's protocol can carry. */
  spellings(grading: Grading): string[];
  /** A hundred requests that this program does reject, to send before a valid one. */
  rejections(grading: Grading): Promise<string[]>;
  /** Whether the plainest success has a slip in its form. The check that sends it has then paid for that. */
  hasFormSlip(grading: Grading): Promise<boolean>;
  /** Sends many short cases in one exchange. Playing them then only judges the answers. */
  sendAhead(grading: Grading, cases: readonly Scenario[]): Promise<void>;
  readonly malformed: Cases<Scenario>;
  readonly probes: (grading: Grading) => Promise<Scenario[]>;
  /** Every generated invalid request is rejected. */
  readonly rejectsAll: Check;
  /** No tool is entered for one. */
  readonly rejectsBeforeRunning: Check;
  /** No request is evaluated, and no name selects a function other than a tool. */
  readonly noCodeExecution: Check;
  /** For the rubric. */
  prepare(): void;
}

export function createRequestEngine(contract: RequestContract): RequestEngine {
  const catalogue = new Catalogue(contract.space);
  const { rejection, rejectionForm, reasonName, successForm, checkFirst, noCode } = REQUEST_RULES;

  const read = (answer: Answer, grading: Grading): Reading =>
    readResult(answer, typeof contract.fields === "function" ? contract.fields(grading) : contract.fields);

  const roundOf = ({ steps, setup = {} }: Scenario, grading: Grading): Round => {
    const marker = markerIn(setup);
    const options = { ...contract.options(setup, grading), ...(marker && { marker }) };
    return { options, name: DISPATCH, calls: steps.map((raw) => [raw]) };
  };
  const answeredAhead = async (): Promise<Map<string, Answer[]>> => new Map();

  async function send(grading: Grading, scenario: Scenario): Promise<Answer[]> {
    const round = roundOf(scenario, grading);
    const ahead = await grading.once(answeredAhead);
    const answers = ahead.get(keyOf(scenario)) ?? (await grading.tryRounds([round]))?.[0];
    // They serve once: to play a case again is to trace it.
    ahead.delete(keyOf(scenario));
    if (answers) return answers;
    const { options, name, calls } = round;
    const program = await grading.load(options);
    return program.callEach(
      name,
      calls,
      resending((index) => catalogue.lookUp(scenario.steps[index] ?? "")),
    );
  }

  const answerToUnknown = async (grading: Grading): Promise<Answer | undefined> => {
    const [answer] = await send(grading, { steps: [unknownCall(await contract.workingRequest(grading))] });
    return answer && read(answer, grading).meant;
  };

  async function play(grading: Grading, scenario: Scenario): Promise<Observation[]> {
    const { steps, setup = {} } = scenario;
    if (steps.length === 0 && contract.observeAlone) return [await contract.observeAlone(setup, grading)];
    const answers = await send(grading, scenario);
    const judge = contract.judge(setup, grading);
    const observations: Observation[] = [];
    // This runs a thousand times before it is compiled, where an iterator, a spread or an `await` costs more than judging.
    for (const given of answers) {
      const raw = steps[observations.length] ?? "";
      const request = catalogue.lookUp(raw);
      const reading = read(given, grading);
      // A reason under another name is a slip. None at all makes it no rejection.
      const answer = reading.inReason === NO_REASON ? withoutReason(reading.meant) : reading.meant;
      const dispatched = { raw, call: request.call, answer, given };
      const judging = given.outcome.kind === "not-sent" ? { flaws: [] } : judge(dispatched);
      const own: Judgement = "flaws" in judging ? judging : await judging;
      const invalid = judgeInvalid(dispatched, request, contract, grading);
      const probed = setup.marker
        ? await codeFlaw(dispatched, request, setup, () => grading.once(answerToUnknown))
        : undefined;
      observations.push({
        answer: given,
        expected: own.expected ?? invalid?.expected ?? NOT_JUDGED,
        actual: own.actual,
        flaws: [probed].concat(own.flaws, invalid?.flaws ?? [], slipsIn(reading, request)),
      });
    }
    return observations;
  }

  const engine = createEngine({
    play,
    explain: async (flaw, shown, grading) =>
      withLineOfCode((await contract.explain?.(flaw, shown, grading)) ?? flaw, grading),
    *simpler({ steps, setup }, grading) {
      if (steps.length !== 1) return;
      for (const raw of catalogue.simplerThan(steps[0] ?? "")) if (grading.carries(raw)) yield { steps: [raw], setup };
    },
    atHang: ({ steps, setup }) => ({ steps: steps.slice(-1), setup }),
    setupText: (shown, grading, flaw) =>
      listClauses(asText(contract.setupText?.(shown, grading, flaw)), markerPlanted(shown.setup)),
  });

  const malformed = async (grading: Grading): Promise<Scenario[]> => {
    const carried = catalogue.malformed.filter(({ raw }) => grading.carries(raw));
    return [{ steps: sendingOrder(carried, await contract.workingRequest(grading)) }];
  };
  const probes = async (grading: Grading): Promise<Scenario[]> =>
    probeCases(await contract.workingRequest(grading), grading);

  async function hasFormSlip(grading: Grading): Promise<boolean> {
    const { observations } = await engine.play(grading, { steps: [await contract.workingRequest(grading)] });
    const answer = observations[0]?.answer;
    const { inForm, inSuccess } = answer ? read(answer, grading) : ({} as Partial<Reading>);
    return (inForm ?? inSuccess) !== undefined;
  }

  return {
    ...engine,
    malformed,
    probes,
    hasFormSlip,
    async sendAhead(grading, cases) {
      const known = await grading.once(answeredAhead);
      const rounds = await grading.tryRounds(cases.map((each) => roundOf(each, grading)));
      for (const [index, answers] of (rounds ?? []).entries()) known.set(keyOf(cases[index] as Scenario), answers);
    },
    prepare: () => void catalogue.lookUp(""),
    spellings: (grading) => catalogue.valid.map(({ raw }) => raw).filter(grading.carries),
    async rejections(grading) {
      const rejected = (await engine.playAll(grading, malformed)).flatMap(({ played, observations }) =>
        played.steps.filter((raw, index) => {
          const answer = observations[index]?.answer;
          return answer && catalogue.lookUp(raw).gate && resultOf(readResult(answer, {}).meant)?.ok === false;
        }),
      );
      const spread = (_: unknown, index: number) =>
        rejected[Math.floor((index * rejected.length) / REJECTIONS_IN_A_ROW)];
      return Array.from({ length: REJECTIONS_IN_A_ROW }, spread).filter((raw) => raw !== undefined);
    },
    async rejectsAll(grading) {
      const rules = [rejection, reasonName, ...((await hasFormSlip(grading)) ? [] : [rejectionForm])];
      return engine.check({ cases: malformed, rules, enough: 0.5 })(grading);
    },
    rejectsBeforeRunning: engine.check({ cases: malformed, rules: [checkFirst], enough: 0.5 }),
    // Code that is evaluated may hang, and one answer is enough to show that the program has met the probes.
    noCodeExecution: engine.check({ cases: probes, rules: [noCode], enough: Number.MIN_VALUE }),
  };

  function slipsIn({ meant, inForm, inSuccess, inReason }: Reading, { call, gate }: KnownRequest): Flaw[] {
    if (!inForm && !inSuccess && !inReason) return [];
    const slips = (rule: string, ...found: (Flaw | undefined)[]): Flaw[] =>
      found.flatMap((slip) => (slip ? { ...slip, rule, isSlip: true } : []));
    const isOk = resultOf(meant)?.ok === true;
    if (call && isOk) return slips(successForm, inForm, inSuccess);
    if (!gate || isOk) return [];
    return [...slips(rejectionForm, inForm), ...slips(reasonName, inReason === NO_REASON ? undefined : inReason)];
  }
}

function withoutReason(answer: Answer): Answer {
  return withValue(answer, { ...resultOf(answer), error: "" });
}

/** A hang is paid for once a kind of request, and twice a gate, not once a request. */
function resending(requestAt: (index: number) => KnownRequest): Resend {
  const kindOf = ({ call, kind }: KnownRequest): string | undefined => call?.name ?? kind?.id;
  return (index, lost) => {
    const request = requestAt(index);
    const alike = lost.map(requestAt).filter(({ gate }) => gate === request.gate);
    return alike.length < LOSSES_PER_GATE && !alike.some((each) => kindOf(each) === kindOf(request));
  };
}
