// Workers and Node's child processes start outside the host, and resolve packages by themselves.
import { existsSync, mkdtempSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { isLinked, resolverSource } from "../../javascript/packages.ts";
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

/** The private copy has no packages of its own. */
export function sharePackages({ root, origin, nodeModules }: Places): void {
  const packages = nodeModules ?? (origin && nearestPackages(origin));
  if (!packages || isLinked(join(root, "node_modules"), packages)) return;
  process.env.NODE_PATH = packages;
  preload("module", resolverSource(packages));
}

function nearestPackages(folder: string): string | undefined {
  const packages = join(folder, "node_modules");
  if (existsSync(packages)) return packages;
  return dirname(folder) === folder ? undefined : nearestPackages(dirname(folder));
}
