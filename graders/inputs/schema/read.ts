// Drafts 4 to 2020-12 and OpenAPI 3.0, read into rules.
import { isJsonObject, type Json, type JsonObject } from "../../base/json.ts";
import { text } from "../../base/text.ts";
import { formatNamed } from "./formats.ts";
import { checkKeywords, forbidsEverything } from "./keywords.ts";
import { portablePattern } from "./pattern.ts";
import { BOUNDS, COUNTS, type JsonType, mapValues, type Origin, type Rule, refuse, typeOf } from "./rule.ts";

export function readSchema(tool: string, document: JsonObject): Rule {
  const rules = new Map<string, Rule>();

  function read(schema: Json, pointer: string): Rule {
    const known = rules.get(pointer);
    if (known !== undefined) return known;
    const rule: Rule = { about: { tool, pointer } };
    rules.set(pointer, rule);
    if (!isJsonObject(schema)) return schema ? rule : Object.assign(rule, { type: [] });
    if (forbidsEverything(schema)) return Object.assign(rule, { type: [] });
    checkKeywords(schema, rule.about);
    if (schema.nullable !== true) return fill(rule, schema);
    rule.anyOf = [fill({ about: rule.about }, schema), { about: { tool, pointer }, type: ["null"] }];
    return rule;
  }

  function fill(rule: Rule, schema: JsonObject): Rule {
    const inner = (keyword: string, key?: string | number): Rule => {
      const [value, pointer] = [schema[keyword] as JsonObject, `${rule.about.pointer}/${keyword}`];
      return key === undefined ? read(value, pointer) : read(value[key] as Json, `${pointer}/${escapeToken(key)}`);
    };
    const list = (keyword: string): Rule[] => (schema[keyword] as Json[]).map((_, index) => inner(keyword, index));

    readValueKeywords(rule, schema);
    for (const keyword of ["allOf", "anyOf", "oneOf", "prefixItems"] as const) {
      if (schema[keyword] !== undefined) rule[keyword] = [...(rule[keyword] ?? []), ...list(keyword)];
    }
    for (const keyword of ["additionalProperties", "propertyNames"] as const) {
      if (schema[keyword] !== undefined) rule[keyword] = inner(keyword);
    }
    const rest = Array.isArray(schema.items) ? "additionalItems" : "items";
    if (rest === "additionalItems") rule.prefixItems = list("items");
    if (schema[rest] !== undefined) rule.items = inner(rest);
    if (isJsonObject(schema.properties)) {
      rule.properties = mapValues(schema.properties, (_, key) => inner("properties", key));
    }
    for (const source of Object.keys(schema.patternProperties ?? {})) {
      const pattern = portablePattern(source, rule.about, "patternProperties");
      rule.patternProperties = { ...rule.patternProperties, [pattern]: inner("patternProperties", source) };
      rule.about.keyRules = [...(rule.about.keyRules ?? []), { about: { ...rule.about }, pattern }];
    }
    if (typeof schema.$ref === "string") {
      rule.allOf = [...(rule.allOf ?? []), read(...resolve(document, schema.$ref, rule.about))];
    }
    return rule;
  }

  return read(document, "#");
}

function readValueKeywords(rule: Rule, schema: JsonObject): void {
  const { about } = rule;
  const also = (more: Omit<Rule, "about">): void => {
    rule.allOf = [...(rule.allOf ?? []), { about: { tool: about.tool, pointer: about.pointer }, ...more }];
  };
  for (const keyword of [...BOUNDS, ...COUNTS]) {
    const limit = schema[keyword];
    if (typeof limit === "number") rule[keyword] = limit;
  }
  // Draft 4 and OpenAPI 3.0 make a bound exclusive with a flag.
  if (schema.exclusiveMinimum === true) rule.exclusiveMinimum = rule.minimum;
  if (schema.exclusiveMaximum === true) rule.exclusiveMaximum = rule.maximum;
  if (Array.isArray(schema.enum)) rule.enum = schema.enum;
  if (schema.const !== undefined && rule.enum !== undefined) also({ enum: [schema.const] });
  else if (schema.const !== undefined) rule.enum = [schema.const];
  if (schema.type !== undefined) rule.type = [schema.type].flat() as JsonType[];
  else if (rule.enum !== undefined) rule.type = [...new Set(rule.enum.map(typeOf))];
  if (Array.isArray(schema.required)) rule.required = schema.required as string[];
  if (schema.uniqueItems === true) rule.uniqueItems = true;
  if (typeof schema.pattern === "string") rule.pattern = portablePattern(schema.pattern, about, "pattern");
  if (typeof schema.format === "string") {
    about.format = schema.format;
    const format = formatNamed(schema.format);
    // The validator gets only the formats that are judged.
    rule.format = format?.checkedAs ?? "";
    if (format !== undefined && format.checkedAs === undefined) also({ pattern: format.plain.source });
  }
  about.hasDefault = schema.default !== undefined;
  about.suggested = [schema.examples, schema.example].flat().filter((value) => value !== undefined);
}

function escapeToken(key: string | number): string {
  return String(key).replaceAll("~", "~0").replaceAll("/", "~1");
}

function resolve(document: JsonObject, ref: string, origin: Origin): [schema: Json, pointer: string] {
  const decoded = ref.replace(/(?:%[\da-f]{2})+/gi, (run) =>
    new TextDecoder().decode(Uint8Array.from(run.split("%").slice(1), (byte) => Number.parseInt(byte, 16))),
  );
  const [head, ...tokens] = decoded.split("/");
  let target: Json | undefined = head === "#" ? document : undefined;
  for (const token of tokens) {
    const key = token.replaceAll("~1", "/").replaceAll("~0", "~");
    const found: boolean = typeof target === "object" && target !== null && Object.hasOwn(target, key);
    target = found ? (target as JsonObject)[key] : undefined;
  }
  if (isJsonObject(target) || typeof target === "boolean") return [target, [head, ...tokens].join("/")];
  return refuse(
    origin,
    "$ref",
    text(
      `${ref} is not a schema inside this tool's parameters. Copy the definition into their $defs.`,
      `${ref} 不是这个工具的 parameters 里的 schema。请把它的定义复制到其中的 $defs。`,
      `${ref} 不是這個工具的 parameters 裡的 schema。請把它的定義複製到其中的 $defs。`,
    ),
  );
}
