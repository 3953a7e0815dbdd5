// More than half of the bundle would be packages that `grade` never uses, and reading them would slow its every start.
const HEAVY =
  /^(@babel\/parser|@hono|@lezer|hono|@modelcontextprotocol\/sdk|@jridgewell\/trace-mapping|acorn|acorn-walk|iconv-lite|js-yaml|json-schema-to-typescript|sucrase)(\/|$)/;

export const VENDOR_FILE = "vendor.cjs";

/** @returns {{ plugin: import("esbuild").Plugin, entry(): string }} `entry` is the source of the packages' own bundle. */
export function vendorPackages() {
  /** @type {Set<string>} */
  const specifiers = new Set();
  return {
    plugin: {
      name: "vendor",
      setup(build) {
        build.onResolve({ filter: HEAVY }, ({ path }) => ({ path, namespace: "vendor" }));
        build.onResolve({ filter: /./, namespace: "vendor" }, ({ path }) => ({ path, external: true }));
        build.onLoad({ filter: /./, namespace: "vendor" }, ({ path }) => {
          specifiers.add(path);
          return { contents: `module.exports = require("./${VENDOR_FILE}")["${path}"]();` };
        });
      },
    },
    entry: () => `module.exports = {${[...specifiers].sort().map((each) => `"${each}": () => require("${each}")`)}};`,
  };
}
