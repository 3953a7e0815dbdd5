// Makes a worker's global names those of Node. This is for likeness: the frame's policy is what contains a program.
import crypto from "../node/crypto.ts";
import { context, held, inTask, listeners } from "../node/event-loop.ts";
import process from "../node/process.ts";
import timers from "../node/timers.ts";
import util, { rememberProxies } from "../node/util.ts";
import { withImportsRestored } from "../node/vm.ts";
import { standIn } from "./built-ins.ts";
import { fetch } from "./loopback.ts";

const IN_BOTH =
  /^(globalThis|global|process|undefined|eval|is(NaN|Finite)|parse(Int|Float)|(en|de)codeURI.*|(un)?escape|console|constructor)$/;
const BOUND = ["atob", "btoa", "structuredClone", "queueMicrotask"] as const;
const BEYOND_THE_LOOP = ["MessageChannel", "BroadcastChannel", "CompressionStream", "DecompressionStream", "WebSocket"];
const NOT_IN_NODE = [
  "Worker",
  "XMLHttpRequest",
  "EventSource",
  "WebTransport",
  "FileReader",
  "FileReaderSync",
  "Temporal",
];
const BODY_READERS = ["arrayBuffer", "blob", "bytes", "formData", "json", "text"];

export function imitateNode(): void {
  listeners.onIdle = () => void process.emit("beforeExit");
  listeners.onError = (error) => void process.emit("uncaughtException", error);
  addEventListener("error", (event) => {
    event.preventDefault();
    listeners.onError(event.error);
  });
  addEventListener("unhandledrejection", (event) => {
    event.preventDefault();
    inTask(context.store, () => process.emit("unhandledRejection", event.reason));
  });

  for (const { prototype } of [Request, Response, Blob]) holdWhileAtWork(prototype, BODY_READERS);
  holdWhileAtWork(WebAssembly, ["compile", "instantiate"]);
  const subtle = globalThis.SubtleCrypto?.prototype ?? {};
  holdWhileAtWork(subtle, Object.keys(subtle));

  const kept = {
    ...Object.fromEntries(BOUND.map((name) => [name, globalThis[name].bind(globalThis)])),
    ...Object.fromEntries(BEYOND_THE_LOOP.map((name) => [name, standIn(name)])),
    ...{ ...timers, fetch, performance, crypto: Object.assign(crypto.webcrypto, { randomUUID: crypto.randomUUID }) },
  };
  // A student's undefined `name` or `location` must be undefined here too.
  for (let owner = globalThis; owner !== Object.prototype; owner = Object.getPrototypeOf(owner)) {
    if (owner === (EventTarget.prototype as object)) continue;
    for (const name of Object.getOwnPropertyNames(owner))
      if ((/^[a-z]/.test(name) && !IN_BOTH.test(name)) || NOT_IN_NODE.includes(name))
        Reflect.deleteProperty(owner, name);
  }
  Object.assign(globalThis, kept);

  const printer =
    (stream: typeof process.stdout) =>
    (...values: unknown[]): void =>
      void stream.write(`${util.format(...values)}\n`);
  for (const name of Object.keys(console)) Reflect.set(console, name, () => {});
  const [log, error] = [printer(process.stdout), printer(process.stderr)];
  Object.assign(console, { log, info: log, debug: log, dir: log, table: log, group: log, error, warn: error });

  const restoring = new Proxy(Function.prototype.toString, {
    apply: (target, self) => withImportsRestored(Reflect.apply(target, self, [])),
  });
  Object.defineProperty(Function.prototype, "toString", { value: restoring });
  rememberProxies();
}

function holdWhileAtWork(owner: object, names: readonly string[]): void {
  for (const name of names.filter((each) => each in owner)) {
    const apply = (work: () => Promise<unknown>, self: unknown, args: unknown[]) =>
      held(Reflect.apply(work, self, args));
    Reflect.set(owner, name, new Proxy(Reflect.get(owner, name), { apply }));
  }
}
