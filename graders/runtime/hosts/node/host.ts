import { basename, join, resolve } from "node:path";
import type { Json } from "../../../base/json.ts";
import type { CallRequest, Frame, LoadedFrame, LoadRequest, StartRequest } from "../../hosted/protocol.ts";
import { Activity, type Ending } from "./activity.ts";
import type { Channel } from "./channel.ts";
import { describeError, placesIn } from "./errors.ts";
import type { Variables } from "./isolation/environment.ts";
import { Isolation } from "./isolation/isolation.ts";
import { Load } from "./load.ts";
import { ModuleGraph } from "./module-graph.ts";
import { HostFailure } from "./parse.ts";
import { makePlan } from "./plan.ts";
import { ProcessState } from "./process-state.ts";
import { importFrom, importPackage, linkPackages, type Places } from "./resolve.ts";
import { declares, type Plan } from "./seams.ts";
import { type Compiled, Sources } from "./sources.ts";
import { copyValue } from "./values.ts";

const TIMERS_OF_A_STALL = 300;
const SHORT_TIMER_MS = 200;

type Callable = (...args: unknown[]) => unknown;

/** What a lesson's driver gets as its first argument. */
export interface DriverHost {
  /** The value of a top-level name. */
  find(name: string): unknown;
  /** Calls a service of the lesson's. */
  ask(service: string, payload: Json): Promise<Json>;
  /** Imports a package as the student's entry would. */
  importPackage(specifier: string): Promise<object>;
  /** Makes these environment variables win, and refuses every connection but to this port of the loopback. */
  isolate(variables: Variables, port: number): void;
}

/** Loads a JavaScript or TypeScript submission and answers the grader. Nothing here knows what is right. */
export class Host {
  readonly #channel: Channel;
  readonly #start: StartRequest;
  readonly #entry: string;
  readonly #places: Places;
  readonly #sources: Sources;
  readonly #process = new ProcessState();
  readonly #isolation: Isolation;
  readonly #forDriver: DriverHost;
  #driver: Record<string, Callable | undefined> = {};
  #load: Load | undefined;
  #quietWithinMs = 500;

  constructor(channel: Channel, start: StartRequest) {
    const root = resolve(
      ...start.entry
        .split("/")
        .slice(1)
        .map(() => ".."),
    );
    this.#channel = channel;
    this.#start = start;
    this.#entry = join(process.cwd(), basename(start.entry));
    this.#places = { root, origin: start.origin, nodeModules: start.nodeModules };
    linkPackages(this.#places);
    this.#sources = new Sources(root, start.names);
    this.#isolation = new Isolation(this.#sources, (incident) => this.#load?.report(incident));
    this.#forDriver = {
      find: (name) => this.#load?.find(name),
      ask: (service, payload) => channel.ask(service, payload),
      importPackage: (specifier) => importPackage(specifier, this.#entry, this.#places),
      isolate: (variables, port) => this.#isolation.apply(variables, port),
    };
  }

  async loadDriver(): Promise<void> {
    const { driver } = this.#start;
    if (driver) this.#driver = await importFrom(this.#entry, `data:text/javascript,${encodeURIComponent(driver)}`);
  }

  async load(request: LoadRequest): Promise<void> {
    const sources = this.#sources;
    if (this.#load) this.#load.retired = true;
    this.#load?.timers.cancelAll();
    const load = new Load(request, this.#channel, sources);
    this.#load = load;
    sources.configure(request.plan as Plan | undefined, request.trace);
    this.#process.reset(this.#entry, request.marker, () => this.#channel.send({ type: "marked" }));
    await this.#driver.prepare?.(this.#forDriver, request.world);
    const graph = new ModuleGraph({
      sources,
      places: this.#places,
      entry: this.#entry,
      planted: request.marker,
      builtins: { "timers/promises": load.timers.promises },
      hookFor: (...args) => load.hookFor(...args),
    });
    const ending = await this.#runTopLevel(load, graph);
    if (!request.script) await this.#importLateDefinitions(load, graph);
    load.pinInstants();
    load.loading = false;
    const planned = request.plan === undefined ? makePlan(sources, load.scopes) : undefined;
    if (planned?.reload) sources.forgetCompiled();
    this.#channel.send({
      type: "loaded",
      ending,
      names: Object.fromEntries(sources.names.map((each) => [each.name, load.describeName(each)])),
      assertion: load.assertion,
      printed: request.script ? this.#process.printed : "",
      shadows: [],
      misencoded: [...sources.misencoded],
      ...planned,
    });
  }

  /** A name may be in a file that a function imports only once it is called. */
  async #importLateDefinitions(load: Load, graph: ModuleGraph): Promise<void> {
    const missing = this.#sources.names.filter(({ name }) => load.find(name) === undefined);
    if (missing.length === 0) return;
    const activity = new Activity();
    load.activity = activity;
    const isWanted = (imported: Compiled): boolean => missing.some(({ name }) => declares(imported, name));
    this.#process.onIdle = () => activity.end({ kind: "stalled" });
    await activity.run(async () => {
      for (const { compiled } of load.scopes) await graph.runImportsOf(compiled, isWanted);
    });
  }

