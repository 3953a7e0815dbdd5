// A time limit for code that runs in the grader's own thread.
import { createRequire } from "node:module";
import type { Worker } from "node:worker_threads";

const GRACE_MS = 2000;

interface Order {
  readonly id: number;
  /** Absent once the work has ended. */
  readonly limit?: { readonly milliseconds: number; readonly complaint: string };
}

let watchdog: Worker | undefined;
let lastId = 0;

/** Rejects with `overdue` when the time is up. Work that never yields can't be left, so then the process ends with 2. */
export function beforeDeadline<T>(seconds: number, overdue: Error, work: () => Promise<T>): Promise<T> {
  const { Worker }: typeof import("node:worker_threads") = createRequire(process.execPath)("node:worker_threads");
  watchdog ??= new Worker(`(${watch})(require)`, { eval: true, execArgv: [] }).on("error", () => {});
  watchdog.unref();
  const [id, milliseconds] = [++lastId, seconds * 1000];
  const limit = { milliseconds: milliseconds + GRACE_MS, complaint: `toolgrade: ${overdue.message}\n` };
  watchdog.postMessage({ id, limit } satisfies Order);
  return new Promise((resolve, reject) => {
    const clock = setTimeout(reject, milliseconds, overdue).unref();
    work()
      .then(resolve, reject)
      .finally(() => clearTimeout(clock));
  }).finally(() => watchdog?.postMessage({ id } satisfies Order)) as Promise<T>;
}

/** Runs in a thread of its own, from its source text. Only a debugger can get a word in while a loop runs. */
function watch(load: NodeJS.Require): void {
  const clocks = new Map<number, NodeJS.Timeout>();
  load("node:worker_threads").parentPort.on("message", ({ id, limit }: Order) => {
    clearTimeout(clocks.get(id));
    clocks.delete(id);
    if (!limit) return;
    const end = (): void => {
      load("node:fs").writeSync(2, limit.complaint);
      const session = new (load("node:inspector").Session)();
      session.connectToMainThread();
      session.post("Runtime.evaluate", { expression: "process.exit(2)" });
      session.disconnect();
    };
    clocks.set(id, setTimeout(end, limit.milliseconds));
  });
}
