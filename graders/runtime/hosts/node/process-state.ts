import { syncBuiltinESMExports } from "node:module";
import { Readable } from "node:stream";
import { Activity, Unwind } from "./activity.ts";
import type { Served } from "./served.ts";

const KEPT_CHARACTERS = 128 * 1024;
const EVENTS = ["exit", "beforeExit", "uncaughtException", "unhandledRejection"] as const;

/** What a program can do to the process that it shares with the host, made harmless and undone between loads. */
export class ProcessState {
  /** The beginning and the end of standard output. */
  printed = "";
  /** Called whenever the event loop has run dry. */
  onIdle: () => void = () => {};
  readonly #folder = process.cwd();
  readonly #console = { ...console };
  #planted: string | undefined;

  /** Runs what the program left for its end, which is where it gives back a lock. */
  runExitListeners(isOwn: (listener: unknown) => boolean): void {
    for (const listener of process.listeners("exit").filter(isOwn)) {
      try {
        listener(0);
      } catch {
        // Its load has been judged.
      }
    }
  }

  reset(entry: string, planted: string | undefined, marker: () => void, served?: Served): void {
    for (const event of EVENTS) process.removeAllListeners(event);
    process.on("uncaughtException", (error) => Activity.current?.onMishap({ kind: "threw", error }));
    process.on("unhandledRejection", (error) => Activity.current?.onMishap({ kind: "threw", error }));
    process.on("beforeExit", () => {
      // At once: by the loop's next turn, a timer that has come due may have begun new work.
      this.onIdle();
      setImmediate(() => {});
    });
    process.exit = () => {
      const unwind = new Unwind("process.exit");
      Activity.current?.onMishap({ kind: "exited", stack: unwind.stack });
      throw unwind;
    };
    process.argv = [process.execPath, entry];
    process.chdir(this.#folder);
    this.#resetStreams(served);
    this.#plant(planted, marker);
    syncBuiltinESMExports();
  }

  #resetStreams(served: Served | undefined): void {
    this.printed = "";
    Object.assign(console, this.#console);
    let input: Readable | undefined = served?.input;
    // A stream ends only once, so each load needs its own.
    const emptyInput = (): Readable => Object.assign(Readable.from([], { objectMode: false }), { fd: 0 });
    Object.defineProperty(process, "stdin", { configurable: true, get: () => (input ??= emptyInput()) });
    process.stdout.write = writer((chunk) => {
      if (served) return served.take(chunk);
      this.printed += chunk;
      if (this.printed.length > 4 * KEPT_CHARACTERS) {
        this.printed = `${this.printed.slice(0, KEPT_CHARACTERS)}\n${this.printed.slice(-KEPT_CHARACTERS)}`;
      }
    });
    process.stderr.write = writer(() => {});
  }

  #plant(name: string | undefined, marker: () => void): void {
    // The global object inherits from Object.prototype, so this is a built-in too.
    // A careful program may have frozen the one, or both.
    const owner = Object.isExtensible(Object.prototype) ? Object.prototype : globalThis;
    if (this.#planted) Reflect.deleteProperty(owner, this.#planted);
    if (name) Reflect.defineProperty(owner, name, { value: marker, configurable: true, writable: true });
    this.#planted = name;
  }
}

function writer(take: (chunk: string) => void): typeof process.stdout.write {
  return (chunk: string | Uint8Array, ...rest: unknown[]) => {
    take(typeof chunk === "string" ? chunk : Buffer.from(chunk).toString());
    const callback = rest.at(-1);
    if (typeof callback === "function") queueMicrotask(() => callback());
    return true;
  };
}
