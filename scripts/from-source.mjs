import { rm } from "node:fs/promises";
import { basename, join } from "node:path";
import { pathToFileURL } from "node:url";
import { build } from "esbuild";
import { root } from "./checkout.mjs";

/**
 * Imports a module of the grader, whose TypeScript Node 20 can't.
 * @param {string} path From graders/ down.
 */
export async function fromSource(path) {
  // Under node_modules, the compiled copy finds the packages that it needs.
  const outfile = join(root, "node_modules/.cache/toolgrade", `${basename(path, ".ts")}.${process.pid}.mjs`);
  const entryPoints = [join(root, "graders", path)];
  await build({ entryPoints, bundle: true, packages: "external", platform: "node", format: "esm", outfile });
  return import(pathToFileURL(outfile).href).finally(() => rm(outfile));
}
