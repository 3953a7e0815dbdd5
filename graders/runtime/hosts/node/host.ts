import { basename, join, resolve } from "node:path";
import type { Json } from "../../../base/json.ts";
import type { CallRequest, Frame, LoadedFrame, LoadRequest, StartRequest } from "../../hosted/protocol.ts";
import { TALK } from "../../program.ts";
import { Activity, type Ending } from "./activity.ts";
import type { Channel } from "./channel.ts";
import { describeError, HostFailure, isA, placesIn } from "./errors.ts";
import { plantDecoy } from "./hook-name.ts";
import type { Variables } from "./isolation/environment.ts";
import { Isolation } from "./isolation/isolation.ts";
import { Leftovers } from "./leftovers.ts";
import { Load } from "./load.ts";
import { ModuleGraph } from "./module-graph.ts";
import { sharePackages } from "./offspring.ts";
import { findSource, makePlan } from "./plan.ts";
import { ProcessState } from "./process-state.ts";
import { importFrom, type MissingImport, Resolver } from "./resolve.ts";
import { declares, type Plan } from "./seams.ts";
import { type Compiled, Sources } from "./sources.ts";
import { divertTimers, realTimers } from "./timers.ts";
import { endTurn } from "./turns.ts";
import { copyValue } from "./values.ts";

