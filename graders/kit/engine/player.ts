import { isLost, type LoadOptions, type Program } from "../../runtime/program.ts";
import type { Grading } from "../check.ts";
import type { Cases, Exercise, Flaw, Observation, Played, Steps } from "./exercise.ts";

/** Where steps are independent, a hang says little about the next one. Still, each costs a time limit. */
const HANGS_WHEN_RESUMING = 3;

type Seen = Played<Steps>["observations"][number];

const isCostly = (flaw: Flaw): boolean => flaw.isCostly === true;

export const isHang = ({ answer, flaws }: Seen): boolean =>
  (answer !== undefined && isLost(answer)) || flaws.some(isCostly);

export const hasHung = ({ observations }: Played<Steps>): boolean => observations.some(isHang);

const isFatal = ({ flaws }: Seen): boolean => flaws.length > 0 && flaws.some((flaw) => flaw.isFatal);

/** Several checks ask for the same case of a thousand steps. */
const keys = new WeakMap<Steps, string>();

export function keyOf(played: Steps): string {
  const key = keys.get(played) ?? JSON.stringify(played);
  keys.set(played, key);
  return key;
}

/** Plays one exercise's cases for one submission, each once. */
export class Player<Case extends Steps> {
  readonly #exercise: Exercise<Case>;
  readonly #grading: Grading;
  readonly #memory = new Map<string, Played<Case>>();

  constructor(exercise: Exercise<Case>, grading: Grading) {
    this.#exercise = exercise;
    this.#grading = grading;
  }

  async list(cases: Cases<Case>): Promise<readonly Case[]> {
    return typeof cases === "function" ? this.#grading.once(cases as (grading: Grading) => Promise<Case[]>) : cases;
  }

  async play(played: Case, shared?: SharedLoad): Promise<Played<Case>> {
    const key = keyOf(played);
    let result = this.#memory.get(key);
    if (result) return result;
    const isFresh = !shared?.isInUse;
    result = await this.#take(played, shared?.load ?? this.#grading.load);
    if (shared && result.observations.some((each) => each.flaws.length > 0 || isHang(each))) {
      shared.end();
      // It must show on a fresh load, as it will when it is replayed.
      if (!isFresh && !hasHung(result)) result = await this.#take(played, this.#grading.load);
    }
    this.#memory.set(key, result);
    return result;
  }

  /** The cases in turn. A hang is paid for once a list, not once a case. Nothing else may load meanwhile. */
  async *each(cases: Cases<Case>, resumes = false): AsyncIterable<Played<Case>> {
    const waiting = [...(await this.list(cases))];
    const shared = this.#exercise.sharesLoad ? new SharedLoad(this.#grading) : undefined;
    let hangsLeft = resumes ? HANGS_WHEN_RESUMING : 1;
    for (let next = waiting.shift(); next && hangsLeft > 0; next = waiting.shift()) {
      const result = await this.play(next, shared);
      yield result;
      if (hasHung(result)) hangsLeft--;
      const rest = next.steps.slice(Math.max(result.observations.length, 1));
      if (resumes && rest.length > 0) waiting.unshift({ ...next, steps: rest });
    }
  }

  /** With the lines that made each answer. */
  trace(played: Case): Promise<Played<Case>> {
    return this.#take(played, (options) => this.#grading.load({ ...options, trace: true }));
  }

  async #take(played: Case, load: Grading["load"]): Promise<Played<Case>> {
    const isPlain = load === this.#grading.load;
    const grading = isPlain ? this.#grading : { ...this.#grading, load, tryRounds: async () => undefined };
    const playing = this.#exercise.play(grading, played);
    const observations: Seen[] = [];
    const note = (observation: Observation): Seen => {
      const isSent = observation.answer?.outcome.kind !== "not-sent";
      const seen = { ...observation, flaws: isSent ? (observation.flaws.filter(Boolean) as Flaw[]) : [] };
      observations.push(seen);
      return seen;
    };
    if (Symbol.asyncIterator in playing) {
      for await (const observation of playing) {
        const seen = note(observation);
        if (isHang(seen) || isFatal(seen)) break;
      }
    } else {
      for (const observation of await playing) if (isFatal(note(observation))) break;
    }
    return { played, observations };
  }
}

class SharedLoad {
  readonly #grading: Grading;
  #current: { readonly key: string; readonly program: Program } | undefined;

  constructor(grading: Grading) {
    this.#grading = grading;
  }

  get isInUse(): boolean {
    return this.#current !== undefined;
  }

  readonly load = async (options: LoadOptions = {}): Promise<Program> => {
    const key = JSON.stringify(options);
    // Services are closures of one case.
    if (this.#current?.key !== key || options.services)
      this.#current = { key, program: await this.#grading.load(options) };
    return this.#current.program;
  };

  end(): void {
    this.#current = undefined;
  }
}
