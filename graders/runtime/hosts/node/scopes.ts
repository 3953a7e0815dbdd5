import { types } from "node:util";
import type { ContractName } from "../../../schemas/manifest.generated.ts";
import { folded } from "../../submission/names.ts";
import type { Compiled } from "./sources.ts";
import { bodiesOf } from "./tool-objects.ts";

/** One student module of one load. */
export interface Scope {
  readonly compiled: Compiled;
  readonly exports: () => unknown;
  getters: readonly (readonly [spelling: string, get: () => unknown])[];
}

export interface Found {
  readonly spelling: string;
  readonly value: unknown;
}

export function isUsable(kind: ContractName["kind"], value: unknown): boolean {
  if (kind === "instant") return types.isDate(value);
  return typeof value === "function" || (kind === "tool" && (attempt(() => bodiesOf(value)) ?? []).length > 0);
}

// A name that the program has not reached yet throws when it is read.
function attempt<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}

export function declaredIn(scope: Scope, wanted: (spelling: string) => boolean = () => true): Found[] {
  return scope.getters.flatMap(([spelling, get]) => (wanted(spelling) ? [{ spelling, value: attempt(get) }] : []));
}

function fieldsOf(owner: unknown, wanted: (spelling: string) => boolean): Found[] {
  const fields = Object(owner);
  const spellings = (attempt(() => Object.getOwnPropertyNames(fields)) ?? []).filter(wanted);
  return spellings.map((spelling) => ({ spelling, value: attempt(() => fields[spelling]) }));
}

/** The best spelling of a name and its value. Of equals the first wins, and the entry is the first scope. */
export function findBinding(scopes: readonly Scope[], { name, kind }: ContractName): Found | undefined {
  // Nearly always the entry declares the name exactly, and nothing can outrank that.
  const exact = attempt(() => scopes[0]?.getters.find(([spelling]) => spelling === name)?.[1]());
  const isPlain = (value: unknown): boolean => (kind === "instant" ? types.isDate(value) : typeof value === "function");
  if (isPlain(exact)) return { spelling: name, value: exact };
  const foldedName = folded(name);
  const wanted = (spelling: string): boolean => folded(spelling) === foldedName;
  const rank = ({ spelling, value }: Found): number =>
    16 * Number(!isUsable(kind, value)) +
    8 * Number(!isPlain(value)) +
    4 * Number(spelling !== name) +
    2 * Number(spelling.startsWith("_")) +
    Number(/^[A-Z]/.test(spelling));
  return scopes
    .flatMap((scope) => {
      const exports = attempt(scope.exports);
      const main = scope.compiled.format === "module" ? attempt(() => Object(exports).default) : exports;
      const name = typeof main === "function" ? attempt(() => main.name) : undefined;
      const namedMain = typeof name === "string" && wanted(name) ? [{ spelling: name, value: main }] : [];
      return [...declaredIn(scope, wanted), ...fieldsOf(exports, wanted), ...fieldsOf(main, wanted), ...namedMain];
    })
    .filter(({ value }) => value !== undefined)
    .sort((first, second) => rank(first) - rank(second))[0];
}
