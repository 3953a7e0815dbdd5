// What `definitions()` gave, against the tools that were added.
import {
  type Flaw,
  isJsonObject,
  type Json,
  type JsonObject,
  type SchemaTrial,
  showValue,
  text,
  trySchema,
} from "toolgrade/kit";
import { probesFor, read } from "./arguments.ts";
import { DEFINITIONS as WRONG } from "./mistakes/definitions.ts";
import type { Tools } from "./model.ts";
import { SLIP, under } from "./rules.ts";
import type { Signature } from "./signature.ts";

const fieldsOf = (value: Json | undefined): JsonObject => (isJsonObject(value) ? value : {});
const nameOf = (entry: Json): Json | undefined => {
  const { type, function: described } = fieldsOf(entry);
  return type === "function" ? fieldsOf(described).name : type;
};

/** The part of a function's definition that has its name, description and parameters. */
export function definitionIn(listed: Json | undefined, name: string): JsonObject {
  return fieldsOf(fieldsOf((Array.isArray(listed) ? listed : []).find((each) => nameOf(each) === name)).function);
}

/** Without what says nothing about the fault, so that the rest fits on a line. */
export function showSchema(schema: Json | undefined): string {
  const { $schema: _, ...rest } = fieldsOf(schema);
  return showValue(isJsonObject(schema) ? rest : (schema ?? null));
}

export function definitionsFlaws(listed: Json, tools: Tools): (Flaw | undefined)[] {
  if (!Array.isArray(listed))
    return [[...tools.values()].includes("hosted") ? WRONG.notAList : under("listing", WRONG.notAList)];
  const flaws = [...tools].flatMap(([name, signature]) => {
    const entries = listed.filter((each) => nameOf(each) === name);
    const isFunction = entries.some((each) => fieldsOf(each).type === "function");
    if (entries.length > 1) return [under("listing", WRONG.listedTwice, SLIP)];
    if (signature === "hosted") return entries.length === 0 || isFunction ? [WRONG.hostedNotListed] : [];
    if (!isFunction) return [under("listing", WRONG.notListed)];
    const definition = definitionIn(listed, name);
    return [
      under("schema", schemaFlaw(definition.parameters ?? null, signature), SLIP),
      under("wording", wordingFlaw(definition, signature)),
    ];
  });
  // An entry of another shape is a tool that was listed wrongly, and no stranger.
  const hasStranger = listed.length > tools.size && listed.some((each) => !tools.has(nameOf(each) as string));
  return [...flaws, hasStranger ? under("strangers", WRONG.stranger) : undefined];
}

/** Why a schema could not be tried at all. */
export function untried(trial: Exclude<SchemaTrial, { kind: "tried" }>, schema: Json): Flaw {
  const expected = text("a valid JSON Schema", "合法的 JSON Schema", "合法的 JSON Schema");
  const flaw =
    trial.kind === "too-slow" ? { ...WRONG.tooSlow, isCostly: true } : WRONG.invalidSchema(trial.place, trial.reason);
  return { ...flaw, expected, actual: showSchema(schema) };
}

function schemaFlaw(schema: Json, signature: Signature): Flaw | undefined {
  const probes = probesFor(signature);
  const trial = trySchema(schema, probes);
  if (trial.kind !== "tried") return untried(trial, schema);
  const actual = showSchema(schema);
  const names = signature.parameters.map(({ name }) => name);
  const properties = Object.keys(fieldsOf(fieldsOf(schema).properties));
  if (fieldsOf(schema).type !== "object" || properties.sort().join() !== names.toSorted().join()) {
    const outline = `{"type": "object", "properties": {${names.map((name) => `"${name}": …`).join(", ")}}, …}`;
    return { ...WRONG.wrongProperties, expected: outline, actual };
  }
  for (const [index, probe] of probes.entries()) {
    const reading = read(signature, JSON.stringify(probe));
    const value = showValue(probe);
    if (reading.kind === "valid" && !trial.accepted[index]) {
      const leavesOut = Object.keys(fieldsOf(probe)).length < names.length;
      const expected = text(`a schema that accepts ${value}`, `接受 ${value} 的 schema`, `接受 ${value} 的 schema`);
      return { ...(leavesOut ? WRONG.requiresTooMuch : WRONG.refusesValid), expected, actual };
    }
    if (reading.kind === "invalid" && trial.accepted[index]) {
      const expected = text(`a schema that refuses ${value}`, `拒绝 ${value} 的 schema`, `拒絕 ${value} 的 schema`);
      const flaw = reading.why === "missing-argument" ? WRONG.requiresTooLittle : WRONG.acceptsInvalid;
      return { ...flaw, expected, actual };
    }
  }
  return undefined;
}

const says = (found: Json | undefined, wanted: string): boolean =>
  typeof found === "string" && found.trim().split(/\s+/).join(" ") === wanted.split(/\s+/).join(" ");

/** A nullable parameter may have its description on one of its alternatives. */
function describes(schema: Json | undefined, wanted: string): boolean {
  const { description, anyOf = [], oneOf = [], allOf = [] } = fieldsOf(schema);
  return says(description, wanted) || [anyOf, oneOf, allOf].flat().some((each) => describes(each, wanted));
}

function wordingFlaw(definition: JsonObject, { description, parameters }: Signature): Flaw | undefined {
  const field = (value: Json): string => `"description": ${showValue(value)}`;
  if (!says(definition.description, description)) {
    const actual = field(definition.description ?? null);
    return { ...WRONG.wrongDescription, expected: field(description), actual };
  }
  const properties = fieldsOf(fieldsOf(definition.parameters).properties);
  const bare = parameters.find((each) => each.description && !describes(properties[each.name], each.description));
  return (
    bare && {
      ...WRONG.parameterNotDescribed,
      expected: `"${bare.name}": {"description": "${bare.description}", …}`,
      actual: showSchema(definition.parameters),
    }
  );
}
