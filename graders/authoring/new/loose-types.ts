// Type names that benchmarks and Python programs write where JSON Schema has its own.
import { isJsonObject, type Json, type JsonObject } from "../../base/json.ts";

const MEANT: Readonly<Record<string, string>> = { dict: "object", float: "number", tuple: "array", any: "" };
const HOLD_SCHEMAS = ["items", "prefixItems", "additionalProperties", "propertyNames", "anyOf", "oneOf", "allOf"];
const NAME_SCHEMAS = ["properties", "patternProperties", "$defs", "definitions"];

/** Adds to `read` a note such as "dict → object" for each name that it meets. */
export function withStandardTypes(schema: Json, read: Set<string>): Json {
  if (Array.isArray(schema)) return schema.map((each) => withStandardTypes(each, read));
  if (!isJsonObject(schema)) return schema;
  const inEach = (named: JsonObject): JsonObject =>
    Object.fromEntries(Object.entries(named).map(([name, each]) => [name, withStandardTypes(each, read)]));
  const entries = Object.entries(schema).flatMap(([key, value]): [string, Json][] => {
    if (HOLD_SCHEMAS.includes(key)) return [[key, withStandardTypes(value, read)]];
    if (NAME_SCHEMAS.includes(key) && isJsonObject(value)) return [[key, inEach(value)]];
    if (key !== "type") return [[key, value]];
    const types = [value].flat().map((name) => {
      if (typeof name !== "string" || !Object.hasOwn(MEANT, name)) return name;
      read.add(`${name} → ${MEANT[name] || "{}"}`);
      return MEANT[name] as string;
    });
    return types.includes("") ? [] : [[key, Array.isArray(value) ? [...new Set(types)] : (types[0] as Json)]];
  });
  return Object.fromEntries(entries);
}
