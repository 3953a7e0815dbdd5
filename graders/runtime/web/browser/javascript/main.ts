// The JavaScript host's worker: the same host as the command line's, on stand-ins for Node's modules.
import "../node/globals.ts";
import { takeLine } from "../../../hosts/node/line.browser.ts";
import fs from "../node/fs.ts";
import modules, { loader, notFound } from "../node/module.ts";
import process from "../node/process.ts";
import vm from "../node/vm.ts";
import { type Disk, end, runWorker } from "../worker.ts";
import { refuseHugeBuffers } from "./buffer-limit.ts";
import { builtIn } from "./built-ins.ts";
import { httpForDrivers } from "./loopback.ts";
import { imitateNode } from "./surroundings.ts";

const reader: { readAsText(blob: Blob): string } = new (Reflect.get(globalThis, "FileReaderSync"))();

const disk: Disk = {
  makeFolders: (path) => void fs.mkdirSync(path, { recursive: true }),
  write: (path, bytes) => fs.writeFileSync(path, bytes),
  read: (path) => fs.readFileSync(path) as Uint8Array,
  list: (path) => fs.readdirSync(path).map(String),
  look(path) {
    const stats = fs.lstatSync(path);
    return { isFolder: stats.isDirectory(), isFile: stats.isFile(), changedAt: Number(stats.ctimeMs) };
  },
};

/** A CommonJS bundle, which is read only if it is needed. */
function lazily<Exports>(bundle: Blob, filename: string): () => Exports {
  const module = { exports: {} };
  let isRun = false;
  return () => {
    const names = { module, exports: module.exports, require: loader.require, __filename: filename, __dirname: "/" };
    if (!isRun) {
      const run = vm.compileFunction(reader.readAsText(bundle), Object.keys(names), { filename });
      (run as (...values: unknown[]) => void)(...Object.values(names));
    }
    isRun = true;
    return module.exports as Exports;
  };
}

runWorker<"javascript">(async (boot) => {
  const packages = lazily<Record<string, () => unknown>>(boot.packages, "/node_modules/packages.js");
  const compiler = lazily(boot.compiler, "/node_modules/typescript.js");
  loader.require = (wanted) => {
    if (wanted === "./typescript.cjs") return compiler();
    if (wanted === "driver:node:http") return httpForDrivers;
    const specifier = wanted.replace(/^driver:/, "");
    if (modules.isBuiltin(specifier)) return builtIn(specifier);
    if (!Object.hasOwn(packages(), specifier)) throw notFound(specifier);
    return packages()[specifier]?.();
  };
  const loadEnvFile = (path = ".env"): void => {
    const { parse } = loader.require("dotenv") as { parse(text: unknown): object };
    for (const [name, value] of Object.entries(parse(fs.readFileSync(path)))) process.env[name] ??= value;
  };
  Object.assign(process, { exit: () => end(), loadEnvFile, getBuiltinModule: builtIn });
  builtIn("process");
  refuseHugeBuffers();
  imitateNode();
  // Only now, since its modules keep what they find as they load.
  const { serve } = await import("../../../hosts/node/main.ts");
  return {
    disk,
    open(folder) {
      process.chdir(folder);
      serve(() => {});
      return takeLine;
    },
  };
});
