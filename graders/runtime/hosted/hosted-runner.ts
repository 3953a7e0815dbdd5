import type { Json } from "../../base/json.ts";
import type { SourceLocation } from "../../schemas/report.generated.ts";
import type { Incident } from "../observations.ts";
import type { Answer, Ending, Loaded, LoadOptions, Outcome, Program, Resend, Round, Runner } from "../program.ts";
import type { RunSettings } from "../settings.ts";
import type { Entry } from "../submission/entry.ts";
import type { Submission } from "../submission/submission.ts";
import { type Contract, HostKeeper } from "./host-keeper.ts";
import { proveHost } from "./known-good.ts";
import { neverLoaded, toLoaded } from "./loaded.ts";
import type { CallRequest, Frame, LoadedFrame, LoadRequest } from "./protocol.ts";
import type { Lack } from "./runtime.ts";

const NOT_SENT: Answer = { outcome: { kind: "not-sent" }, toolCalls: [], backgroundCalls: [], marked: false };

/** A notebook goes on past a statement that never ends, so it may have several. */
const MOST_STALLS = 4;

/** Top-level statements that never end. */
interface Stall {
  readonly places: readonly string[];
  readonly ending: Ending;
}

/** Loads and calls a submission in its language's host. A hang or a crash costs only the call that it came on. */
export class HostedRunner implements Runner {
  /** Throws unless a program that is known to be good loads as this one last did. */
  readonly proveHost: () => Promise<void>;
  readonly #keeper: HostKeeper;
  readonly #mainName: string;
  /** By kind of load. */
  readonly #stalls = new Map<string, Stall>();
  #plan: Json | undefined;
  #first: LoadOptions | undefined;
  #current: LoadOptions = {};

  constructor(submission: Submission, entry: Entry, contract: Contract, settings: RunSettings) {
    this.#keeper = new HostKeeper(submission, entry, contract, settings);
    this.proveHost = () =>
      proveHost(entry, contract, settings, {
        request: this.#loadRequest(this.#current, undefined),
        services: this.#current.services,
      });
    this.#keeper.excuseTheHost = this.proveHost;
    this.#mainName = contract.names[0]?.name ?? "";
  }

