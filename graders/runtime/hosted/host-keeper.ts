import type { ContractName } from "../../schemas/manifest.generated.ts";
import { inNotebookTerms } from "../notebook/places.ts";
import type { Incident } from "../observations.ts";
import { Patience, type TimeLimits } from "../patience.ts";
import { Allowance, withLargeFieldsCut } from "../process/allowance.ts";
import { defaultRuntime } from "../process/default-runtime.ts";
import type { Answer, LeftFiles, LoadOptions } from "../program.ts";
import type { RunSettings } from "../settings.ts";
import type { Entry } from "../submission/entry.ts";
import type { Submission } from "../submission/submission.ts";
import { HostFailure } from "./host-failure.ts";
import { HostProcess, type Loss, type Progress } from "./host-process.ts";
import type { Frame, ToolCall, WorkRequest } from "./protocol.ts";
import type { Lack, Stage } from "./runtime.ts";

/** The lesson's side of a run. */
export interface Contract {
  readonly names: readonly ContractName[];
  readonly limits: TimeLimits;
  readonly driver?: string;
}

type Files = Pick<Submission, "root" | "files">;
type Runnable = Pick<Entry, "runs" | "language" | "notebook">;

const MAX_TOOL_CALLS = 500;
const MAX_INCIDENTS = 20;
/** A service keeps something of each request, however short. */
const BYTES_OF_AN_ASK = 1024;
/** A hurried request that runs out of time is only sent again, so it needn't be waited for long. */
const HURRIED_SHARE_OF_A_LIMIT = 0.2;
const nothingSeen = () => ({ toolCalls: [] as ToolCall[], backgroundCalls: [] as ToolCall[], marked: false });

/** Keeps a host running for one submission, and starts another whenever the program takes one down. */
export class HostKeeper {
  readonly patience: Patience;
  services: LoadOptions["services"];
  /** Whether a host has hung or crashed. */
  hasLostOne = false;
  /** Throws unless a host's failure is the program's doing, which then counts as a crash. */
  excuseTheHost: (() => Promise<void>) | undefined;
  /** All that the program has met, each once. */
  readonly incidents = new Map<string, Incident>();
  readonly #entry: Runnable;
  readonly #contract: Contract;
  readonly #settings: RunSettings;
  readonly #stage: Stage;
  readonly #allowance = new Allowance();
  #host: HostProcess | undefined;
  #seen = nothingSeen();
  readonly #incidents: Incident[] = [];

