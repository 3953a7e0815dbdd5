import type { JsonObject } from "../../../base/json.ts";
import { typedParameters } from "../../../kit/loop/calls.ts";
import { requiredIn } from "../../../kit/model/filling.ts";
import { fieldsOf } from "../../../kit/model/protocol.ts";
import type { ToolDefinition } from "../../../schemas/tools.generated.ts";

export interface Parameter {
  readonly name: string;
  readonly isRequired: boolean;
  /** Where its schema names one. */
  readonly type?: string;
  /** Whether the model gets that type wrong on purpose. */
  readonly isTypeChecked: boolean;
}

/** The required ones first. */
export function parametersOf(tool: ToolDefinition): Parameter[] {
  const properties = fieldsOf((tool.parameters as JsonObject).properties);
  const required = requiredIn(tool.parameters);
  const checked = new Map(typedParameters(tool));
  return [...new Set([...required, ...Object.keys(properties)])].map((name) => {
    const { type } = fieldsOf(properties[name]);
    return {
      name,
      isRequired: required.includes(name),
      type: typeof type === "string" ? type : undefined,
      isTypeChecked: checked.has(name),
    };
  });
}
