// An MCP server in the place of a lesson's `dispatch`.
import { isJsonObject, type JsonObject } from "../base/json.ts";
import { shorten } from "../base/visible.ts";
import { showValue } from "../kit/describe.ts";
import { McpClient, SERVE } from "../kit/mcp/client.ts";
import { type Listing, listTools } from "../kit/mcp/listing.ts";
import { replyIn } from "../kit/mcp/reply.ts";
import type { Outcome } from "../runtime/program.ts";
import { type Streams, served } from "./served.ts";
import { answerOf, objectIn, type Talk } from "./talk.ts";

export interface McpTalk extends Talk {
  listTools(): Promise<Listing>;
}

export function mcp(streams: Streams): McpTalk {
  const server = served(streams, SERVE);
  const client = new McpClient(async (said) => answerOf(await server.ask(said)));
  return {
    async greet() {
      await server.greet();
      const [response] = (await client.open()).responses;
      return response?.result ? {} : { refusal: shorten(showValue(response?.error ?? null), 400) };
    },
    async ask(raw) {
      const { responses, answer } = await client.send([{ method: "tools/call", params: JSON.parse(raw) }]);
      return responses[0] ? outcomeOf(responses[0]) : answer.outcome;
    },
    listTools: () => listTools(client),
  };
}

/** A tool's result in the lessons' shape: the fields that it holds as JSON, and `ok` from `isError`. */
function outcomeOf(response: JsonObject): Outcome {
  const { kind, text, isRefusal, shown } = replyIn(response);
  if (kind === "malformed")
    return {
      kind: "threw",
      error: { kind: "other", name: "InvalidToolResult", message: shorten(showValue(shown), 400) },
    };
  const { content = [], structuredContent } = shown as { content?: JsonObject[]; structuredContent?: JsonObject };
  // Some SDKs wrap the structured form in another object, and never the text.
  const inText = content
    .map((block) => (block.type === "text" ? objectIn(String(block.text)) : undefined))
    .find(Boolean);
  const fields = inText ?? (isJsonObject(structuredContent) ? structuredContent : undefined);
  const value =
    kind === "success"
      ? { ok: true, ...(fields ?? { result: text }) }
      : { ...fields, ok: false, error: text || "isError", ...(isRefusal ? {} : { toolError: true }) };
  return { kind: "returned", value };
}
