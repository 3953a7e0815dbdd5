import { AsyncLocalStorage } from "node:async_hooks";
import type { Timers } from "./timers.ts";

/** Thrown to unwind the student's code, where the process itself must live on. */
export class Unwind extends Error {}

export type Ending =
  | { readonly kind: "finished"; readonly value: unknown }
  | { readonly kind: "threw"; readonly error: unknown }
  | { readonly kind: "exited"; readonly stack: string | undefined }
  | { readonly kind: "stalled" };

const current = new AsyncLocalStorage<Activity>();

/** A load or a call. Late work is put down to the one that began it, so a demo is never blamed on a request. */
export class Activity {
  ending: Ending | undefined;
  /** An exit or an exception in work that went on after the ending. */
  lateEnding: Ending | undefined;
  toolEntries = 0;
  readonly incidents = new Set<string>();
  /** Those of its load. */
  readonly timers: Timers;
  /** Takes an exception that nothing caught, or an exit. */
  onMishap: (ending: Ending) => void = (ending) => this.end(ending);
  #resolve: ((ending: Ending) => void) | undefined;

  constructor(timers: Timers) {
    this.timers = timers;
  }

  static get current(): Activity | undefined {
    return current.getStore();
  }

  /** Gives the ending itself where the work is synchronous: promises are costly while their context is tracked. */
  run(work: () => unknown): Ending | Promise<Ending> {
    const finish = (value: unknown): void => this.end({ kind: "finished", value });
    const fail = (error: unknown): void => this.end({ kind: "threw", error });
    current.run(this, () => {
      try {
        const value = work();
        if (typeof Object(value).then === "function") Promise.resolve(value).then(finish, fail);
        else finish(value);
      } catch (error) {
        fail(error);
      }
    });
    return (
      this.ending ??
      new Promise((resolve) => {
        this.#resolve = resolve;
      })
    );
  }

  /** The first ending counts: an exit stays one, also where the student catches what it throws. */
  end(ending: Ending): void {
    if (this.ending) this.lateEnding ??= ending;
    this.ending ??= ending;
    this.#resolve?.(this.ending);
  }
}
