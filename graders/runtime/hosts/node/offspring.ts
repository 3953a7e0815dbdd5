// Workers and Node's child processes start outside the host, and resolve packages by themselves.
import { existsSync, mkdtempSync, realpathSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import type { Places } from "./resolve.ts";

/** Has each of them run this source before its own code. */
export function preload(format: "commonjs" | "module", source: string): void {
  const file = join(mkdtempSync(join(tmpdir(), "preload-")), format === "module" ? "preload.mjs" : "preload.cjs");
  writeFileSync(file, source);
  const [flag, value] = format === "module" ? ["--import", pathToFileURL(file).href] : ["--require", file];
  process.env.NODE_OPTIONS = `${Reflect.get({ ...process.env }, "NODE_OPTIONS") ?? ""} ${flag} ${JSON.stringify(value)}`;
  const threads: typeof import("node:worker_threads") = require("node:worker_threads");
  threads.Worker = new Proxy(threads.Worker, {
    construct: (Worker, [script, options], subclass) =>
      Reflect.construct(
        Worker,
        [script, { ...options, execArgv: [...(options?.execArgv ?? []), flag, value] }],
        subclass,
      ),
  });
}

/** The private copy has no packages of its own. A link costs nothing; where none can be made, a hook finds them. */
export function sharePackages({ root, origin, nodeModules }: Places): void {
  const packages = nodeModules ?? (origin && nearestPackages(origin));
  if (!packages || isLinked(join(root, "node_modules"), packages)) return;
  process.env.NODE_PATH = packages;
  const parent = JSON.stringify(pathToFileURL(packages).href);
  const hook = `export const resolve = (specifier, context, next) =>
    next(specifier, context).catch((error) => {
      if (error.code !== "ERR_MODULE_NOT_FOUND" || specifier.startsWith(".")) throw error;
      return next(specifier, { ...context, parentURL: ${parent} });
    });`;
  const url = JSON.stringify(`data:text/javascript,${encodeURIComponent(hook)}`);
  preload("module", `import { register } from "node:module";\nregister(${url});`);
}

function isLinked(link: string, target: string): boolean {
  try {
    // A junction needs no privilege on Windows.
    if (!existsSync(link)) symlinkSync(target, link, "junction");
    return realpathSync.native(link) === realpathSync.native(target);
  } catch {
    return false;
  }
}

function nearestPackages(folder: string): string | undefined {
  const packages = join(folder, "node_modules");
  if (existsSync(packages)) return packages;
  return dirname(folder) === folder ? undefined : nearestPackages(dirname(folder));
}
