// Node's modules as a program finds them. Any name can be imported, and using one that is not here needs a computer.
import NODE_EXPORTS from "build:node-exports";
import assert from "assert/build/assert.js";
import events from "events";
import stream from "readable-stream";
import buffer from "../node/buffer.ts";
import crypto from "../node/crypto.ts";
import fs from "../node/fs.ts";
import fsPromises from "../node/fs-promises.ts";
import module, { notFound } from "../node/module.ts";
import os from "../node/os.ts";
import path from "../node/path.ts";
import process from "../node/process.ts";
import timers from "../node/timers.ts";
import timersPromises from "../node/timers-promises.ts";
import url from "../node/url.ts";
import util from "../node/util.ts";
import { lack } from "../worker.ts";

/** Standard input is empty, so it closes at once and no question is answered. */
function createInterface(): object {
  const lines = new events.EventEmitter();
  const close = (): void => void lines.emit("close");
  const ending = timers.setImmediate(close);
  return Object.assign(lines, {
    close: () => ending.hasRef() && ending.close() && close(),
    question: () => new Promise(() => {}),
    prompt() {},
    setPrompt() {},
    async *[Symbol.asyncIterator]() {},
  });
}

async function text(source: AsyncIterable<unknown>): Promise<string> {
  let all = "";
  for await (const chunk of source) all += chunk;
  return all;
}

const PROVIDED: Record<string, object> = {
  ...{ assert, buffer, console, crypto, events, fs, module, os, path, process, stream, timers, url, util },
  "assert/strict": assert.strict,
  "fs/promises": fsPromises,
  "path/posix": path,
  perf_hooks: { performance },
  readline: { createInterface },
  "readline/promises": { createInterface },
  "stream/consumers": { text },
  "timers/promises": timersPromises,
  "util/types": util.types,
  worker_threads: { isMainThread: true, parentPort: null, workerData: null },
};

export function standIn(name: string): unknown {
  const needed = (): never => lack("module", name);
  // biome-ignore lint/complexity/useArrowFunction: it must be a constructor too
  return new Proxy(function () {}, {
    apply: needed,
    construct: needed,
    get: (target, key) =>
      typeof key === "symbol" || key === "then" || key in target ? Reflect.get(target, key) : needed(),
  });
}

export function builtIn(specifier: string): object {
  const name = specifier.replace(/^node:/, "");
  // A later Node may have it.
  const names = NODE_EXPORTS[name] ?? NODE_EXPORTS[specifier];
  if (!names) throw notFound(specifier);
  PROVIDED[name] ??= {};
  const provided = PROVIDED[name];
  for (const key of names) if (!(key in provided)) Reflect.set(provided, key, standIn(`${name}.${key}`));
  return provided;
}
