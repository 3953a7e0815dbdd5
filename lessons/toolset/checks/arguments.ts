// What a signature allows, and the arguments that it is probed with.
import { isJsonObject, type Json, type JsonObject, parseJson } from "toolgrade/kit";
import { CHOICES, mayBeLeftOut, type Parameter, type Scalar, type Signature } from "./signature.ts";

export type Invalidity = "not-json" | "not-an-object" | "missing-argument" | "boolean-for-number" | "wrong-type";

export type Reading =
  | { readonly kind: "valid"; readonly received: JsonObject }
  | { readonly kind: "invalid"; readonly why: Invalidity }
  /** The assignment lets the student choose, so long as the schema and dispatch choose alike. */
  | { readonly kind: "open" }
  | { readonly kind: "unjudged" };

const IS: Record<Scalar, (value: Json) => boolean> = {
  string: (value) => typeof value === "string",
  integer: Number.isInteger,
  number: (value) => typeof value === "number",
  boolean: (value) => typeof value === "boolean",
  choice: (value) => CHOICES.includes(value as string),
};

function fits({ type, list, nullable }: Parameter, value: Json): boolean {
  if (value === null) return nullable !== undefined;
  return list ? Array.isArray(value) && value.every(IS[type]) : IS[type](value);
}

/** Python and JavaScript read these differently: `1.0`, `1e2`, `NaN`, `Infinity`. */
const DISPUTED_NUMBER = /[:,[]\s*-?(\d+\.0+(?!\d)|[\d.]+[eE]|NaN|Infinity)/;

export function read({ parameters }: Signature, raw: string): Reading {
  if (raw.trim() === "" || DISPUTED_NUMBER.test(raw)) return { kind: "unjudged" };
  const given = parseJson(raw);
  if (!isJsonObject(given)) return { kind: "invalid", why: given === undefined ? "not-json" : "not-an-object" };
  let isOpen = Object.keys(given).some((key) => !parameters.some(({ name }) => name === key));
  const received: JsonObject = {};
  for (const parameter of parameters) {
    const value = given[parameter.name];
    if (value === undefined && !mayBeLeftOut(parameter)) return { kind: "invalid", why: "missing-argument" };
    if (value === null && !parameter.nullable && mayBeLeftOut(parameter)) isOpen = true;
    else if (value !== undefined && !fits(parameter, value)) return { kind: "invalid", why: whyNot(parameter, value) };
    const passed = value === undefined ? parameter.default : value;
    if (passed !== undefined) received[parameter.name] = passed;
  }
  return isOpen ? { kind: "open" } : { kind: "valid", received };
}

function whyNot({ type }: Parameter, value: Json): Invalidity {
  const isNumeric = type === "integer" || type === "number";
  return isNumeric && [value].flat().some(IS.boolean) ? "boolean-for-number" : "wrong-type";
}

/** The first is the plainest. Each type has its falsy value. */
export const SAMPLES: Record<Scalar, readonly [Json, Json, ...Json[]]> = {
  string: ["tea", "", "7", " Café 上海 "],
  integer: [2, 0, -40],
  number: [2.5, 0, 3, -0.25],
  boolean: [true, false],
  choice: ["small", "large"],
};

const STRANGERS: readonly Json[] = ["tea", "2", "true", "SMALL", "", 2, 1, 0, 2.5, true, false, null, {}];

/** The likeliest to be let through. */
const NEAREST: Record<Scalar, readonly Json[]> = {
  string: [2],
  integer: [true, 2.5],
  number: [true, "2"],
  boolean: [1],
  choice: ["SMALL"],
};

/** A bare type is tried with everything. Once it is dressed, a few values show whether it was lost on the way. */
function valuesFor({ name: _, type, list, ...dress }: Parameter, isAlone: boolean): Json[] {
  const [plain, falsy] = SAMPLES[type];
  const isThorough = isAlone && Object.keys(dress).length === 0;
  const [right, wrong] = isThorough ? [SAMPLES[type], STRANGERS] : [[plain, falsy], NEAREST[type]];
  if (!list) return [...right, ...wrong, null, ...(isThorough ? [[plain]] : [])];
  const odd = isThorough ? [[...right], [[plain]], [plain, null], [null, plain], plain, "", {}] : [];
  return [[plain], [], ...wrong.map((each) => [each]), null, ...odd];
}

/** Arguments of every kind, the plainest first. `read` says which is which. */
export function probesFor({ parameters }: Signature): Json[] {
  const valuesOf = (parameter: Parameter): Json[] => valuesFor(parameter, parameters.length === 1);
  const entries = parameters.map((parameter): [string, Json] => [parameter.name, valuesOf(parameter)[0] as Json]);
  const full = Object.fromEntries(entries);
  const without = (names: readonly string[]) => Object.fromEntries(entries.filter(([name]) => !names.includes(name)));
  const probes = [
    full,
    without(parameters.filter(mayBeLeftOut).map(({ name }) => name)),
    Object.fromEntries(entries.toReversed()),
    ...parameters.map(({ name }) => without([name])),
    ...parameters.flatMap((parameter) => valuesOf(parameter).map((value) => ({ ...full, [parameter.name]: value }))),
    { ...full, extra: 1 },
  ];
  return [...new Map(probes.map((probe) => [JSON.stringify(probe), probe])).values()];
}
