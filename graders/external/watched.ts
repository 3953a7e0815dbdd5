import { setTimeout as pause } from "node:timers/promises";
import type { Loss } from "../runtime/hosted/host-process.ts";
import type { StudentProcess } from "../runtime/process/launch.ts";

const TICK_MS = 50;

/** One process that is waited for from outside. */
export class Watched {
  readonly process: StudentProcess;
  readonly #signal: AbortSignal | undefined;
  #isGone = false;
  #onGone = (): void => {};

  constructor(process: StudentProcess, signal: AbortSignal | undefined) {
    this.process = process;
    this.#signal = signal;
    // Its last lines may still be on their way, and a descendant may hold the pipe open for ever.
    const closed = new Promise((resolve) => process.output.once("close", resolve));
    void process.exited
      .then(() => Promise.race([closed, pause(10 * TICK_MS, undefined, { ref: false })]))
      .then(() => pause(TICK_MS))
      .then(() => {
        this.#isGone = true;
        this.#onGone();
      });
  }

  /** What `work` gives, unless the process or the time ends first. As in the hosts, time is counted in ticks. */
  async within<T>(seconds: number, work: Promise<T>, isOverdue?: () => boolean): Promise<T | Loss> {
    let clock: NodeJS.Timeout | undefined;
    const loss = new Promise<Loss>((resolve, reject) => {
      let ticks = 0;
      this.#onGone = () => resolve("crashed");
      if (this.#isGone) this.#onGone();
      clock = setInterval(() => {
        if (this.#signal?.aborted) reject(this.#signal.reason);
        else if (++ticks * TICK_MS > seconds * 1000 || isOverdue?.()) resolve("timed-out");
      }, TICK_MS);
    });
    return Promise.race([work, loss]).finally(() => clearInterval(clock));
  }
}