  async #runTopLevel(load: Load, graph: ModuleGraph): Promise<LoadedFrame["ending"]> {
    const { activity, timers, request } = load;
    let fired = 0;
    const fireNext = (deadline: number): boolean => ++fired <= TIMERS_OF_A_STALL && timers.fireNext(activity, deadline);
    this.#process.onIdle = () =>
      fireNext(load.lastStepAt + 1000 * this.#start.loadSeconds) || activity.end({ kind: "stalled" });
    const ending = await activity.run(() => graph.runEntry());
    if (ending.kind === "threw" && ending.error instanceof HostFailure) throw ending.error;
    const deadline = request.script ? Infinity : timers.now + SHORT_TIMER_MS;
    if (ending.kind === "finished") await this.#goQuiet(() => fireNext(deadline));
    const last = ending.kind === "finished" ? (activity.lateEnding ?? ending) : ending;
    return last.kind === "threw"
      ? { kind: "threw", error: describeError(last.error, this.#sources) }
      : { kind: last.kind };
  }

  /** Lets a demo's asynchronous work finish. A program that keeps something open is waited for only once. */
  #goQuiet(fireNext: () => boolean): Promise<void> {
    return new Promise((done) => {
      const patience = setTimeout(() => {
        this.#quietWithinMs = 10;
        done();
      }, this.#quietWithinMs).unref();
      this.#process.onIdle = () => {
        if (fireNext()) return;
        clearTimeout(patience);
        done();
      };
    });
  }

  async call({ name, driver, calls }: CallRequest): Promise<void> {
    const load = this.#load;
    const callable = (driver ? this.#driver[name] : load?.find(name)) as Callable;
    if (!load || (driver && !callable)) throw new HostFailure(`there is no ${name} to call`);
    for (const args of calls) {
      const activity = new Activity();
      const deadline = load.request.realTime ? -Infinity : load.timers.now + 1000 * this.#start.callSeconds;
      let waitsInRealTime = false;
      this.#process.onIdle = () => {
        if (activity.ending || load.timers.fireNext(activity, deadline)) return;
        if (load.timers.isEmpty) return activity.end({ kind: "stalled" });
        waitsInRealTime = true;
        this.#channel.hold();
      };
      const ending = await activity.run(() => (driver ? callable(this.#forDriver, ...args) : callable(...args)));
      this.#channel.send(this.#answer(ending, load));
      if (waitsInRealTime) this.#channel.release();
    }
  }

  #answer(ending: Ending, load: Load): Frame {
    try {
      if (ending.kind === "threw") throw ending.error;
      if (ending.kind === "stalled") return { type: "unsettled" };
      if (ending.kind === "exited") return { type: "exited", at: placesIn(ending.stack, this.#sources)[0] };
      const at = load.returnedAt;
      return { type: "returned", value: copyValue(ending.value), at };
    } catch (error) {
      return { type: "threw", error: describeError(error, this.#sources) };
    }
  }
}
