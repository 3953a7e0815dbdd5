import { types } from "node:util";
import type { ContractName } from "../../../schemas/manifest.generated.ts";
import type { SourceLocation } from "../../../schemas/report.generated.ts";
import type { FixedStub, LoadedFrame, LoadRequest, NameState } from "../../hosted/protocol.ts";
import type { Incident } from "../../observations.ts";
import { folded } from "../../submission/names.ts";
import { Activity, Unwind } from "./activity.ts";
import type { Channel } from "./channel.ts";
import { describeError, isAssertion, placesIn } from "./errors.ts";
import { Kernel, neverEnded } from "./notebook/kernel.ts";
import type { Outline } from "./notebook/script.ts";
import { findSource } from "./plan.ts";
import { findBinding, isUsable, type Scope } from "./scopes.ts";
import { declares, type Plan } from "./seams.ts";
import { Served } from "./served.ts";
import type { Compiled, Sources } from "./sources.ts";
import { chooseStub } from "./stubs.ts";
import { Timers } from "./timers.ts";
import { Trace } from "./trace/trace.ts";
import { copyValue, typeName } from "./values.ts";

const MAX_ENTRIES = 200;
const MAX_INCIDENTS = 20;

/** One load of the program: its scopes, and what its seams call. */
export class Load {
  readonly timers = new Timers();
  /** What runs top-level code. */
  activity = new Activity(this.timers);
  readonly trace = new Trace();
  /** Where the entry is a notebook. */
  kernel: Kernel | undefined;
  readonly scopes: Scope[] = [];
  readonly request: LoadRequest;
  readonly served: Served | undefined;
  /** By the timers' clock. */
  lastStepAt = 0;
  loading = true;
  retired = false;
  assertion: LoadedFrame["assertion"];
  #chosenStub: FixedStub | undefined;
  readonly #channel: Channel;
  readonly #earlierArguments = new Set<string>();
  readonly #sources: Sources;

  constructor(request: LoadRequest, channel: Channel, sources: Sources) {
    this.request = request;
    this.#channel = channel;
    this.#sources = sources;
    this.served = request.serve && new Served(request.serve.opening, () => placesIn(new Error().stack, sources)[0]);
  }

  find(name: string): unknown {
    const contract = this.#sources.names.find((each) => each.name === name);
    return findBinding(this.scopes, contract ?? { name, kind: "function" })?.value;
  }

  talk(text: string): unknown {
    this.activity.toolEntries = 0;
    return this.served?.talk(text);
  }

  hookFor(compiled: Compiled, exports: Scope["exports"], commonJs: object): object {
    const scope: Scope = { compiled, exports, getters: [] };
    const at = (line: number): SourceLocation => this.#sources.locate(compiled.path, line);
    this.scopes.push(scope);
    const kernel = compiled.outline && this.#startKernel(compiled.outline, at);
    return {
      kernel,
      locals: commonJs,
      trace: this.request.trace ? this.trace.forModule(at) : undefined,
      scope: (getters: Scope["getters"]) => {
        scope.getters = getters.map(([name, get]) => [
          name,
          kernel && name in kernel.scope ? () => kernel.peek(name) : get,
        ]);
      },
      step: (place: string) => this.#step(place, kernel !== undefined),
      failed: (error: unknown) => this.#failed(error),
      instant: (name: string, value: unknown) => {
        const instant = this.request.instants[name];
        if (instant === undefined || !(value instanceof Date)) return value;
        // A subclass has methods and fields of its own, which a new Date would lack.
        const moved = value.constructor === Date ? new Date() : value;
        moved.setTime(instant);
        return moved;
      },
      enter: (name: string, args: object, line: number) => this.#enter(name, args, at(line)),
      stub: () => this.#stub(),
      wrap: (name: string, tool: unknown) => this.#watched(name, tool, (args) => ({ ...args })),
      wrapBody: (name: string, body: unknown) =>
        this.#watched(name, body, ([input]) => (typeof input === "object" ? { ...input } : { input })),
    };
  }