  async load(given: LoadOptions): Promise<Program> {
    const options = { ...given };
    this.#first ??= options;
    this.#makeCurrent(options);
    const loaded = await this.#load(options);
    let isFresh = true;
    const each = (name: string, driver: boolean, calls: CallRequest["calls"], resend?: Resend): Promise<Answer[]> => {
      if (this.#current !== options) throw new Error("a program was called after a later load had ended it");
      const hurried = isFresh && !driver && this.#mayHurry(options);
      isFresh = false;
      return this.#callEach(loaded, { op: "call", name, driver, calls, hurried }, resend);
    };
    return {
      loaded,
      call: async (name, ...args) => (await each(name, false, [args]))[0] ?? NOT_SENT,
      callEach: (name, calls, resend) => each(name, false, calls, resend),
      drive: async (name, ...args) => (await each(name, true, [args]))[0] ?? NOT_SENT,
      driveEach: (name, calls) => each(name, true, calls),
      files: () => this.#keeper.files,
    };
  }

  /** The answers to all rounds, from one exchange. Undefined where they must be run one by one instead. */
  async tryRounds(rounds: readonly Round[]): Promise<Answer[][] | undefined> {
    if (rounds.length === 0 || !rounds.every(({ options }) => this.#mayHurry(options))) return undefined;
    const keeper = this.#keeper;
    const requests = rounds.flatMap(({ options, name, calls }) => [
      this.#loadRequest(options, this.#stallOf(options)),
      { op: "call", name, driver: false, calls, hurried: true } as const,
    ]);
    const answers: Answer[][] = [];
    let awaited = rounds.reduce((sum, { calls }) => sum + 1 + calls.length, 0);
    let allLoaded = true;
    let whileLoading: Incident[] = [];
    this.#makeCurrent({});
    keeper.takeSeen();
    keeper.takeIncidents();
    const result = await keeper.exchange({ op: "series", requests, hurried: true }, (frame) => {
      const outcome = outcomeOf(frame);
      if (outcome) answers.at(-1)?.push(this.#answer(outcome, whileLoading));
      else if (frame.type === "loaded") {
        allLoaded &&= toLoaded(frame, this.#mainName, frame.ending).ok;
        whileLoading = keeper.takeIncidents();
        answers.push([]);
      } else return undefined;
      return --awaited === 0 ? "done" : "progress";
    });
    return result === "done" && allLoaded ? answers : undefined;
  }

  /** All that the program has met so far. */
  get incidents(): Incident[] {
    return [...this.#keeper.incidents.values()];
  }

  /** Whether the run has used up its time or its share of the grader's memory. */
  get isCutOff(): boolean {
    return this.#keeper.isCutOff;
  }

  get lack(): Lack | undefined {
    return this.#keeper.lack;
  }

  close(): Promise<void> {
    return this.#keeper.close();
  }

  /** Ends the program loaded before, and its services with it. */
  #makeCurrent(options: LoadOptions): void {
    this.#current = options;
    this.#keeper.services = options.services;
  }

  /** Hurrying hides where a hang came, so it is only for work that can be done again from a fresh load. */
  #mayHurry({ services, world, serve }: LoadOptions): boolean {
    return this.#plan !== undefined && !this.#keeper.hasLostOne && (services ?? world ?? serve) === undefined;
  }

  /** A statement that stalls only because a tool throws, or the clock has moved, must still run in other loads. */
  #kindOf({ stubs = {}, instants }: LoadOptions = {}): string {
    return JSON.stringify([Object.keys(stubs), JSON.stringify(instants) === JSON.stringify(this.#first?.instants)]);
  }

  #stallOf(options: LoadOptions): Stall | undefined {
    return this.#stalls.get(this.#kindOf(options)) ?? this.#stalls.get(this.#kindOf(this.#first));
  }

  #loadRequest(options: LoadOptions, stall: Stall | undefined): LoadRequest {
    const { instants = {}, stubs = {}, marker, world, script = false, trace = false, realTime = false } = options;
    const how = { stopBefore: stall?.places ?? [], plan: this.#plan, hurried: this.#mayHurry(options) };
    return { op: "load", instants, stubs, marker, world, serve: options.serve, script, trace, realTime, ...how };
  }

  async #load(options: LoadOptions): Promise<Loaded> {
    const stall = this.#stallOf(options);
    const request = this.#loadRequest(options, stall);
    let frame: LoadedFrame | undefined;
    let place: string | undefined;
    this.#keeper.takeSeen();
    this.#keeper.takeIncidents();
    const isReused = this.#keeper.isRunning;
    const result = await this.#keeper.exchange(request, (each) => {
      if (each.type === "step") place = each.place;
      if (each.type === "loaded") frame = each;
      return frame ? "done" : each.type === "step" ? "progress" : undefined;
    });
    if (!frame) {
      // A host gives up its life where it can't end what the load before left running.
      if (request.hurried || (isReused && place === undefined)) return this.#load(options);
      const ending = { kind: result === "crashed" ? "crashed" : "stalled", at: locationOf(place) } as const;
      const known = request.stopBefore;
      if (place === undefined || known.includes(place) || known.length === MOST_STALLS) return neverLoaded(ending);
      this.#stalls.set(this.#kindOf(options), { places: [...known, place], ending });
      return this.#load(options);
    }
    const isFirst = this.#plan === undefined;
    this.#plan ??= frame.plan ?? {};
    if (isFirst && frame.reload) return this.#load(options);
    const cutShort =
      frame.ending.kind === "stalled" ? (stall?.ending ?? { ...frame.ending, at: locationOf(place) }) : undefined;
    const loaded = toLoaded(frame, this.#mainName, cutShort ?? frame.ending);
    // A server is reached through its standard streams, so it needs none of the names.
    const ok = options.serve ? loaded.ending.kind !== "threw" : loaded.ok;
    return { ...loaded, ok, incidents: this.#keeper.takeIncidents() };
  }

  #answer(outcome: Outcome, whileLoading: readonly Incident[] = []): Answer {
    const { toolCalls, backgroundCalls, marked } = this.#keeper.takeSeen();
    const met = whileLoading.concat(this.#keeper.takeIncidents());
    return { outcome, toolCalls, backgroundCalls, marked, incidents: met.length > 0 ? met : undefined };
  }

  async #callEach(first: Loaded, request: CallRequest, resend: Resend = () => false): Promise<Answer[]> {
    const keeper = this.#keeper;
    const answers = request.calls.map(() => NOT_SENT);
    const lost: number[] = [];
    let waiting = request.calls.map((_, index) => index);
    while (waiting.length > 0) {
      const loaded = keeper.isRunning || !first.ok ? first : await this.#load(this.#current);
      let answered = 0;
      const answer = (outcome: Outcome): void => {
        answers[waiting[answered++] ?? 0] = this.#answer(outcome, loaded.incidents);
      };
      if (!loaded.ok) {
        answer({ kind: "not-loaded", ending: loaded.ending });
        break;
      }
      const calls = waiting.map((index) => request.calls[index] ?? []);
      const result = await keeper.exchange({ ...request, calls }, (frame) => {
        const outcome = outcomeOf(frame);
        if (outcome) answer(outcome);
        return answered === calls.length ? "done" : outcome && "progress";
      });
      if (result === "done") break;
      if (request.hurried) return this.#callEach(first, { ...request, hurried: false }, resend);
      if (result === "timed-out") keeper.patience.noteHang();
      lost.push(waiting[answered] ?? 0);
      answer({ kind: result });
      waiting = waiting.slice(answered).filter((index) => resend(index, lost));
    }
    return answers;
  }
}

function outcomeOf(frame: Frame): Outcome | undefined {
  switch (frame.type) {
    case "returned":
      return {
        kind: "returned",
        value: frame.value ?? null,
        at: frame.at,
        fieldsAt: frame.fieldsAt,
        caught: frame.caught,
        unreachable: frame.unreachable,
      };
    case "threw":
      return { kind: "threw", error: frame.error };
    case "exited":
      return { kind: "exited", at: frame.at };
    case "unsettled":
      return { kind: "unsettled" };
    default:
      return undefined;
  }
}

/** A step's place is `file:line:column`. */
function locationOf(place: string | undefined): SourceLocation | undefined {
  const [, file, line] = /^(.*):([1-9]\d*):\d+$/.exec(place ?? "") ?? [];
  return file === undefined ? undefined : { file, line: Number(line) };
}
