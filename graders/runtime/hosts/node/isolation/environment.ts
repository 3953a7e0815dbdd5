import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";

/** A function is asked at each read, for a variable that only some readers may see. */
export type Variables = Readonly<Record<string, string | (() => string | undefined)>>;

const ENV_FILE = /^\.env(\.|$)|\.env$/i;
const ASSIGNED_NAME = /^\s*(?:export\s+)?(\w+)\s*[=:]/;
const real = process.env;

const readVariable = (variable: Variables[string]): string | undefined =>
  typeof variable === "function" ? variable() : variable;

/** Sets the variables so that nothing can change them. `onUnset` is called inside each read of one that nobody set. */
export function pinVariables(variables: Variables, onUnset: (name: string) => void): void {
  for (const [name, variable] of Object.entries(variables)) real[name] = readVariable(variable) ?? "";
  const isPinned = (name: string | symbol): name is string => Object.hasOwn(variables, name);
  const view = new Proxy(real, {
    get(target, name) {
      if (isPinned(name)) return readVariable(variables[name] ?? "");
      const value = Reflect.get(target, name);
      if (value === undefined && typeof name === "string") onUnset(name);
      return value;
    },
    set: (target, name, value) => isPinned(name) || Reflect.set(target, name, value),
    defineProperty: (target, name, { value }) => isPinned(name) || Reflect.set(target, name, value),
    deleteProperty: (target, name) => isPinned(name) || Reflect.deleteProperty(target, name),
  });
  Object.defineProperty(process, "env", {
    configurable: true,
    enumerable: true,
    get: () => view,
    set: (replacement) => Object.assign(view, replacement),
  });
}

/**
 * Puts the variables into the private copy's `.env` files, for a program that parses one into an object of its own.
 * A student is right to leave `.env` out of a hand-in, so one is made where there is none.
 */
export function rewriteEnvFiles(folder: string, variables: Variables): void {
  const pinned = Object.entries(variables).map(([name, variable]) => `${name}=${readVariable(variable) ?? ""}`);
  const entries = readdirSync(folder, { withFileTypes: true }).filter(({ name }) => ENV_FILE.test(name));
  if (!entries.some(({ name }) => name === ".env")) writeFileSync(join(folder, ".env"), `${pinned.join("\n")}\n`);
  for (const { name } of entries.filter((each) => each.isFile())) {
    const before = new TextDecoder().decode(readFileSync(join(folder, name)));
    const lines = before.replace(/\r?\n$/, "").split(/\r\n?|\n/);
    const own = lines.filter((line) => !Object.hasOwn(variables, ASSIGNED_NAME.exec(line)?.[1] ?? ""));
    const after = `${[...own, ...pinned].join("\n")}\n`;
    if (after !== before) writeFileSync(join(folder, name), after);
  }
}
