// More than half of the bundle would be packages that `grade` never uses, and reading them would slow its every start.
export const SELDOM_USED = [
  ...["@babel/parser", "@hono", "@lezer", "hono", "@modelcontextprotocol/sdk", "@jridgewell/trace-mapping", "acorn"],
  ...["acorn-walk", "iconv-lite", "js-yaml", "json-schema-to-typescript", "sucrase"],
];

/** @type {(specifier: string) => string} */
const fileOf = (specifier) => `vendor-${/[\w-]+/.exec(specifier)}.cjs`;

/**
 * Each package, or scope of packages, gets a bundle of its own, which is read when it is first used.
 * @returns {{ plugin(packages: string[]): import("esbuild").Plugin, entries(): [file: string, source: string][] }}
 */
export function vendorPackages() {
  /** @type {Set<string>} */
  const specifiers = new Set();
  return {
    plugin: (packages) => ({
      name: "vendor",
      setup(build) {
        const filter = new RegExp(`^(${packages.join("|")})(/|$)`);
        build.onResolve({ filter }, ({ path }) => ({ path, namespace: "vendor" }));
        build.onResolve({ filter: /./, namespace: "vendor" }, ({ path }) => ({ path, external: true }));
        build.onLoad({ filter: /./, namespace: "vendor" }, ({ path }) => {
          specifiers.add(path);
          return { contents: `module.exports = require("./${fileOf(path)}")["${path}"]();` };
        });
      },
    }),
    entries() {
      const all = [...specifiers].sort();
      return [...new Set(all.map(fileOf))].map((file) => {
        const fields = all.filter((each) => fileOf(each) === file).map((each) => `"${each}": () => require("${each}")`);
        return [file, `module.exports = {${fields}};`];
      });
    },
  };
}
