import type { ChildProcess } from "node:child_process";
import { subscribe } from "node:diagnostics_channel";
import { readFileSync } from "node:fs";
import { Server, type Socket } from "node:net";
import type { Worker } from "node:worker_threads";
import { Activity } from "./activity.ts";
import { realTimers } from "./timers.ts";

const PATIENCE_MS = 2000;
const exit = process.exit.bind(process, 0);

/** What a load has started and would leave running into the next. What a driver starts in `prepare` stays. */
export class Leftovers {
  readonly #endings = new Set<() => unknown>();
  readonly #globals = new Set(Object.getOwnPropertyNames(globalThis));

  constructor() {
    process.on("worker", (worker) => this.#keep(worker, "exit", () => endWorker(worker)));
    subscribe("child_process", (message) => {
      const child = (message as { process: ChildProcess }).process;
      if (Activity.current) this.#keep(child, "exit", () => endChild(child));
    });
    Server.prototype.listen = new Proxy(Server.prototype.listen, {
      apply: (listen, server: Server, args) => {
        if (Activity.current) {
          this.#keep(server, "close", () => void server.removeAllListeners("close").close());
          server.on("connection", (socket: Socket) => this.#keep(socket, "close", () => void socket.destroy()));
        }
        return Reflect.apply(listen, server, args);
      },
    });
  }

  /** `isOwn` tells the globals that the program set, such as a cached connection, from those of packages. */
  async clear(isOwn: (global: string) => boolean): Promise<void> {
    for (const name of Object.keys(globalThis)) {
      if (!this.#globals.has(name) && isOwn(name)) Reflect.deleteProperty(globalThis, name);
    }
    if (this.#endings.size === 0) return;
    const endings = [...this.#endings];
    this.#endings.clear();
    // Where something can't be ended, the grader ends this host with all that it started, and starts another.
    const patience = realTimers.setTimeout(exit, PATIENCE_MS);
    await Promise.allSettled(endings.map(async (end) => end()));
    realTimers.clearTimeout(patience);
  }

  #keep(thing: NodeJS.EventEmitter, lastEvent: string, end: () => unknown): void {
    this.#endings.add(end);
    thing.once(lastEvent, () => this.#endings.delete(end));
  }
}

/** A listener might start another in place of one that ends. */
function silence(thing: NodeJS.EventEmitter): void {
  for (const event of ["exit", "close", "disconnect", "message", "error"]) thing.removeAllListeners(event);
  thing.on("error", () => {});
}

function endWorker(worker: Worker): Promise<unknown> {
  silence(worker);
  return worker.terminate();
}

async function endChild(child: ChildProcess): Promise<void> {
  if (child.pid === undefined || child.exitCode !== null || child.signalCode !== null) return;
  silence(child);
  const descendants = descendantsOf(child.pid);
  const isEnding = child.kill("SIGKILL");
  for (const pid of descendants) {
    try {
      process.kill(pid, "SIGKILL");
    } catch {
      // It has ended with its parent.
    }
  }
  for (const stream of child.stdio) stream?.destroy();
  if (isEnding) await new Promise((done) => child.once("exit", done));
}

/** Only Linux tells. Elsewhere they end with the host. */
function descendantsOf(pid: number): number[] {
  try {
    const children = readFileSync(`/proc/${pid}/task/${pid}/children`, "latin1").split(" ").map(Number).filter(Boolean);
    return children.flatMap((each) => [each, ...descendantsOf(each)]);
  } catch {
    return [];
  }
}
