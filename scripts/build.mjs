// Bundles the grader into dist/. No dependency stays outside, so an installed copy starts fast and needs only Node.
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { cp, rm } from "node:fs/promises";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { build } from "esbuild";
import { buildWeb } from "./build-web.mjs";
import { buildStamp, root } from "./checkout.mjs";
import { licenceNotices } from "./licence-notices.mjs";
import { SELDOM_USED, vendorPackages } from "./vendor-plugin.mjs";

/** @typedef {import("esbuild").BuildOptions} BuildOptions */

const dist = join(root, "dist");
const ES_MODULES = {
  kit: "graders/kit/index.ts",
  library: "graders/library/index.ts",
  vitest: "graders/library/vitest.ts",
  job: "graders/platforms/job/job.ts",
};

/** @type {string[]} */
const bundledFiles = [];

/**
 * @param {string} entry
 * @param {string} output
 * @param {BuildOptions} options
 */
async function bundle(entry, output, options) {
  const { metafile } = await build({
    absWorkingDir: root,
    entryPoints: [entry],
    outfile: join(dist, output),
    bundle: true,
    platform: "node",
    target: "node20.20",
    format: "cjs",
    mainFields: ["module", "main"],
    external: ["vitest"],
    // json-schema-to-typescript loads it even when told not to format, and it is larger than all the rest.
    alias: { prettier: "node:util" },
    minifyWhitespace: true,
    minifySyntax: true,
    legalComments: "none",
    ...options,
    metafile: true,
  });
  bundledFiles.push(...Object.keys(metafile.inputs));
}

/** @type {BuildOptions} */
const IN_A_PAGE = { platform: "browser", target: "es2022", format: "iife", minify: true };

/**
 * One function expression. Cached bytecode can't `import()`.
 * @type {BuildOptions}
 */
const CACHEABLE = {
  banner: {
    js: '(function(require,__filename){"use strict";const __url=require("node:url").pathToFileURL(__filename).href;',
  },
  footer: { js: "return bundle})" },
  format: "iife",
  globalName: "bundle",
  define: { "import.meta.url": "__url" },
  supported: { "dynamic-import": false },
};

/**
 * A bundle that graders/bundle/cached-script.ts runs. It is all ASCII, which is read without decoding and kept at one
 * byte a character. esbuild leaves other characters in regular expressions and tagged templates, where an escape
 * means the same to all but a tag that reads raw text.
 * @type {typeof bundle}
 */
async function bundleCacheable(entry, output, options) {
  await bundle(entry, output, { ...CACHEABLE, ...options });
  const code = readFileSync(join(dist, output), "utf8");
  if (/String\.raw`[^`]*\P{ASCII}/u.test(code)) throw new Error(`${output} has a String.raw that is not ASCII.`);
  /** @type {(unit: string) => string} */
  const escaped = (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`;
  writeFileSync(join(dist, output), code.replace(/[\u0080-\uffff]/g, escaped));
}

/** @param {(name: string) => boolean} counts */
function digestOf(counts) {
  const hash = createHash("sha256");
  const names = readdirSync(dist, { recursive: true, encoding: "utf8" }).filter(counts);
  for (const name of names.sort()) hash.update(readFileSync(join(dist, name)));
  return hash.digest("hex");
}

/**
 * An ES module with the same exports as its source, all taken from the one bundle.
 * @param {[name: string, source: string]} module
 */
async function writeEsModule([name, source]) {
  const { metafile } = await build({
    absWorkingDir: root,
    entryPoints: [source],
    // Otherwise the names of an `export *` are not listed.
    bundle: true,
    packages: "external",
    platform: "node",
    format: "esm",
    write: false,
    metafile: true,
  });
  const names = Object.values(metafile.outputs).flatMap((output) => output.exports);
  const peer = name === "vitest" ? 'import * as vitest from "vitest";\nprovided.vitest = vitest;\n' : "";
  const code = `import { parts, provided } from "./parts.js";\n${peer}export const { ${names.join(", ")} } = parts.${name}();\n`;
  writeFileSync(join(dist, `${name}.js`), code);
}

/** It takes longer to bundle than all the rest, and changes only with its version. */
async function bundleTypeScript() {
  const [entry, output] = ["node_modules/typescript-js/lib/typescript.js", "hosts/node/typescript.cjs"];
  const { version } = JSON.parse(readFileSync(join(root, "node_modules/typescript-js/package.json"), "utf8"));
  const kept = join(root, "node_modules/.cache", `typescript-${version}.cjs`);
  bundledFiles.push(entry);
  if (existsSync(kept)) return cp(kept, join(dist, output));
  await bundle(entry, output, { minify: true, external: ["source-map-support"] });
  await cp(join(dist, output), kept);
}

await rm(dist, { recursive: true, force: true });
mkdirSync(dist);
const vendor = vendorPackages();
const lessons = readdirSync(join(root, "lessons")).filter((id) => existsSync(join(root, "lessons", id, "checks.ts")));
await Promise.all([
  bundleCacheable("graders/bundle/parts.ts", "grader.cjs", { plugins: [vendor.plugin(SELDOM_USED)] }),
  bundleCacheable("graders/bundle/grade-alone.ts", "grade.cjs", {
    plugins: [vendor.plugin([...SELDOM_USED, "execa"])],
  }),
  bundleCacheable("graders/runtime/hosts/node/main.ts", "hosts/node/bundle.cjs", {}),
  bundleTypeScript(),
  bundle("graders/platforms/job/start.ts", "platforms/start.mjs", { format: "esm" }),
  bundle("graders/classroom/dashboard/browser/main.tsx", "browser/dashboard.js", IN_A_PAGE),
  bundle("graders/review/browser/main.tsx", "browser/review.js", IN_A_PAGE),
  ...lessons.map((id) => bundle(`lessons/${id}/checks.ts`, `lesson-${id}.cjs`, { external: ["toolgrade/kit"] })),
  ...Object.entries(ES_MODULES).map(writeEsModule),
]);
const define = { BUNDLE_ID: JSON.stringify(digestOf((name) => name.endsWith(".cjs")).slice(0, 16)) };
await Promise.all([
  ...vendor.entries().map(([file, contents]) =>
    bundle("", file, {
      entryPoints: [],
      stdin: { contents, resolveDir: root },
      format: "iife",
      globalName: "bundle",
      // One package writes to any `module` that it can see.
      banner: { js: "module.exports=(function(module){" },
      footer: { js: "return bundle})()" },
    }),
  ),
  bundle("graders/bundle/start-cli.ts", "cli.cjs", { define }),
  bundle("graders/bundle/start-library.ts", "parts.js", { define, format: "esm" }),
  bundle("graders/bundle/start-node-host.ts", "hosts/node/host.cjs", { define }),
]);
await cp(join(root, "graders/runtime/hosts/python"), join(dist, "hosts/python"), {
  recursive: true,
  filter: (path) => !path.endsWith("__pycache__"),
});
for (const name of ["driver.py", "driver.mjs"])
  await cp(join(root, "graders/kit/model", name), join(dist, "model", name));
await cp(join(root, "graders/platforms/entry"), join(dist, "platforms"), { recursive: true });
const { parts } = await import(pathToFileURL(join(dist, "parts.js")).href);
await Promise.all([buildWeb(dist), parts.build().drawRequests()]);
writeFileSync(join(dist, "THIRD-PARTY-NOTICES"), licenceNotices(bundledFiles));
// Tells one build of the grader from another, also where the version number is the same.
writeFileSync(
  buildStamp,
  digestOf((name) => /\.([cm]?js|py)$/.test(name)),
);
