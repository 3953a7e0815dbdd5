// What scripts/build-web.mjs provides, and packages that come without types.
declare module "build:python-host" {
  /** Sources, by their path in the host's folder. */
  const files: Record<string, string>;
  export default files;
}

declare module "build:node-exports" {
  /** The names that each of Node's modules exports. */
  const names: Record<string, string[]>;
  export default names;
}

declare module "pyodide/pyodide.asm.mjs" {
  const create: NonNullable<Parameters<typeof import("pyodide").loadPyodide>[0]>["createPyodideModule"];
  export default create;
}

declare module "util/util.js" {
  import util = require("node:util");
  export default util;
}

declare module "assert/build/assert.js" {
  import assert = require("node:assert");
  export default assert;
}

declare module "node-inspect-extracted" {
  export { format, formatWithOptions, inspect, stripVTControlCharacters } from "node:util";
}

declare module "*.css";
