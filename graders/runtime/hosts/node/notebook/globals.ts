// What Deno, tslab and ijavascript give a notebook, as far as a lesson's program has a use for it.
import { readFileSync, writeFileSync } from "node:fs";
import { readFile, writeFile } from "node:fs/promises";
import { inspect } from "node:util";
import { AskedForInput } from "../errors.ts";

const nothing = (): void => {};
const doingNothing = (...names: string[]): object => Object.fromEntries(names.map((name) => [name, nothing]));
const FORMATS = ["text", "html", "markdown", "md", "svg", "png", "jpeg", "image", "javascript", "raw", "mime"];

function askForInput(): never {
  throw new AskedForInput("nobody is there to answer");
}

export function kernelGlobals(): object {
  const env = {
    get: (name: string) => process.env[name],
    has: (name: string) => name in process.env,
    set: (name: string, value: string) => void Reflect.set(process.env, name, value),
    delete: (name: string) => void Reflect.deleteProperty(process.env, name),
    toObject: () => ({ ...process.env }),
  };
  const Deno = {
    env,
    args: [],
    inspect,
    cwd: () => process.cwd(),
    exit: (code?: number) => process.exit(code),
    readTextFile: (path: string) => readFile(path, "utf8"),
    readTextFileSync: (path: string) => readFileSync(path, "utf8"),
    writeTextFile: (path: string, text: string) => writeFile(path, text),
    writeTextFileSync: (path: string, text: string) => writeFileSync(path, text),
    test: nothing,
    jupyter: doingNothing("display", "broadcast", ...FORMATS),
  };
  const $$ = doingNothing("async", "done", "sendResult", "sendError", "clear", ...FORMATS);
  return { Deno, $$, display: nothing, alert: nothing, prompt: askForInput, confirm: askForInput };
}

function loadDotEnv(): object {
  try {
    process.loadEnvFile();
  } catch {
    // A student is right to leave `.env` out of a hand-in.
  }
  return { ...process.env };
}

/** A module that only the kernel has. */
export function kernelModule(specifier: string): object | undefined {
  if (specifier === "tslab") return { display: doingNothing(...FORMATS), newDisplay: () => doingNothing(...FORMATS) };
  if (!/^(jsr:@std|@std|https:\/\/deno\.land\/(std[^/]*|x))\/dotenv\b/.test(specifier)) return undefined;
  if (/\/load(\.ts)?$/.test(specifier)) loadDotEnv();
  return { load: async () => loadDotEnv(), loadSync: loadDotEnv, config: loadDotEnv };
}
