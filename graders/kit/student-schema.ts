// Judges a JSON Schema that a student's program made.
import { type Schema, Validator } from "@cfworker/json-schema";
import draft7 from "ajv/dist/refs/json-schema-draft-07.json" with { type: "json" };
import { messageOf } from "../base/errors.ts";
import type { Json } from "../base/json.ts";
import { withinTime } from "../base/time-limit.ts";

export type SchemaTrial =
  | { readonly kind: "tried"; readonly accepted: readonly boolean[] }
  /** `place` is a JSON pointer into the schema, and `reason` is the validator's, in English. */
  | { readonly kind: "invalid"; readonly place: string; readonly reason: string }
  | { readonly kind: "too-slow" };

/** A schema is untrusted: a pattern or a web of `$ref`s can keep a validator busy for years. */
const LIMIT_MS = 2000;
/** Without these, a short schema is quickly done with. Watching the time would take longer, as it starts a thread. */
const MAY_BE_SLOW = /pattern|format|\$\w*ref|^.{10000}/is;

let prepared: Validator | undefined;

function prepare(): Validator {
  // One flat document, which takes the drafts from 6 on once it knows their newer homes for subschemas.
  const { definitions, allOf } = draft7.properties;
  const properties = { ...draft7.properties, $defs: definitions, prefixItems: allOf };
  return new Validator(JSON.parse(JSON.stringify({ ...draft7, properties })), "7");
}

/** Whether this is a JSON Schema and, if so, which of the values it accepts by the rules of draft 2020-12. */
export function trySchema(schema: Json, values: readonly Json[]): SchemaTrial {
  prepared ??= prepare();
  const metaSchema = prepared;
  const work = (): SchemaTrial => {
    const deepest = metaSchema
      .validate(schema)
      .errors.sort((first, second) => second.instanceLocation.length - first.instanceLocation.length)[0];
    if (deepest) return { kind: "invalid", place: decodeURI(deepest.instanceLocation), reason: deepest.error };
    const validator = new Validator(structuredClone(schema) as Schema, "2020-12");
    return { kind: "tried", accepted: values.map((value) => validator.validate(value).valid) };
  };
  try {
    if (!MAY_BE_SLOW.test(JSON.stringify(schema))) return work();
    return withinTime(LIMIT_MS, work) ?? { kind: "too-slow" };
  } catch (error) {
    return { kind: "invalid", place: "#", reason: messageOf(error).split("\n")[0] ?? "" };
  }
}
