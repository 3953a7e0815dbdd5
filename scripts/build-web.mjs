// Bundles dist/web/: the hosts and the grader for a browser, and the students' site.
import { copyFileSync, existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { builtinModules, createRequire } from "node:module";
import { join, resolve } from "node:path";
import { build } from "esbuild";
import { root } from "./checkout.mjs";
import { licenceNotices } from "./licence-notices.mjs";

const WEB = join(root, "graders/runtime/web/browser");
const SITE = join(root, "graders/site/browser");
/** What a program may import in a browser. */
const PACKAGES = [
  "zod",
  "zod/v4",
  "openai",
  "openai/helpers/zod",
  "@anthropic-ai/sdk",
  "dotenv",
  "dotenv/config",
  "@modelcontextprotocol/server",
  "@modelcontextprotocol/server/stdio",
];
/** Packages that are one of Node's modules as they are. */
const AS_THEY_ARE = new Map(Object.entries({ events: "events/", stream: "readable-stream" }));
const require = createRequire(import.meta.url);

function pythonHost() {
  const folder = join(root, "graders/runtime/hosts/python");
  const files = readdirSync(folder, { recursive: true, encoding: "utf8" }).filter((file) => file.endsWith(".py"));
  return Object.fromEntries(
    files.map((file) => [file.replaceAll("\\", "/"), readFileSync(join(folder, file), "utf8")]),
  );
}

function nodeExports() {
  // Requiring one of these prints a warning.
  const names = [...builtinModules, "node:test"].filter(
    (name) => !/^_|^(sys|wasi|punycode|node:sqlite|node:quic|node:ffi)$|iter$/.test(name),
  );
  const exportsOf = (/** @type {string} */ name) => Object.keys(require(name)).filter((key) => !key.startsWith("_"));
  return { "node:sqlite": ["DatabaseSync"], ...Object.fromEntries(names.map((name) => [name, exportsOf(name)])) };
}

/** @type {Record<string, () => unknown>} */
const GENERATED = { "build:python-host": pythonHost, "build:node-exports": nodeExports };

/**
 * `x.browser.ts` takes the place of `x.ts`, and a file of browser/node/ that of one of Node's modules.
 * @type {import("esbuild").Plugin}
 */
const forBrowsers = {
  name: "for-browsers",
  setup(builder) {
    builder.onResolve({ filter: /^\..*\.ts$/ }, ({ path, resolveDir }) => {
      const twin = resolve(resolveDir, path.replace(/\.ts$/, ".browser.ts"));
      return existsSync(twin) ? { path: twin } : undefined;
    });
    builder.onResolve({ filter: /^build:/ }, ({ path }) => ({ path, namespace: "generated" }));
    builder.onLoad({ filter: /./, namespace: "generated" }, ({ path }) => ({
      contents: `export default ${JSON.stringify(GENERATED[path]?.())}`,
    }));
    builder.onResolve({ filter: /^(node:.*|process\/?|path|stream|ws)$/ }, ({ path, importer }) => {
      // Pyodide asks for them only under Node.
      if (/pyodide[^\\/]*$/.test(importer)) return { path, external: true };
      return { path: path.replace(/^node:|\/$/g, ""), namespace: "node" };
    });
    builder.onLoad({ filter: /./, namespace: "node" }, ({ path }) => {
      const file = join(WEB, "node", `${path.replace("/", "-")}.ts`);
      const source = AS_THEY_ARE.has(path)
        ? `require("${AS_THEY_ARE.get(path)}")`
        : `require(${JSON.stringify(file)}).default`;
      return { contents: `module.exports = ${source};`, resolveDir: root };
    });
  },
};

/** @param {string} dist */
export async function buildWeb(dist) {
  const web = join(dist, "web");
  const bundled = ["node_modules/typescript-js/lib/typescript.js"];
  /** @param {string} entry @param {string} output @param {import("esbuild").BuildOptions} options */
  const bundle = async (entry, output, options = {}) => {
    const { metafile } = await build({
      absWorkingDir: root,
      entryPoints: [entry],
      outfile: join(web, output),
      bundle: true,
      target: "es2022",
      format: "iife",
      minifyWhitespace: true,
      minifySyntax: true,
      legalComments: "none",
      plugins: [forBrowsers],
      tsconfig: join(WEB, "tsconfig.json"),
      ...options,
      metafile: true,
    });
    bundled.push(...Object.keys(metafile.inputs).filter((path) => !path.startsWith("(disabled)")));
  };
  const host = "/toolgrade/host.js";
  await Promise.all([
    bundle(join(WEB, "headless.ts"), "headless.js"),
    bundle(join(SITE, "main.tsx"), "site.js", { minify: true }),
    bundle(join(SITE, "offline.ts"), "offline.js"),
    bundle(join(SITE, "grader/main.ts"), "grader.js", { define: { "import.meta.url": '"file:///grader.js"' } }),
    bundle(join(WEB, "python/main.ts"), "python-host.js", {
      define: { "import.meta.url": '"file:///"' },
      // Pyodide refuses a worker that has this.
      banner: { js: "self.importScripts=undefined;" },
      logOverride: { "direct-eval": "silent" },
    }),
    bundle(join(WEB, "javascript/main.ts"), "javascript-host.js", {
      define: { __filename: JSON.stringify(host) },
      footer: { js: `//# sourceURL=${host}` },
    }),
    bundle("", "packages.js", {
      entryPoints: [],
      stdin: {
        contents: `module.exports={${PACKAGES.map((name) => `"${name}":()=>require("${name}")`)}}`,
        resolveDir: root,
      },
      platform: "node",
      format: "cjs",
      supported: { "dynamic-import": false },
      plugins: [],
    }),
  ]);
  for (const name of ["pyodide.asm.wasm", "python_stdlib.zip"])
    copyFileSync(join(root, "node_modules/pyodide", name), join(web, name));
  copyFileSync(join(dist, "hosts/node/typescript.cjs"), join(web, "typescript.js"));
  writeFileSync(join(web, "THIRD-PARTY-NOTICES.txt"), licenceNotices(bundled));
}
