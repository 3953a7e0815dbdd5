// The SDK's client, over a process that `launch` started, so that a server runs where all student code does.
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import type { Transport } from "@modelcontextprotocol/sdk/shared/transport.js";
import {
  type CallToolResult,
  CallToolResultSchema,
  JSONRPCMessageSchema,
  ListToolsResultSchema,
  McpError,
  type Tool,
} from "@modelcontextprotocol/sdk/types.js";
import manifest from "../../package.json" with { type: "json" };
import { messageOf } from "../base/errors.ts";
import type { JsonObject } from "../base/json.ts";
import { shorten } from "../base/visible.ts";
import { Allowance } from "../runtime/process/allowance.ts";
import type { StudentProcess } from "../runtime/process/launch.ts";
import type { Outcome } from "../runtime/program.ts";
import { objectIn, onObjects, type Protocol, type Talk } from "./talk.ts";

export type Listing = { readonly tools: readonly Tool[] } | { readonly refusal: string };

export interface McpTalk extends Talk {
  listTools(): Promise<Listing>;
}

const MOST_PAGES = 1000;
const MOST_UNREAD_BYTES = 2 ** 20;
/** The runner keeps the time. */
const UNTIMED = { timeout: 2 ** 31 - 1 };

export const mcp: Protocol<McpTalk> = (process) => {
  const client = new Client({ name: manifest.name, version: manifest.version });
  return {
    greet: () => client.connect(transportOn(process), UNTIMED).then(() => ({}), refusalFor),
    ask: (raw) =>
      client
        .request({ method: "tools/call", params: JSON.parse(raw) }, CallToolResultSchema, UNTIMED)
        .then((result): Outcome => ({ kind: "returned", value: asResult(result) }), outcomeOfError),
    listTools: () => allPages(client).catch(refusalFor),
    end: () => client.close(),
  };
};

function transportOn({ input, output }: StudentProcess): Transport {
  const transport: Transport = {
    start: async () =>
      onObjects(output, (line) => {
        // A server that floods the client with requests, and reads no reply, must not fill the grader's memory.
        if (input.writableLength > MOST_UNREAD_BYTES) return;
        const message = JSONRPCMessageSchema.safeParse(line);
        if (message.success) transport.onmessage?.(message.data);
      }),
    send: async (message) => void input.write(`${JSON.stringify(message)}\n`),
    close: async () => transport.onclose?.(),
  };
  return transport;
}

async function allPages(client: Client): Promise<Listing> {
  const tools: Tool[] = [];
  const allowance = new Allowance();
  let cursor: string | undefined;
  let pages = 0;
  for (; pages < MOST_PAGES && !allowance.isSpent; pages++) {
    const params = cursor === undefined ? {} : { cursor };
    const page = await client.request({ method: "tools/list", params }, ListToolsResultSchema, UNTIMED);
    tools.push(...allowance.admit(page.tools, JSON.stringify(page.tools)));
    cursor = page.nextCursor;
    if (!cursor) return { tools };
  }
  return { refusal: `nextCursor × ${pages}` };
}

/** A tool's result in the lessons' shape: the fields that it holds as JSON, and `ok` from `isError`. */
function asResult({ content, structuredContent, isError }: CallToolResult): JsonObject {
  const texts = content.flatMap((each) => (each.type === "text" ? [each.text] : []));
  // Some SDKs wrap the structured form in another object, and never the text.
  const fields = texts.map(objectIn).find(Boolean) ?? (structuredContent as JsonObject | undefined);
  const said = texts.join("\n");
  if (isError) return { ...fields, ok: false, error: said || "isError" };
  return { ok: true, ...(fields ?? { result: said }) };
}

function outcomeOfError(error: unknown): Outcome {
  if (error instanceof McpError) return { kind: "returned", value: { ok: false, error: error.message } };
  return { kind: "threw", error: { kind: "other", name: "InvalidToolResult", message: refusalFor(error).refusal } };
}

function refusalFor(error: unknown): { refusal: string } {
  return { refusal: shorten(messageOf(error).replace(/\s+/g, " "), 400) };
}
