import { posix } from "node:path";
import type { ContractName } from "../../schemas/manifest.generated.ts";
import { inNotebookTerms } from "../notebook/places.ts";
import type { Incident } from "../observations.ts";
import { Patience, type TimeLimits } from "../patience.ts";
import { launch } from "../process/launch.ts";
import { createWorkspace, type Workspace } from "../process/workspace.ts";
import type { Answer, LoadOptions } from "../program.ts";
import type { RunSettings } from "../settings.ts";
import type { Entry } from "../submission/entry.ts";
import type { Submission } from "../submission/submission.ts";
import { HostProcess, type Loss, type Progress } from "./host-process.ts";
import type { Frame, ToolCall, WorkRequest } from "./protocol.ts";

/** The lesson's side of a run. */
export interface Contract {
  readonly names: readonly ContractName[];
  readonly limits: TimeLimits;
  readonly driver?: string;
}

const MAX_TOOL_CALLS = 500;
const MAX_INCIDENTS = 20;
/** A hurried request that runs out of time is only sent again, so it needn't be waited for long. */
const HURRIED_SHARE_OF_A_LIMIT = 0.2;
const nothingSeen = () => ({ toolCalls: [] as ToolCall[], backgroundCalls: [] as ToolCall[], marked: false });

/** Keeps a host running for one submission, and starts another whenever the program takes one down. */
export class HostKeeper {
  readonly patience: Patience;
  services: LoadOptions["services"];
  /** Whether a host has hung or crashed. */
  hasLostOne = false;
  /** All that the program has met, each once. */
  readonly incidents = new Map<string, Incident>();
  readonly #submission: Submission;
  readonly #entry: Entry;
  readonly #contract: Contract;
  readonly #settings: RunSettings;
  readonly #workspace: Workspace;
  #host: HostProcess | undefined;
  #seen = nothingSeen();
  readonly #incidents: Incident[] = [];

  constructor(submission: Submission, entry: Entry, contract: Contract, settings: RunSettings) {
    this.#submission = submission;
    this.#entry = entry;
    this.#contract = contract;
    this.#settings = settings;
    this.patience = new Patience(contract.limits, settings.timeScale ?? 1, settings.deadline);
    this.#workspace = createWorkspace(
      submission,
      { ...settings.overlay, ...entry.notebook?.files },
      settings.temporaryFolder,
    );
    settings.signal?.addEventListener("abort", () => this.#host?.fail(settings.signal?.reason));
  }

  get isRunning(): boolean {
    return this.#host !== undefined;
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
    const { patience } = this;
    const limit = request.op === "load" ? patience.loadSeconds : patience.callSeconds;
    const seconds = request.hurried ? limit * HURRIED_SHARE_OF_A_LIMIT : limit;
    const host = patience.isSpent ? undefined : (this.#host ?? (await this.#start()));
    this.#settings.signal?.throwIfAborted();
    const result = host ? await host.exchange(request, seconds, onFrame, () => patience.isSpent) : "timed-out";
    if (result === "done") return result;
    if (result === "timed-out" && !request.hurried) this.#settings.onTimeOut?.();
    this.hasLostOne = true;
    await this.#stop();
    return result;
  }

  async close(): Promise<void> {
    await this.#stop();
    this.#workspace.remove();
  }

  async #stop(): Promise<void> {
    const host = this.#host;
    this.#host = undefined;
    await host?.kill();
  }

  async #start(): Promise<HostProcess> {
    const { runs, language, notebook } = this.#entry;
    const { sandbox, copyAlone, nodeModules } = this.#settings;
    const command = { ...(await language.host(this.#settings, sandbox !== undefined)), cwd: posix.dirname(runs) };
    const host: HostProcess = new HostProcess(launch(command, this.#workspace, sandbox), {
      adjust: inNotebookTerms(notebook),
      observe: (frame) => host === this.#host && this.#observe(host, frame),
    });
    this.#host = host;
    const { names, driver, limits } = this.#contract;
    const origin = sandbox || copyAlone ? undefined : this.#submission.root;
    await host.start({ entry: runs, cells: notebook?.cells, names, driver, ...limits, nodeModules, origin });
    return host;
  }

  #observe(host: HostProcess, frame: Frame): void {
    if (frame.type === "marked") this.#seen.marked = true;
    if (frame.type === "incident") this.#note(frame.incident);
    if (frame.type === "ask") this.#serve(host, frame).catch((error) => host.fail(error));
    if (frame.type === "entered") {
      const calls = frame.background ? this.#seen.backgroundCalls : this.#seen.toolCalls;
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
    host.send({ op: "reply", id, value: value ?? null });
  }
}
