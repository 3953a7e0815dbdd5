// What a worker is made of. It has no network, so all of it is fetched for it.
import type { Language } from "../../languages.ts";

export const SUPPLIES = {
  python: { script: "python-host.js", wasm: "pyodide.asm.wasm", library: "python_stdlib.zip" },
  javascript: { script: "javascript-host.js", packages: "packages.js", compiler: "typescript.js" },
} as const satisfies Record<Language["id"], object>;

/** Python's memory, taken before any student's code has run. A worker starts from it several times faster. */
export interface Snapshot {
  readonly memory: Blob;
  /** Whether the standard modules that programs often use are in it. The first grade doesn't wait for those. */
  readonly isRich: boolean;
}

export type Supplies<Id extends Language["id"]> = Record<keyof (typeof SUPPLIES)[Id], Blob>;

/** A worker's first message. */
export type Boot<Id extends Language["id"]> = Supplies<Id> & {
  readonly port: MessagePort;
  readonly compiled?: WebAssembly.Module;
  readonly snapshot?: Snapshot;
};

/** What a worker says on its port once it can take a program. */
export type Booted = { readonly snapshot?: Snapshot } | { readonly failure: string };