  #startKernel(outline: Outline, at: (line: number) => SourceLocation): Kernel {
    const kernel = new Kernel(outline, {
      describe: (thrown, line) => ({ ...describeError(thrown, this.#sources), ...(line && { at: at(line) }) }),
      onNeeded: (error) => this.report({ kind: "needed", error }),
    });
    // An exit shows as what it throws.
    this.activity.onMishap = (ending) => ending.kind === "threw" && kernel.failedAside(ending.error);
    this.kernel = kernel;
    return kernel;
  }

  /** The grader needs the lesson's names, so what was passed over on the way to one of them counts. */
  reportSpoiltNames(): void {
    const wanted = this.#sources.names.map(({ name }) => folded(name));
    const causes = this.kernel?.causesFor((name) => wanted.includes(folded(name))) ?? [];
    for (const error of causes) this.report({ kind: "needed", error });
  }

  /** Each only once in a load or a call. */
  report(incident: Incident): void {
    const { incidents } = Activity.current ?? this.activity;
    const key = JSON.stringify(incident);
    if (this.retired || incidents.has(key) || incidents.size >= MAX_INCIDENTS) return;
    incidents.add(key);
    this.#channel.send({ type: "incident", incident });
  }

  /** Sets each instant in place. That reaches destructured names and aliases, and undoes a demo's `setUTCHours`. */
  pinInstants(): void {
    for (const [name, instant] of Object.entries(this.request.instants)) {
      const value = this.find(name);
      if (types.isDate(value)) Date.prototype.setTime.call(value, instant);
    }
  }

  describeName(contract: ContractName): NameState {
    const value = this.find(contract.name);
    const { site, body } = (this.request.plan as Plan | undefined)?.[contract.name] ?? {};
    const isUnreached = value === undefined && this.scopes.some((scope) => declares(scope.compiled, contract.name));
    // A framework's tool needs no top-level name.
    if ((site || body) && !isUsable(contract.kind, value) && !isUnreached) return { state: "found" };
    if (value === undefined) return { state: isUnreached ? "unreached" : "absent" };
    if (!isUsable(contract.kind, value)) return { state: "unusable", actualType: typeName(value) };
    const source = contract.kind === "instant" ? undefined : findSource(this.scopes, value);
    if (!source) return { state: "found" };
    const { code, path } = source.scope.compiled;
    return { state: "found", at: this.#sources.locateCompiled(path, code.slice(0, source.start).split("\n").length) };
  }

  #step(place: string, isInNotebook: boolean): void {
    if (!this.loading) return;
    if (isInNotebook && this.request.stopBefore.includes(place)) throw neverEnded();
    if (this.request.stopBefore.includes(place)) this.activity.end({ kind: "stalled" });
    if (this.activity.ending && this.activity.ending.kind !== "finished") throw new Unwind("stopped");
    this.pinInstants();
    this.lastStepAt = this.timers.now;
    this.#channel.send({ type: "step", place });
  }

  // A self-test can't know that the grader moved the clock, so loading goes on past it.
  #failed(error: unknown): void {
    if (this.request.script || !this.loading || !isAssertion(error)) throw error;
    const early = this.#sources.names.some(({ name, kind }) => !isUsable(kind, this.find(name)));
    this.assertion ??= { error: describeError(error, this.#sources), early };
  }

  /** Whether the tool is to return its stub at once. */
  #enter(name: string, args: object, at: SourceLocation | undefined): boolean {
    const activity = (this.served ? undefined : Activity.current) ?? this.activity;
    if (!this.retired && ++activity.toolEntries <= MAX_ENTRIES) {
      const from = this.request.trace ? placesIn(new Error().stack, this.#sources)[at ? 1 : 0] : undefined;
      // A server's work is all for its requests, whichever of them it seems to come from.
      const background = this.served ? this.loading : activity === this.activity || activity.ending !== undefined;
      this.#channel.send({ type: "entered", call: { name, arguments: copyValue(args), at, from }, background });
    }
    const stub = chooseStub(this.request.stubs[name], args, this.#earlierArguments);
    this.#chosenStub = stub;
    if (!stub || !("throws" in stub)) return stub !== undefined;
    // A failure in a demo would keep a server from starting.
    if (this.served && this.loading) return false;
    throw new Error(stub.throws);
  }

  #stub(): unknown {
    const stub = this.#chosenStub;
    return stub && "returns" in stub ? structuredClone(stub.returns) : undefined;
  }

  #watched(name: string, tool: unknown, named: (args: unknown[]) => object): unknown {
    if (typeof tool !== "function") return tool;
    return new Proxy(tool, {
      apply: (target, self, args) =>
        this.#enter(name, named(args), undefined) ? this.#stub() : Reflect.apply(target, self, args),
    });
  }
}
