import { mkdtempSync, writeFileSync } from "node:fs";
import { syncBuiltinESMExports } from "node:module";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Incident } from "../../../observations.ts";
import { placesIn } from "../errors.ts";
import type { Sources } from "../sources.ts";
import { pinVariables, rewriteEnvFiles, type Variables } from "./environment.ts";
import { guardNetwork } from "./network.ts";

/** The world of a lesson that has a service: its variables win, and nothing else can be reached. */
export class Isolation {
  readonly #sources: Sources;
  readonly #report: (incident: Incident) => void;
  #port: number | undefined;

  constructor(sources: Sources, report: (incident: Incident) => void) {
    this.#sources = sources;
    this.#report = report;
  }

  get isOn(): boolean {
    return this.#port !== undefined;
  }

  apply(variables: Variables, port: number): void {
    if (this.isOn && port !== this.#port) throw new Error("isolate() must be given the same port on each load");
    pinVariables(variables, (name) => {
      const [at] = placesIn(readerOfVariable(), this.#sources);
      if (at && name !== "toJSON") this.#report({ kind: "unset-variable", name, known: Object.keys(variables), at });
    });
    for (const folder of new Set([this.#sources.root, process.cwd()])) rewriteEnvFiles(folder, variables);
    if (this.isOn) return;
    this.#port = port;
    guardNetwork(require, port, (address) => {
      this.#report({ kind: "refused-address", address, at: placesIn(new Error().stack, this.#sources)[0] });
    });
    guardOffspring(port);
    syncBuiltinESMExports();
  }
}

/** The innermost frame that is not the host's. Libraries probe for many variables that they can do without. */
function readerOfVariable(): string | undefined {
  const frames = String(new Error().stack).split("\n").slice(1);
  return frames.find((frame) => !frame.includes(__filename));
}

/** Workers and Node's child processes load the guard before their own code. */
function guardOffspring(port: number): void {
  const guard = join(mkdtempSync(join(tmpdir(), "guard-")), "network.cjs");
  writeFileSync(guard, `(${guardNetwork})(require, ${port}, () => {});`);
  process.env.NODE_OPTIONS = `--require ${JSON.stringify(guard)}`;
  const threads: typeof import("node:worker_threads") = require("node:worker_threads");
  threads.Worker = new Proxy(threads.Worker, {
    construct: (Worker, [file, options], subclass) =>
      Reflect.construct(
        Worker,
        [file, { ...options, execArgv: [...(options?.execArgv ?? []), "--require", guard] }],
        subclass,
      ),
  });
}
