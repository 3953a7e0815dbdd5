import { AsyncResource } from "node:async_hooks";
import { promisify } from "node:util";

export const realTimers = { setTimeout, setInterval, clearTimeout };

interface Pending {
  readonly owner: unknown;
  readonly fire: () => void;
  due: number;
}

type Callback = (...args: unknown[]) => void;

/**
 * One load's timers. They are real, but they don't keep the event loop busy: when the program has nothing else to wait
 * for, the host fires the next one at once, so that a pause costs the grader no time.
 */
export class Timers {
  /** Milliseconds that were skipped so far. */
  now = 0;
  readonly #pending = new Map<unknown, Pending>();
  #isOver = false;

  get isEmpty(): boolean {
    return this.#pending.size === 0;
  }

  /** Fires the owner's next timer, if one is due by then. */
  fireNext(owner: unknown, deadline: number): boolean {
    let next: Pending | undefined;
    for (const each of this.#pending.values()) {
      if (each.owner === owner && each.due <= deadline && (!next || each.due < next.due)) next = each;
    }
    if (!next) return false;
    this.now = Math.max(this.now, next.due);
    // From the event loop, so that what the callback throws is an uncaught exception, as it would be.
    setImmediate(next.fire);
    return true;
  }

  /** Also those that the load's code sets from now on. */
  cancelAll(): void {
    this.#isOver = true;
    for (const timer of this.#pending.keys()) this.clear(timer);
  }

  clear(timer: unknown): void {
    const isId = typeof timer === "number" || typeof timer === "string";
    this.#pending.delete(isId ? [...this.#pending.keys()].find((each) => Number(each) === Number(timer)) : timer);
    realTimers.clearTimeout(timer as NodeJS.Timeout);
  }

  start(owner: unknown, repeats: boolean, callback: () => void, delay: unknown): NodeJS.Timeout {
    const wait = Math.max(1, Number(delay) || 1);
    const run = AsyncResource.bind(() => {
      if (repeats) pending.due += wait;
      else this.#pending.delete(timer);
      callback();
    });
    const fire = (): void => {
      if (!this.#pending.has(timer)) return;
      if (!repeats) this.clear(timer);
      run();
    };
    const timer = (repeats ? realTimers.setInterval : realTimers.setTimeout)(run, wait).unref();
    const pending: Pending = { owner, fire, due: this.now + wait };
    this.#pending.set(timer, pending);
    if (this.#isOver) this.clear(timer);
    return timer;
  }

  /** Leaves a timer to real time, and to later loads. */
  letGo(timer: NodeJS.Timeout): void {
    this.#pending.delete(timer);
  }
}

/** Who called `callee`. Node's own timers and a driver's are left alone. */
function callerOf(callee: Callback): "outsider" | "package" | "student" {
  const { stackTraceLimit } = Error;
  const holder: { stack?: unknown } = {};
  Reflect.set(Error, "stackTraceLimit", 1);
  Error.captureStackTrace(holder, callee);
  Reflect.set(Error, "stackTraceLimit", stackTraceLimit);
  const frame = String(holder.stack);
  if (/[ (](node:(?!internal\/util:)|data:)/.test(frame)) return "outsider";
  return /[\\/]node_modules[\\/]/.test(frame) ? "package" : "student";
}

/** Gives the timers that the student's code and its packages set to the load in whose work they are set. */
export function divertTimers(current: () => { timers: Timers; owner: unknown } | undefined): void {
  const timers: typeof import("node:timers") = require("node:timers");
  const promised: typeof import("node:timers/promises") = require("node:timers/promises");
  const realSleep = promised.setTimeout;
  const owners = new WeakMap<object, Timers>();

  const diverted = (repeats: boolean) =>
    function set(callback: unknown, delay?: unknown, ...args: unknown[]): NodeJS.Timeout {
      const work = current();
      const caller = callerOf(set);
      if (!work || caller === "outsider" || typeof callback !== "function" || (caller === "package" && !work.owner))
        return (repeats ? realTimers.setInterval : realTimers.setTimeout)(
          callback as Callback,
          delay as number,
          ...args,
        );
      const timer = work.timers.start(work.owner, repeats, () => Reflect.apply(callback, timer, args), delay);
      owners.set(timer, work.timers);
      // A package's timer that nothing waits for does its housekeeping, and is no pause.
      if (caller === "package") {
        timer.unref = () => {
          work.timers.letGo(timer);
          return Object.getPrototypeOf(timer).unref.call(timer);
        };
      }
      return timer;
    };

  const clear = (timer: unknown): void => {
    const owner = owners.get(timer as object) ?? current()?.timers;
    if (owner) owner.clear(timer);
    else realTimers.clearTimeout(timer as NodeJS.Timeout);
  };

  function sleep(delay?: unknown, value?: unknown, given?: unknown): Promise<unknown> {
    const options = given as { signal?: AbortSignal; ref?: boolean } | undefined;
    const work = current();
    if (!work?.owner || options?.ref === false || callerOf(sleep) === "outsider")
      return realSleep(delay as number, value, options);
    const signal = options?.signal;
    return new Promise((resolve) => {
      // Node's own sleep makes the error that an aborted one ends with.
      const abort = (): void => {
        work.timers.clear(timer);
        resolve(realSleep(0, value, options));
      };
      const wake = (): void => {
        signal?.removeEventListener("abort", abort);
        resolve(value);
      };
      const timer = work.timers.start(work.owner, false, wake, delay);
      if (signal?.aborted) abort();
      else signal?.addEventListener("abort", abort, { once: true });
    });
  }

  const replacements = {
    setTimeout: Object.assign(diverted(false), { [promisify.custom]: sleep }),
    setInterval: diverted(true),
    clearTimeout: clear,
    clearInterval: clear,
  };
  for (const owner of [globalThis, timers]) Object.assign(owner, replacements);
  Object.assign(promised, { setTimeout: sleep });
  Object.assign(promised.scheduler, { wait: (delay: number, options?: object) => sleep(delay, undefined, options) });
}
