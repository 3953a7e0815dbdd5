// Calls made from the tools' schemas. They are the same under every seed.
import { isJsonObject, type Json, type JsonObject } from "../../base/json.ts";
import { distinct, writeCall } from "../../inputs/call.ts";
import type { RequestSpace } from "../../inputs/types.ts";
import type { ToolDefinition } from "../../schemas/tools.generated.ts";
import { callsOf } from "../dispatcher/calls.ts";
import { requiredIn } from "../model/filling.ts";
import { fieldsOf } from "../model/protocol.ts";
import type { LoopCall } from "./lesson.ts";

const ENOUGH = 4;
const ODD_TEXT = ' Ünï, "二" & more ';
const LONGEST_CALL = 2000;

export const isValid = (space: RequestSpace, call: LoopCall): boolean =>
  space.classify(writeCall(call)).verdict === "valid";
export const withArgument = (call: LoopCall, key: string, value: Json): LoopCall => ({
  name: call.name,
  arguments: { ...call.arguments, [key]: value },
});

/** Each tool with all its arguments, then others until there are enough for several at once. */
export function plainCalls(space: RequestSpace, tools: readonly ToolDefinition[]): LoopCall[] {
  const full = tools.map(({ name }) => callsOf(space, name).full);
  const varied = [2, 3, 4].flatMap((step) => full.map((call) => changed(space, call, (value) => stepped(value, step))));
  const others = space
    .valid(0)
    .flatMap(({ fixed, raw, name, arguments: given }) =>
      fixed && raw.length < LONGEST_CALL ? [{ name, arguments: given }] : [],
    );
  return distinct([...full, ...varied, ...others]).slice(0, Math.max(ENOUGH, tools.length));
}

/** Without the optional arguments, with text that is easily spoilt, and with values that look empty. */
export function oddCalls(space: RequestSpace, tools: readonly ToolDefinition[]): LoopCall[] {
  return tools.flatMap(({ name }) => {
    const { plain, full } = callsOf(space, name);
    const spoilable = changed(space, full, (value) =>
      typeof value === "string" ? ODD_TEXT : typeof value === "number" ? 2.5 : value,
    );
    const empty = changed(space, full, (value) => (typeof value === "number" ? 0 : value === true ? false : value));
    return distinct([full, plain, spoilable, empty]).slice(1);
  });
}

function stepped(value: Json, step: number): Json {
  if (typeof value === "number") return value + step;
  return typeof value === "string" ? `${value} ${step}` : value;
}

/** Each argument that is still valid after the change. */
function changed(space: RequestSpace, call: LoopCall, change: (value: Json) => Json): LoopCall {
  return Object.entries(call.arguments).reduce((whole, [key, value]) => {
    const next = withArgument(whole, key, change(value));
    return isValid(space, next) ? next : whole;
  }, call);
}

/** The required parameters whose schema names one type, with that type. */
export function typedParameters({ parameters }: ToolDefinition): [name: string, type: string][] {
  const properties = fieldsOf((parameters as JsonObject).properties);
  return requiredIn(parameters).flatMap((name) => {
    const schema = properties[name];
    const type = isJsonObject(schema) && !schema.nullable ? schema.type : undefined;
    return typeof type === "string" && type !== "null" ? [[name, type]] : [];
  });
}