const TIMERS_OF_A_STALL = 300;
const ASYNCHRONOUS = /async|Promise|then|import\(|Microtask|nextTick/;
const DECOY = "__toolgrade__";
const SHORT_TIMER_MS = 200;
/** Against a service that fails on purpose, backing off is right, however long it would take. */
const BACK_OFF_SECONDS = 3600;

const assignmentTo = (field: string): RegExp => new RegExp(`\\.${field}\\s*(\\?\\?|\\|\\|)?=(?!=)`);

type Callable = (...args: unknown[]) => unknown;

/** What a lesson's driver gets as its first argument. */
export interface DriverHost {
  /** The value of a top-level name. */
  find(name: string): unknown;
  /** Calls a service of the lesson's. */
  ask(service: string, payload: Json): Promise<Json>;
  /** As `ask`, where the answer is not needed. */
  tell(service: string, payload: Json): void;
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
  readonly #resolver: Resolver;
  readonly #leftovers = new Leftovers();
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
    const places = { root, origin: start.origin, nodeModules: start.nodeModules };
    sharePackages(places);
    this.#resolver = new Resolver(places);
    const notebook = start.cells && { path: this.#entry, cells: start.cells };
    this.#sources = new Sources(root, start.names, this.#resolver.project, notebook);
    // A program that goes through all the global names comes across it without knowing of it.
    plantDecoy(globalThis, DECOY, () => this.#sources.hold(new RegExp(DECOY)) && this.#reportReachingInside());
    divertTimers(() => {
      const owner = Activity.current;
      const timers = (owner ?? this.#load)?.timers;
      return timers && { timers, owner };
    });
    this.#isolation = new Isolation(this.#sources, (incident) => this.#load?.report(incident));
    this.#forDriver = {
      find: (name) => this.#load?.find(name),
      ask: (service, payload) => channel.ask(service, payload),
      tell: (service, payload) => channel.send({ type: "ask", service, payload }),
      importPackage: (specifier) => this.#resolver.importPackage(specifier, this.#entry),
      isolate: (variables, port) => this.#isolation.apply(variables, port),
    };
  }

  async loadDriver(): Promise<void> {
    const { driver } = this.#start;
    if (driver) this.#driver = await importFrom(this.#entry, `data:text/javascript,${encodeURIComponent(driver)}`);
  }

  async load(request: LoadRequest): Promise<void> {
    const sources = this.#sources;
    if (endTurn) await endTurn();
    if (this.#load) await this.#retire(this.#load);
    const load = new Load(request, this.#channel, sources);
    this.#load = load;
    sources.configure(request.plan as Plan | undefined, request.trace);
    this.#process.reset(this.#entry, request.marker, () => this.#channel.send({ type: "marked" }), load.served);
    await this.#driver.prepare?.(this.#forDriver, request.world);
    const graph = new ModuleGraph({
      sources,
      resolver: this.#resolver,
      isNotebook: this.#start.cells !== undefined,
      entry: this.#entry,
      planted: request.marker,
      onAbsentPackage: (error) => this.#reportAbsent(error),
      onReachingInside: () => this.#reportReachingInside(),
      hookFor: (...args) => load.hookFor(...args),
    });
    const ending = await this.#runTopLevel(load, graph);
    if (!request.script) await this.#importLateDefinitions(load, graph);
    load.pinInstants();
    load.loading = false;
    load.kernel?.end();
    load.reportSpoiltNames();
    const planned = request.plan === undefined ? makePlan(sources, load.scopes) : undefined;
    if (planned?.reload) sources.forgetCompiled();
    this.#channel.send({
      type: "loaded",
      ending,
      names: Object.fromEntries(sources.names.map((each) => [each.name, load.describeName(each)])),
      assertion: load.assertion,
      passedOver: load.kernel?.passedOver,
      printed: request.script ? this.#process.printed : "",
      shadows: [],
      misencoded: [...sources.misencoded],
      ...planned,
    });
  }

  async #retire(load: Load): Promise<void> {
    load.retired = true;
    this.#process.onIdle = () => {};
    this.#process.runExitListeners((listener) => findSource(load.scopes, listener) !== undefined);
    load.timers.cancelAll();
    await this.#leftovers.clear((name) => /^\w+$/.test(name) && this.#sources.hold(assignmentTo(name)));
  }

  #reportAbsent(error: MissingImport): void {
    const [module = ""] = /^(https?:.*|(?:(?:jsr:)?@[^/]+\/)?[^/]+)/.exec(error.specifier.slice(0, 200)) ?? [];
    this.#load?.report({ kind: "absent-import", module, at: describeError(error, this.#sources).at });
  }

  #reportReachingInside(): void {
    const [at] = placesIn(new Error().stack, this.#sources);
    if (at) this.#load?.report({ kind: "reached-inside", at });
  }

  /** A name may be in a file that a function imports only once it is called. */
  async #importLateDefinitions(load: Load, graph: ModuleGraph): Promise<void> {
    const missing = this.#sources.names.filter(({ name }) => load.find(name) === undefined);
    if (missing.length === 0) return;
    const activity = new Activity(load.timers);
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
    this.#process.onIdle = () => {
      if (fireNext(load.lastStepAt + 1000 * this.#start.loadSeconds)) return;
      if (load.kernel?.giveUp()) fired = 0;
      else activity.end({ kind: "stalled" });
    };
    const ending = await activity.run(() => graph.runEntry());
    if (ending.kind === "threw" && isA(ending.error, HostFailure)) throw ending.error;
    const deadline = request.script ? Infinity : timers.now + SHORT_TIMER_MS;
    if (ending.kind === "finished") await this.#goQuiet(() => fireNext(deadline));
    const last = ending.kind === "finished" ? (activity.lateEnding ?? ending) : ending;
    // A top level that waits for the next request has got as far as it ever will.
    if (last.kind === "stalled" && load.served?.hasSpoken) return { kind: "finished" };
    return last.kind === "threw"
      ? { kind: "threw", error: describeError(last.error, this.#sources) }
      : { kind: last.kind };
  }

  /** Lets a demo's asynchronous work finish. A program that keeps something open is waited for only once. */
  #goQuiet(fireNext: () => boolean): Promise<void> {
    return new Promise((done) => {
      const patience = realTimers
        .setTimeout(() => {
          this.#quietWithinMs = 10;
          done();
        }, this.#quietWithinMs)
        .unref();
      this.#process.onIdle = () => {
        if (fireNext()) return;
        realTimers.clearTimeout(patience);
        done();
      };
    });
  }

  async call({ name, driver, calls }: CallRequest): Promise<void> {
    const load = this.#load;
    const talk = (_: unknown, text: string): unknown => load?.talk(text);
    const callable = (name === TALK ? talk : driver ? this.#driver[name] : load?.find(name)) as Callable;
    if (!load || (driver && !callable)) throw new HostFailure(`there is no ${name} to call`);
    const skippedSeconds = this.#isolation.isOn ? BACK_OFF_SECONDS : this.#start.callSeconds;
    const betweenCalls = endTurn && this.#sources.hold(ASYNCHRONOUS) ? endTurn : undefined;
    for (const args of calls) {
      if (betweenCalls) await betweenCalls();
      const activity = new Activity(load.timers);
      if (load.request.trace) load.trace.begin();
      const deadline = load.request.realTime ? -Infinity : load.timers.now + 1000 * skippedSeconds;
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
      const { caught, ...places } = load.request.trace ? load.trace.of(ending.value) : {};
      const value = copyValue(ending.value);
      return { type: "returned", value, ...places, caught: caught && describeError(caught.error, this.#sources) };
    } catch (error) {
      return { type: "threw", error: describeError(error, this.#sources) };
    }
  }
}
