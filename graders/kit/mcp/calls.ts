// The calls on which right servers agree. Each SDK makes its checks from types, and is lenient in ways of its own.
import { isJsonObject, type Json, type JsonObject, parseJson } from "../../base/json.ts";
import { type Call, distinct, withKey, withoutKey, write, writeCall } from "../../inputs/call.ts";
import { FIXED_SEED } from "../../inputs/prepared.ts";
import { requestSpace } from "../../inputs/request-space.ts";
import type { Kind, RequestSpace } from "../../inputs/types.ts";
import type { ToolDefinition } from "../../schemas/tools.generated.ts";
import { acceptedBy } from "./listing.ts";

/** Every call takes a round trip through an SDK. */
const MOST_VALID_OF_A_TOOL = 60;
const MOST_INVALID_OF_A_TOOL = 150;
const MOST_UNKNOWN_NAMES = 20;

export class JudgedCalls {
  readonly #tools: readonly ToolDefinition[];
  readonly #space: RequestSpace;
  #lenient: RequestSpace | undefined;
  #generated: { valid: string[]; invalid: Map<string, Kind> } | undefined;

  constructor(tools: readonly ToolDefinition[], space: RequestSpace) {
    this.#tools = tools;
    this.#space = space;
  }

  get valid(): readonly string[] {
    return this.#generate().valid;
  }

  get invalid(): string[] {
    return [...this.#generate().invalid.keys()];
  }

  kindOf(raw: string): Kind | undefined {
    return this.#generate().invalid.get(raw);
  }

  verdictOn(call: Call): "valid" | "invalid" | "unjudged" {
    const { verdict } = this.#space.classify(writeCall(call));
    // Python's SDK reads a text that holds JSON as that value.
    const holdsJson = (value: Json): boolean => typeof value === "string" && typeof parseJson(value) === "object";
    if (!hasUtf8(call) || (verdict === "valid" && Object.values(call.arguments).some(holdsJson))) return "unjudged";
    if (verdict !== "invalid") return verdict;
    this.#lenient ??= lenientSpace(this.#tools, ["format"]);
    for (const meant of [call.arguments, ...asSdksMayRead(call.arguments)])
      if (this.#lenient.classify(write(call.name, meant)).verdict !== "invalid") return "unjudged";
    return "invalid";
  }

  #generate(): { valid: string[]; invalid: Map<string, Kind> } {
    if (this.#generated) return this.#generated;
    const valid = distinct(
      this.#space.valid(FIXED_SEED).map(({ name, arguments: given }) => ({ name, arguments: given })),
    );
    const malformed = this.#space.malformed(FIXED_SEED).flatMap(({ raw, kind, fixed, gate }) => {
      const call = fixed && gate !== "envelope" ? callIn(raw) : undefined;
      return call ? [[writeCall(call), kind] as const] : [];
    });
    const kinds = new Map(malformed.toReversed());
    const invalid = distinct(malformed.map(([raw]) => JSON.parse(raw) as Call));
    this.#generated = {
      valid: this.#chosen(valid, "valid", MOST_VALID_OF_A_TOOL),
      invalid: new Map(
        this.#chosen(invalid, "invalid", MOST_INVALID_OF_A_TOOL).map((raw) => [raw, kinds.get(raw) as Kind]),
      ),
    };
    return this.#generated;
  }

  #chosen(calls: readonly Call[], verdict: "valid" | "invalid", most: number): string[] {
    const judged = calls.filter((call) => this.verdictOn(call) === verdict);
    const ofTools = this.#tools.flatMap(({ name, parameters }) => {
      const own = judged.filter((call) => call.name === name);
      // So that a server which hands the lesson's schema to a validator is always right.
      const accepted = acceptedBy(parameters as JsonObject, own);
      return spread(
        own.filter((_, index) => !Array.isArray(accepted) || accepted[index] === (verdict === "valid")),
        most,
      );
    });
    const unknown = judged.filter(({ name }) => this.#tools.every((tool) => tool.name !== name));
    return [...ofTools, ...spread(unknown, MOST_UNKNOWN_NAMES)].map(writeCall);
  }
}

/** The first half as they come, since the plainest and the limits come first, and then some from all over. */
function spread<T>(all: readonly T[], most: number): readonly T[] {
  if (all.length <= most) return all;
  const half = most / 2;
  const step = (all.length - half) / half;
  return [...all.slice(0, half), ...Array.from({ length: half }, (_, at) => all[half + Math.floor(at * step)] as T)];
}

/** Undefined for what tools/call has no place for. */
export function callIn(raw: string): Call | undefined {
  const call = parseJson(raw);
  const fits = isJsonObject(call) && typeof call.name === "string" && isJsonObject(call.arguments);
  return fits && Object.keys(call).length === 2 ? (call as Call) : undefined;
}

/** JSON.stringify escapes no surrogate but a lone one, for which many parsers refuse the whole line. */
export const hasUtf8 = (call: Call): boolean => !/\\ud[89a-f]/.test(JSON.stringify(call).replaceAll("\\\\", ""));

/** The SDKs' servers drop arguments that they don't know, at any depth. */
export function lenientSpace(tools: readonly ToolDefinition[], ignored: readonly string[] = []): RequestSpace {
  const isDropped = (key: string, value: unknown): boolean =>
    key === "additionalProperties" ? value === false : ignored.includes(key) && typeof value === "string";
  return requestSpace(JSON.parse(JSON.stringify(tools), (key, value) => (isDropped(key, value) ? undefined : value)));
}

/** With one value converted as pydantic would, or one null taken for an argument that was left out. */
function* asSdksMayRead(value: Json): Iterable<Json> {
  if (typeof value === "boolean") yield Number(value);
  if (value === 0 || value === 1) yield value === 1;
  if (typeof value === "string") {
    yield parseJson(value) ?? value;
    if (/^\s*[-+]?([\d_.]+(e[-+]?\d+)?|nan|inf|infinity)\s*$/i.test(value))
      yield Number(value.replaceAll("_", "")) || 0;
    if (/^(true|false|yes|no|on|off|[tfyn01])$/i.test(value)) yield true;
  }
  if (Array.isArray(value))
    for (const [index, item] of value.entries()) for (const each of asSdksMayRead(item)) yield value.with(index, each);
  for (const [key, member] of isJsonObject(value) ? Object.entries(value) : []) {
    if (member === null || member === "null") yield withoutKey(value as JsonObject, key);
    for (const each of asSdksMayRead(member)) yield withKey(value as JsonObject, key, each);
  }
}
