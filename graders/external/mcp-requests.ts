import { requestSpace } from "../inputs/request-space.ts";
import type { RequestSpace } from "../inputs/types.ts";
import { callIn, hasUtf8, lenientSpace } from "../kit/mcp/calls.ts";
import type { ToolDefinition } from "../schemas/tools.generated.ts";

export interface McpRequests {
  readonly space: RequestSpace;
  /** Whether a request can go into `tools/call` and mean the same there, and right servers agree on it. */
  carries(raw: string): boolean;
}

export function mcpRequests(tools: readonly ToolDefinition[]): McpRequests {
  const space = requestSpace(tools);
  const lenient = lenientSpace(tools);
  const carries = (raw: string): boolean => {
    const call = callIn(raw);
    if (!call || !hasUtf8(call)) return false;
    const { verdict } = space.classify(raw);
    if (verdict === "unjudged") return true;
    return (verdict === "invalid" ? lenient : space).classify(JSON.stringify(call)).verdict === verdict;
  };
  return { space, carries };
}
