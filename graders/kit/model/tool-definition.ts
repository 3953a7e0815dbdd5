// What the services ask of a tool's name and schema.
import { isJsonObject, type Json, type JsonObject } from "../../base/json.ts";
import { text } from "../../base/text.ts";
import { TYPES } from "../../inputs/schema/rule.ts";
import { fieldsOf, isName, NAME_PATTERN } from "./protocol.ts";
import { firstOf, invalid, missing, type Refusal, wrongType } from "./refusal.ts";

type Vendor = "openai" | "anthropic";

/** `param` is the path to the definition. */
export function whyNoTool(definition: JsonObject, param: string, vendor: Vendor): Refusal | undefined {
  const key = vendor === "openai" ? "parameters" : "input_schema";
  const schema = definition[key];
  if (definition.name === undefined) return missing(`${param}.name`, "tool-definition");
  if (!isName(definition.name)) return wrongType(`${param}.name`, NAME_PATTERN, "tool-definition");
  if (schema == null || (vendor === "openai" && JSON.stringify(schema) === "{}")) return undefined;
  if (fieldsOf(schema).type !== "object") return wrongType(`${param}.${key}`, '{"type": "object", …}', "tool-schema");
  return firstOf(
    schemasIn(schema, `${param}.${key}`),
    ([path, each]) =>
      whyNoSchema(each, path, vendor) ?? (definition.strict ? whyNotStrict(each, path, vendor) : undefined),
  );
}

/** A schema and those inside it, each with its path. */
export function schemasIn(schema: Json | undefined, path = ""): [string, JsonObject][] {
  if (!isJsonObject(schema)) return [];
  const members = ["properties", "$defs", "definitions", "anyOf", "oneOf", "allOf"].flatMap((key) => {
    const holder = schema[key];
    const entries = typeof holder === "object" && holder !== null ? Object.entries(holder) : [];
    return entries.flatMap(([name, each]) => schemasIn(each, `${path}.${key}.${name}`));
  });
  return [[path, schema], ...members, ...schemasIn(schema.items, `${path}.items`)];
}

function whyNoSchema(
  { type, required, items, prefixItems }: JsonObject,
  path: string,
  vendor: Vendor,
): Refusal | undefined {
  if (![type ?? []].flat().every((each) => TYPES.some((known) => known === each)))
    return wrongType(`${path}.type`, TYPES.join(", "), "tool-schema");
  if (required != null && !Array.isArray(required)) return wrongType(`${path}.required`, '["name", …]', "tool-schema");
  const lacksItems = vendor === "openai" && type === "array" && items === undefined && prefixItems === undefined;
  return lacksItems ? missing(`${path}.items`, "tool-schema") : undefined;
}

function whyNotStrict(schema: JsonObject, path: string, vendor: Vendor): Refusal | undefined {
  if (![schema.type].flat().includes("object")) return undefined;
  if (schema.additionalProperties !== false) {
    const message = text(
      `With 'strict', '${path}' must have "additionalProperties": false.`,
      `启用 'strict' 时，'${path}' 必须写明 "additionalProperties": false。`,
      `啟用 'strict' 時，'${path}' 必須寫明 "additionalProperties": false。`,
    );
    return invalid("tool-schema", path, message);
  }
  const optional = Object.keys(fieldsOf(schema.properties)).find((name) => ![schema.required].flat().includes(name));
  if (vendor !== "openai" || optional === undefined) return undefined;
  const message = text(
    `With 'strict', '${path}.required' must list every property. It lacks '${optional}'.`,
    `启用 'strict' 时，'${path}.required' 必须列出所有属性，现在缺少 '${optional}'。`,
    `啟用 'strict' 時，'${path}.required' 必須列出所有屬性，現在缺少 '${optional}'。`,
  );
  return invalid("tool-schema", path, message);
}
