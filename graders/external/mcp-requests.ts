import { isJsonObject, type Json, type JsonObject, parseJson } from "../base/json.ts";
import { requestSpace } from "../inputs/request-space.ts";
import type { RequestSpace } from "../inputs/types.ts";
import type { ToolDefinition } from "../schemas/tools.generated.ts";

export interface McpRequests {
  readonly space: RequestSpace;
  /** Whether a request can go into `tools/call` and mean the same there, and right servers agree on it. */
  carries(raw: string): boolean;
}

export function mcpRequests(tools: readonly ToolDefinition[]): McpRequests {
  const space = requestSpace(tools);
  // The SDKs' servers drop arguments that they don't know, at any depth.
  const lenient = requestSpace(tools.map((tool) => ({ ...tool, parameters: opened(tool.parameters as JsonObject) })));
  const carries = (raw: string): boolean => {
    const call = parseJson(raw);
    if (!isJsonObject(call) || Object.keys(call).length !== 2) return false;
    if (typeof call.name !== "string" || !isJsonObject(call.arguments)) return false;
    const { verdict } = space.classify(raw);
    if (verdict === "unjudged") return true;
    return (verdict === "invalid" ? lenient : space).classify(JSON.stringify(call)).verdict === verdict;
  };
  return { space, carries };
}

function opened<Schema extends Json>(schema: Schema): Schema {
  return JSON.parse(JSON.stringify(schema), (key, value) =>
    key === "additionalProperties" && value === false ? undefined : value,
  );
}