  constructor(submission: Files, entry: Runnable, contract: Contract, settings: RunSettings) {
    this.#entry = entry;
    this.#contract = contract;
    this.#settings = settings;
    const { runtime = defaultRuntime(), timeScale = 1 } = settings;
    this.patience = new Patience(contract.limits, timeScale * runtime.slowness, settings.deadline);
    const overlay = { ...settings.overlay, ...entry.notebook?.files };
    this.#stage = runtime.stage({ ...submission, overlay, runs: entry.runs, language: entry.language }, settings);
    settings.signal?.addEventListener("abort", () => this.#host?.fail(settings.signal?.reason));
  }

  get isRunning(): boolean {
    return this.#host !== undefined;
  }

  /** Whether the run has used up its time or its share of the grader's memory. */
  get isCutOff(): boolean {
    return this.patience.isSpent || this.#allowance.isSpent;
  }

  /** The first thing that the program wanted and the runtime does not have. */
  get lack(): Lack | undefined {
    return this.#stage.lack;
  }

  /** Undefined once the host is lost, since a sandbox's files go with it. */
  get files(): LeftFiles | undefined {
    return this.#host?.files;
  }

  /** What the program has done since this was last asked. */
  takeSeen(): Omit<Answer, "outcome"> {
    const seen = this.#seen;
    this.#seen = nothingSeen();
    return seen;
  }

  /** What the program has met since this was last asked. */
  takeIncidents(): Incident[] {
    return this.#incidents.splice(0);
  }

  async exchange(request: WorkRequest, onFrame: (frame: Frame) => Progress): Promise<Loss | "done"> {
    if (this.lack) return "crashed";
    const { patience } = this;
    const limit = request.op === "load" ? patience.loadSeconds : patience.secondsFor(request);
    const seconds = request.hurried ? limit * HURRIED_SHARE_OF_A_LIMIT : limit;
    const result = await this.#send(request, seconds, onFrame).catch(async (error: unknown) => {
      if (!(error instanceof HostFailure && this.excuseTheHost)) throw error;
      await this.#stop();
      await this.excuseTheHost();
      return "crashed" as const;
    });
    if (result === "done") return result;
    if (result === "timed-out" && !request.hurried) this.#settings.onTimeOut?.();
    this.hasLostOne = true;
    await this.#stop();
    return result;
  }

  async close(): Promise<void> {
    await this.#stop();
    this.#stage.remove();
  }

  async #send(request: WorkRequest, seconds: number, onFrame: (frame: Frame) => Progress): Promise<Loss | "done"> {
    const host = this.isCutOff ? undefined : (this.#host ?? (await this.#start()));
    this.#settings.signal?.throwIfAborted();
    return host ? host.exchange(request, seconds, onFrame, () => this.isCutOff) : "timed-out";
  }

  async #stop(): Promise<void> {
    const host = this.#host;
    this.#host = undefined;
    await host?.kill();
  }

  async #start(): Promise<HostProcess> {
    const { runs, notebook } = this.#entry;
    const inStudentsTerms = inNotebookTerms(notebook);
    const host: HostProcess = new HostProcess(await this.#stage.start(), {
      adjust: (frame, line) => this.#admit(inStudentsTerms(frame), line),
      observe: (frame) => host === this.#host && this.#observe(host, frame),
    });
    this.#host = host;
    const { names, driver, limits } = this.#contract;
    await host.start({ entry: runs, cells: notebook?.cells, names, driver, ...limits, ...this.#stage.places });
    return host;
  }

  /** Only what is kept counts, so a loop that calls a tool for ever costs one call and not the run. */
  #admit(frame: Frame, line: string): Frame {
    const isDropped =
      frame.type === "step" || (frame.type === "entered" && this.#callsLike(frame).length >= MAX_TOOL_CALLS);
    return isDropped ? frame : this.#allowance.admit(frame, line, withLargePartsCut);
  }

  #callsLike({ background }: Extract<Frame, { type: "entered" }>): ToolCall[] {
    return background ? this.#seen.backgroundCalls : this.#seen.toolCalls;
  }

  #observe(host: HostProcess, frame: Frame): void {
    if (this.#allowance.isSpent) host.giveUp();
    if (frame.type === "marked") this.#seen.marked = true;
    if (frame.type === "incident") this.#note(frame.incident);
    if (frame.type === "ask") this.#serve(host, frame).catch((error) => host.fail(error));
    if (frame.type === "entered") {
      const calls = this.#callsLike(frame);
      if (calls.length < MAX_TOOL_CALLS) calls.push(frame.call);
    }
  }

  #note(incident: Incident): void {
    if (this.#incidents.length < MAX_INCIDENTS) this.#incidents.push(incident);
    const alike = [...this.incidents.values()].filter(({ kind }) => kind === incident.kind);
    if (alike.length < MAX_INCIDENTS) this.incidents.set(JSON.stringify(incident), incident);
  }

  async #serve(host: HostProcess, { id, service, payload }: Extract<Frame, { type: "ask" }>): Promise<void> {
    const { services = {} } = this;
    const value = Object.hasOwn(services, service) ? await services[service]?.(payload) : null;
    const replied = id === undefined ? 0 : host.send({ op: "reply", id, value: value ?? null });
    this.#allowance.spend(BYTES_OF_AN_ASK + replied);
  }
}

function withLargePartsCut(frame: Frame): Frame {
  if (frame.type === "returned") return { ...frame, value: withLargeFieldsCut(frame.value) };
  if (frame.type !== "entered") return frame;
  return { ...frame, call: { ...frame.call, arguments: withLargeFieldsCut(frame.call.arguments) } };
}
