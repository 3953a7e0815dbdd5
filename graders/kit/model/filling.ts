// A real model writes every argument that the request's schema requires, also one that the lesson doesn't know.
import { GraderError } from "../../base/errors.ts";
import { isJsonObject, type Json, type JsonObject, parseJson } from "../../base/json.ts";
import { valuesAt } from "../../inputs/samples/sampler.ts";
import { readTool } from "../../inputs/tool.ts";
import { fieldsOf } from "./protocol.ts";

export const requiredIn = (schema: unknown): string[] =>
  [fieldsOf(schema as Json).required].flat().filter((each) => typeof each === "string");

/** What the lesson itself requires is left out on purpose, if at all. */
export function filledIn(written: string, offered: JsonObject, lessons: unknown): string {
  const given = parseJson(written);
  if (!isJsonObject(given)) return written;
  const lacking = requiredIn(offered).filter(
    (name) => !Object.hasOwn(given, name) && !requiredIn(lessons).includes(name),
  );
  if (lacking.length === 0) return written;
  return JSON.stringify({ ...given, ...Object.fromEntries(lacking.map((name) => [name, valueFor(name, offered)])) });
}

function valueFor(name: string, { properties, $defs = {}, definitions = {} }: JsonObject): Json {
  const schema = fieldsOf(fieldsOf(properties)[name]);
  const suggested = schema.default ?? [schema.examples].flat()[0];
  if (suggested != null) return suggested;
  const parameters = { type: "object", properties: { value: schema }, required: ["value"], $defs, definitions };
  try {
    return fieldsOf(valuesAt(readTool({ name, parameters }).place, 1)[0]).value ?? null;
  } catch (error) {
    if (!(error instanceof GraderError)) throw error;
    // The schema has a keyword that values can't be made for. Its type alone is the next best.
    const isBare = Object.keys(schema).every((key) => key === "type");
    return isBare ? null : valueFor(name, { properties: { [name]: { type: schema.type ?? "string" } } });
  }
}
