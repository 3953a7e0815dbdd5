import { createRequire, syncBuiltinESMExports } from "node:module";
import type { Incident } from "../../../observations.ts";
import { placesIn } from "../errors.ts";
import { preload } from "../offspring.ts";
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
    guardNetwork(createRequire(__filename), port, (address) => {
      this.#report({ kind: "refused-address", address, at: placesIn(new Error().stack, this.#sources)[0] });
    });
    preload("commonjs", `(${guardNetwork})(require, ${port}, () => {});`);
    syncBuiltinESMExports();
  }
}

/** The innermost frame that is not the host's. Libraries probe for many variables that they can do without. */
function readerOfVariable(): string | undefined {
  const frames = String(new Error().stack).split("\n").slice(1);
  return frames.find((frame) => !frame.includes(__filename));
}
