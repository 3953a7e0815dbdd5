// The one algorithm behind every check of more than one request: play, judge, shrink, stop at a hang, replay.
import { joinSentences, type Text, text } from "../../base/text.ts";
import { blocked, type Check, type Finding, type Grading, type Replay, type Scenario, verdict } from "../check.ts";
import { asText, inOwnLanguage } from "../words.ts";
import type { Cases, Exercise, Flaw, Notation, Played, Search, Steps } from "./exercise.ts";
import { isHang, Player } from "./player.ts";
import { type Failure, failureIn, smallest } from "./smallest.ts";

export interface Engine<Case> {
  /** A check that fails on the first case with a flaw of its own, and shows the least of that case. */
  check(search: Search<Case>): Check;
  /** For the rubric. */
  replay(grading: Grading, scenario: Scenario): Promise<Replay>;
  /** What one case shows, for choosing other cases by it. */
  play(grading: Grading, played: Case): Promise<Played<Case>>;
  /** The same for a list, up to the first hang. */
  playAll(grading: Grading, cases: Cases<Case>): Promise<Played<Case>[]>;
}

const UNANSWERED: Finding = {
  mistake: "sequence-unanswered",
  problem: text(
    "A step on the way got no answer, so this can't be judged. Mend the hang or the crash first.",
    "途中有一步没有得到回应，这一项无法判断。请先解决卡住或崩溃的问题。",
    "途中有一步沒有得到回應，這一項無法判斷。請先解決卡住或當掉的問題。",
  ),
};

const SIMPLER_FIRST = text(
  "This can't be judged until something simpler works.",
  "要先改好一个更基本的问题，才能评这一项。",
  "要先修好一個更基本的問題，才能評這一項。",
);

export function createEngine(exercise: Exercise<Scenario> & Partial<Notation<Scenario>>): Engine<Scenario>;
export function createEngine<Case extends Steps>(exercise: Exercise<Case> & Notation<Case>): Engine<Case>;
export function createEngine<Case extends Steps>(exercise: Exercise<Case> & Partial<Notation<Case>>): Engine<Case> {
  const newPlayer = async (grading: Grading): Promise<Player<Case>> => new Player(exercise, grading);

  const setupTextOf = (shown: Case, grading: Grading, flaw?: Flaw): Text | undefined =>
    asText(exercise.setupText?.(shown, grading, flaw));

  async function findingOf({ failing, observation, flaw: seen }: Failure<Case>, grading: Grading): Promise<Finding> {
    const flaw = (await exercise.explain?.(seen, failing, grading)) ?? seen;
    const { steps, setup } = exercise.write?.(failing, grading) ?? (failing as Steps as Scenario);
    const example = {
      steps,
      setup: setup && Object.keys(setup).length > 0 ? setup : undefined,
      setupText: setupTextOf(failing, grading, flaw),
      answer: observation.answer,
      expected: asText(flaw.expected ?? observation.expected),
      actual: asText(flaw.actual ?? observation.actual),
      transcript: observation.transcript,
    };
    return { ...findingIn(flaw, grading), location: flaw.location, field: flaw.field, example };
  }

  const check =
    ({ cases, rules = [], alsoIn = [], resumes, enough = 1 }: Search<Case>): Check =>
    async (grading) => {
      const player = await grading.once(newPlayer);
      const isOwn = ({ rule }: Flaw): boolean => rule !== undefined && rules.includes(rule);
      const counts = (flaw: Flaw): boolean => flaw.rule === undefined || isOwn(flaw);
      const plays: Played<Case>[] = [];
      const observations = () =>
        ([] as Failure<Case>["observation"][]).concat(...plays.map((each) => each.observations));
      const calls = (): number => observations().filter((each) => each.answer && wasSent(each)).length;

      const fail = async (found: Failure<Case>, within: Played<Case>) => {
        const finding = await findingOf(await smallest(found, exercise, player, grading), grading);
        const unblocks = !plays[0] || !failureIn(plays[0], (flaw) => counts(flaw) && !flaw.isSlip);
        const alsoOn = finding.example?.steps.length === 1 ? stepsWith(found.flaw, within) : undefined;
        return { status: "fail", cases: calls(), finding: { ...finding, alsoOn }, unblocks } as const;
      };

      for await (const play of player.each(cases, resumes)) {
        plays.push(play);
        const found = failureIn(play, counts);
        if (found) return fail(found, play);
      }
      for (const others of alsoIn) {
        for await (const play of player.each(others)) {
          const found = failureIn(play, isOwn);
          if (found) return fail(found, play);
        }
      }
      const planned = (await player.list(cases)).reduce((sum, { steps }) => sum + steps.length, 0);
      const judged = observations().filter((each) => wasSent(each) && !isHang(each));
      if (judged.length >= enough * planned) return verdict(calls());
      const obstacle = judged.flatMap(({ flaws }) => flaws).find(({ isFatal }) => isFatal);
      const words = obstacle && findingIn(obstacle, grading);
      return blocked(words ? { ...words, problem: joinSentences(SIMPLER_FIRST, words.problem) } : UNANSWERED);
    };

  async function replay(grading: Grading, scenario: Scenario): Promise<Replay> {
    const whole =
      exercise.read?.(scenario, grading) ?? ({ steps: scenario.steps, setup: scenario.setup } as Steps as Case);
    const { observations } = await (await grading.once(newPlayer)).trace(whole);
    const index = observations.findLastIndex(wasSent);
    const observation = observations[index];
    if (!observation) throw new Error("playing the scenario gave no observation");
    const [flaw] = observation.flaws;
    const failing = { ...whole, steps: whole.steps.slice(0, index + 1) };
    return {
      answers: observations.slice(whole.steps.length - scenario.steps.length).map(({ answer }) => answer),
      expected: asText(observation.expected),
      setupText: setupTextOf(whole, grading, flaw),
      transcript: observation.transcript,
      finding: flaw && (await findingOf({ failing, observation, flaw }, grading)),
    };
  }

  return {
    check,
    replay,
    play: async (grading, played) => (await grading.once(newPlayer)).play(played),
    async playAll(grading, cases) {
      const plays: Played<Case>[] = [];
      for await (const play of (await grading.once(newPlayer)).each(cases)) plays.push(play);
      return plays;
    },
  };
}

function wasSent({ answer }: Pick<Played<Steps>["observations"][number], "answer">): boolean {
  return answer?.outcome.kind !== "not-sent";
}

export function findingIn({ mistake, problem, hint }: Flaw, grading: Grading): Finding {
  return { mistake, problem: asText(problem), hint: asText(inOwnLanguage(grading, hint)) };
}

/** The other requests of a batch that go wrong in the same way. */
function stepsWith(shown: Flaw, { played, observations }: Played<Steps>): string[] {
  const isAlike = ({ mistake, family = mistake }: Flaw): boolean => family === (shown.family ?? shown.mistake);
  return played.steps.filter(
    (step, index): step is string => typeof step === "string" && observations[index]?.flaws.some(isAlike) === true,
  );
}
