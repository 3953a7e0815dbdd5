// Whether a request describes the lesson's tools well enough for a model to call them.
import type { JsonObject } from "../../base/json.ts";
import type { ToolDefinition } from "../../schemas/tools.generated.ts";
import type { Finding } from "../check.ts";
import { requiredIn } from "../model/filling.ts";
import { fieldsOf, type OfferedTool } from "../model/protocol.ts";
import { typedParameters } from "./calls.ts";
import * as asking from "./findings/asking.ts";

const kindOf = (type: unknown): string => String(type).replace("integer", "number");

export function whyBadlyOffered(tool: ToolDefinition, offers: readonly OfferedTool[]): Finding | undefined {
  const { name } = tool;
  const offer = offers.find((each) => each.name === name);
  if (!offer) return asking.toolNotOffered(name);
  const [wanted, given] = [tool.parameters as JsonObject, fieldsOf(offer.parameters)];
  const schemaOf = (whole: JsonObject, key: string): JsonObject => fieldsOf(fieldsOf(whole.properties)[key]);
  const absent = Object.keys(fieldsOf(wanted.properties)).find(
    (key) => !Object.hasOwn(fieldsOf(given.properties), key),
  );
  if (absent !== undefined) return asking.parameterAbsent(name, absent);
  for (const [key, type] of typedParameters(tool)) {
    const [theirs, ours] = [schemaOf(given, key), schemaOf(wanted, key)];
    const hasChoices = "enum" in ours || "const" in ours;
    // Frameworks describe a class or a list of choices apart, and point at it.
    const isApart =
      theirs.type === undefined &&
      (hasChoices || type === "object") &&
      ["$ref", "anyOf", "allOf", "enum", "const"].some((each) => each in theirs);
    if (!isApart && kindOf(theirs.type) !== kindOf(type)) return asking.parameterMistyped(name, key, type);
    if (theirs.enum && !hasChoices) return asking.parameterNarrowed(name, key);
  }
  const optional = requiredIn(wanted).find((key) => !requiredIn(given).includes(key));
  if (optional !== undefined) return asking.parameterOptional(name, optional);
  const isDescribed = typeof offer.description === "string" && offer.description.trim() !== "";
  return isDescribed ? undefined : asking.notDescribed(name);
}
