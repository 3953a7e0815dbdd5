import type { Json } from "../base/json.ts";
import type { Loss } from "../runtime/hosted/host-process.ts";
import { neverLoaded } from "../runtime/hosted/loaded.ts";
import { Patience, type TimeLimits } from "../runtime/patience.ts";
import { Allowance, withLargeFieldsCut } from "../runtime/process/allowance.ts";
import {
  type Answer,
  type Loaded,
  type LoadOptions,
  type Outcome,
  type Program,
  type Resend,
  type Runner,
  TALK,
} from "../runtime/program.ts";
import type { RunSettings } from "../runtime/settings.ts";
import type { Installation, Setback } from "./installation.ts";
import { NoSeam, type Seam } from "./no-seam.ts";
import { answerOf, type Protocol, type Talk } from "./talk.ts";
import type { Watched } from "./watched.ts";

/** The lesson's side of a run. */
export interface ExternalContract {
  /** The one function that the program stands for. */
  readonly mainName: string;
  readonly limits: TimeLimits;
  /** The lesson's own, which the program is taken to keep. */
  readonly instants: LoadOptions["instants"];
  carries(raw: string): boolean;
}

const NOT_SENT = answerOf({ kind: "not-sent" });

/** Runs a program that is only spoken to. A fresh load is a new process, and whatever takes a seam throws `NoSeam`. */
export class ExternalRunner<T extends Talk> implements Runner {
  /** Why the last start failed. */
  setback: Setback | undefined;
  readonly #installation: Installation;
  readonly #protocol: Protocol<T>;
  readonly #contract: ExternalContract;
  readonly #settings: RunSettings;
  readonly #patience: Patience;
  readonly #allowance = new Allowance();
  #running: { readonly watched: Watched; readonly talk: T; isUsed: boolean } | undefined;
  #current: Program | undefined;

  constructor(installation: Installation, protocol: Protocol<T>, contract: ExternalContract, settings: RunSettings) {
    this.#installation = installation;
    this.#protocol = protocol;
    this.#contract = contract;
    this.#settings = settings;
    this.#patience = new Patience(contract.limits, settings.timeScale ?? 1, settings.deadline);
  }

  /** Whether the run has used up its time or its share of the grader's memory. */
  get isCutOff(): boolean {
    return this.#patience.isSpent || this.#allowance.isSpent;
  }

  async load(options: LoadOptions): Promise<Program> {
    const seam = seamFor(options, this.#contract);
    if (seam) throw new NoSeam(seam);
    const callEach: Program["callEach"] = async (name, calls, resend) => {
      if (this.#current !== program) throw new Error("a program was called after a later load had ended it");
      return this.#callEach(
        calls.map((args) => this.#requestIn(name, args)),
        resend,
      );
    };
    const program: Program = {
      loaded: await this.#start(),
      callEach,
      call: async (name, ...args) => (await callEach(name, [args]))[0] ?? NOT_SENT,
      driveEach: () => Promise.reject(new NoSeam("inside")),
      drive: async (name, said, ...tools) => {
        if (name !== TALK) throw new NoSeam("inside");
        const result = await this.#exchange(this.#patience.secondsFor(tools), (talk) => talk.ask(String(said)));
        return answerOf(typeof result === "string" ? { kind: result } : this.#kept(result));
      },
    };
    this.#current = program;
    return program;
  }

  /** Asks a fresh process something that only its protocol knows of. It counts as a load. */
  async inquire<R>(ask: (talk: T) => Promise<R>): Promise<R | Loss> {
    await this.load({});
    return this.#exchange(this.#patience.loadSeconds, ask);
  }

  async close(): Promise<void> {
    const running = this.#running;
    this.#running = undefined;
    await running?.watched.process.kill();
  }

  #requestIn(name: string, [raw, ...others]: readonly Json[]): string {
    if (name !== this.#contract.mainName || typeof raw !== "string" || others.length > 0) throw new NoSeam("inside");
    if (!this.#contract.carries(raw)) throw new NoSeam("request");
    return raw;
  }

  async #start(): Promise<Loaded> {
    const ready = { ...neverLoaded({ kind: "finished" }), ok: true };
    if (this.#running?.isUsed === false) return ready;
    await this.close();
    if (this.isCutOff) return neverLoaded({ kind: "stalled" });
    const watched = await this.#installation.start();
    const running = { watched, talk: this.#protocol(watched.process), isUsed: false };
    this.#running = running;
    const greeting = await this.#exchange(this.#patience.loadSeconds, (talk) => talk.greet());
    running.isUsed = false;
    if (typeof greeting === "object" && greeting.refusal === undefined) return ready;
    await this.close();
    const [ending, refusal] = typeof greeting === "object" ? ["crashed" as const, `${greeting.refusal}\n`] : [greeting];
    this.setback = this.#installation.setback("start", ending, watched.process, refusal);
    return neverLoaded({ kind: ending === "crashed" ? ending : "stalled" });
  }

  async #exchange<R>(seconds: number, ask: (talk: T) => Promise<R>): Promise<R | Loss> {
    const running = this.#running;
    if (!running) return "crashed";
    this.#settings.signal?.throwIfAborted();
    running.isUsed = true;
    const isSpent = (): boolean => this.isCutOff;
    const result = isSpent() ? "timed-out" : await running.watched.within(seconds, ask(running.talk), isSpent);
    if (result === "timed-out") this.#settings.onTimeOut?.();
    if (result === "timed-out" || result === "crashed") await this.close();
    return result;
  }

  #kept(outcome: Outcome): Outcome {
    if (outcome.kind !== "returned") return outcome;
    return {
      ...outcome,
      value: this.#allowance.admit(outcome.value, JSON.stringify(outcome.value), withLargeFieldsCut),
    };
  }

  async #callEach(requests: readonly string[], resend: Resend = () => false): Promise<Answer[]> {
    const answers = requests.map(() => NOT_SENT);
    const lost: number[] = [];
    let waiting = [...requests.entries()];
    for (let next = waiting.shift(); next; next = waiting.shift()) {
      const [index, raw] = next;
      const loaded = this.#running ? undefined : await this.#start();
      if (loaded?.ok === false) return answers.with(index, answerOf({ kind: "not-loaded", ending: loaded.ending }));
      const result = await this.#exchange(this.#patience.secondsFor(raw), (talk) => talk.ask(raw));
      answers[index] = answerOf(typeof result === "string" ? { kind: result } : this.#kept(result));
      if (typeof result !== "string") continue;
      if (result === "timed-out") this.#patience.noteHang();
      lost.push(index);
      waiting = waiting.filter(([each]) => resend(each, lost));
    }
    return answers;
  }
}

function seamFor(
  { instants = {}, stubs = {}, marker, script, world, services }: LoadOptions,
  own: ExternalContract,
): Seam | undefined {
  if (Object.entries(instants).some(([name, value]) => value !== own.instants?.[name])) return "instant";
  if (Object.keys(stubs).length > 0) return "tool";
  if (marker !== undefined) return "marker";
  if (script) return "script";
  return world === undefined && services === undefined ? undefined : "inside";
}
