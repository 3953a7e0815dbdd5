// Sending requests and shrinking a failure by hand, as lessons did before the engine.
import { type Answer, isLost, type LoadOptions, type Resend } from "../../runtime/program.ts";
import type { Grading, Scenario } from "../check.ts";
import type { Exercise, Flaw } from "../engine/exercise.ts";
import { Player } from "../engine/player.ts";
import { failureIn, smallest } from "../engine/smallest.ts";
import { DISPATCH } from "../requests/request-engine.ts";

export interface Exchange {
  readonly raw: string;
  readonly answer: Answer;
}

/** Requests to one fresh load, with their answers. */
export interface Conversation {
  readonly options: LoadOptions;
  readonly exchanges: readonly Exchange[];
}

export async function converse(
  grading: Grading,
  requests: readonly string[],
  options: LoadOptions = {},
  resend?: Resend,
): Promise<Conversation> {
  const program = await grading.load(options);
  const answers = await program.callEach(
    DISPATCH,
    requests.map((raw) => [raw]),
    resend,
  );
  return conversationOf({ requests, options }, answers);
}

export interface Script {
  readonly requests: readonly string[];
  readonly options: LoadOptions;
}

/** A conversation for each script, up to the first in which the program hangs, crashes or doesn't load. */
export async function converseEach(grading: Grading, scripts: readonly Script[]): Promise<Conversation[]> {
  const rounds = scripts.map(({ requests, options }) => ({
    options,
    name: DISPATCH,
    calls: requests.map((raw) => [raw]),
  }));
  return (await grading.runRounds(rounds)).map((answers, index) => conversationOf(scripts[index] as Script, answers));
}

function conversationOf({ requests, options }: Script, answers: readonly Answer[]): Conversation {
  return { options, exchanges: answers.map((answer, index) => ({ raw: requests[index] ?? "", answer })) };
}

export function wasSent({ answer }: Exchange): boolean {
  return answer.outcome.kind !== "not-sent";
}

export interface Shrinkable {
  readonly raw: string;
  shrinks(): Iterable<Shrinkable>;
}

/** The steps that show a failure, and the answer to the last. */
export interface Witness {
  readonly steps: readonly string[];
  readonly answer: Answer;
}

/**
 * The least that shows a failure again on a fresh load: the request alone and shrunk, or else with the fewest of the
 * requests before it. `fails` judges the last of the exchanges that it is given.
 */
export async function smallestWitness(
  grading: Grading,
  { options, exchanges }: Conversation,
  index: number,
  fails: (last: Exchange, all: readonly Exchange[]) => boolean,
  request?: Shrinkable,
): Promise<Witness> {
  const flaw: Flaw = { mistake: "fails", problem: "" };
  const observed = (all: readonly Exchange[], isFailing: boolean) =>
    all.map(({ answer }, at) => ({ answer, expected: "", flaws: isFailing && at === all.length - 1 ? [flaw] : [] }));
  const known = new Map(request ? [[request.raw, request]] : []);
  const exercise: Exercise<Scenario> = {
    async play(each, { steps }) {
      const again = (await converse(each, steps, options)).exchanges;
      return observed(again, !again.some(({ answer }) => isLost(answer)) && fails(again.at(-1) as Exchange, again));
    },
    *simpler({ steps: [only = "", ...more] }) {
      for (const simpler of (more.length === 0 && known.get(only)?.shrinks()) || []) {
        known.set(simpler.raw, simpler);
        yield { steps: [simpler.raw] };
      }
    },
    allows: ({ steps }) => steps.every(grading.carries),
    atHang: ({ steps }) => ({ steps: steps.slice(-1) }),
  };
  const sent = exchanges.slice(0, index + 1);
  const found = failureIn(
    { played: { steps: sent.map(({ raw }) => raw) }, observations: observed(sent, true) },
    Boolean,
  );
  if (!found) throw new Error(`there is no exchange ${index}`);
  const { failing, observation } = await smallest<Scenario>(found, exercise, new Player(exercise, grading), grading);
  return { steps: failing.steps, answer: observation.answer as Answer };
}
