import type { ContractName } from "../../../schemas/manifest.generated.ts";
import type { SourceLocation } from "../../../schemas/report.generated.ts";
import type { FixedStub, LoadedFrame, LoadRequest, NameState } from "../../hosted/protocol.ts";
import type { Incident } from "../../observations.ts";
import { Activity, Unwind } from "./activity.ts";
import type { Channel } from "./channel.ts";
import { describeError, isAssertion, placesIn } from "./errors.ts";
import { findSource } from "./plan.ts";
import { findBinding, isUsable, type Scope } from "./scopes.ts";
import { declares } from "./seams.ts";
import type { Compiled, Sources } from "./sources.ts";
import { chooseStub } from "./stubs.ts";
import { Timers } from "./timers.ts";
import { copyValue, typeName } from "./values.ts";

const MAX_ENTRIES = 200;
const MAX_INCIDENTS = 20;

/** One load of the program: its scopes, and what its seams call. */
export class Load {
  /** What runs top-level code. */
  activity = new Activity();
  readonly timers = new Timers(() => Activity.current);
  readonly scopes: Scope[] = [];
  readonly request: LoadRequest;
  /** By the timers' clock. */
  lastStepAt = 0;
  loading = true;
  retired = false;
  assertion: LoadedFrame["assertion"];
  returnedAt: SourceLocation | undefined;
  #chosenStub: FixedStub | undefined;
  readonly #channel: Channel;
  readonly #sources: Sources;

  constructor(request: LoadRequest, channel: Channel, sources: Sources) {
    this.request = request;
    this.#channel = channel;
    this.#sources = sources;
  }

  find(name: string): unknown {
    const contract = this.#sources.names.find((each) => each.name === name);
    return findBinding(this.scopes, contract ?? { name, kind: "function" })?.value;
  }

  hookFor(compiled: Compiled, exports: Scope["exports"], commonJs: object): object {
    const scope: Scope = { compiled, exports, getters: [] };
    const at = (line: number): SourceLocation => this.#sources.locate(compiled.path, line);
    this.scopes.push(scope);
    return {
      locals: { ...this.timers.globals, ...commonJs },
      scope: (getters: Scope["getters"]) => {
        scope.getters = getters;
      },
      step: (place: string) => this.#step(place),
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
      wrap: (name: string, tool: unknown) => (typeof tool === "function" ? this.#watched(name, tool) : tool),
      returns: (line: number, value: unknown) => {
        this.returnedAt = at(line);
        return value;
      },
    };
  }

  /** Each only once in a load or a call. */
  report(incident: Incident): void {
    const { incidents } = Activity.current ?? this.activity;
    const key = JSON.stringify(incident);
    if (incidents.has(key) || incidents.size >= MAX_INCIDENTS) return;
    incidents.add(key);
    this.#channel.send({ type: "incident", incident });
  }

  /** Sets each instant in place. That reaches destructured names and aliases, and undoes a demo's `setUTCHours`. */
  pinInstants(): void {
    for (const [name, instant] of Object.entries(this.request.instants)) {
      const value = this.find(name);
      if (value instanceof Date) value.setTime(instant);
    }
  }

  describeName(contract: ContractName): NameState {
    const value = this.find(contract.name);
    if (value === undefined) {
      return { state: this.scopes.some((scope) => declares(scope.compiled, contract.name)) ? "unreached" : "absent" };
    }
    if (!isUsable(contract.kind, value)) return { state: "unusable", actualType: typeName(value) };
    const source = contract.kind === "instant" ? undefined : findSource(this.scopes, value);
    if (!source) return { state: "found" };
    const { code, path } = source.scope.compiled;
    return { state: "found", at: this.#sources.locateCompiled(path, code.slice(0, source.start).split("\n").length) };
  }

  #step(place: string): void {
    if (!this.loading) return;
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
    const activity = Activity.current ?? this.activity;
    if (!this.retired && ++activity.toolEntries <= MAX_ENTRIES) {
      const from = this.request.trace ? placesIn(new Error().stack, this.#sources)[at ? 1 : 0] : undefined;
      const background = activity === this.activity || activity.ending !== undefined;
      this.#channel.send({ type: "entered", call: { name, arguments: copyValue(args), at, from }, background });
    }
    const stub = chooseStub(this.request.stubs[name], args);
    this.#chosenStub = stub;
    if (stub && "throws" in stub) throw new Error(stub.throws);
    return stub !== undefined;
  }

  #stub(): unknown {
    const stub = this.#chosenStub;
    return stub && "returns" in stub ? structuredClone(stub.returns) : undefined;
  }

  #watched(name: string, tool: object): object {
    return new Proxy(tool as () => unknown, {
      apply: (target, self, args) =>
        this.#enter(name, { ...args }, undefined) ? this.#stub() : Reflect.apply(target, self, args),
    });
  }
}
