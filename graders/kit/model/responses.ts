import type { JsonObject } from "../../base/json.ts";
import { CREATED, renderRefusal, toolSettings, whyNotForOpenAi } from "./openai.ts";
import { type Item, isContent, listOf, type Message, namedEvent, type Protocol, pieces, textIn } from "./protocol.ts";
import {
  firstOf,
  missing,
  notStored,
  type Refusal,
  strayResult,
  unansweredCall,
  whyNoList,
  wrongType,
} from "./refusal.ts";
import { isPointer, ResponseStore } from "./response-store.ts";
import { whyNoTool } from "./tool-definition.ts";

const ROLES = ["system", "developer", "user", "assistant"];
const USAGE = {
  input_tokens: 1,
  input_tokens_details: { cached_tokens: 0 },
  output_tokens: 1,
  output_tokens_details: { reasoning_tokens: 0 },
  total_tokens: 2,
};

/** The Responses API. It remembers what it stored, so each service needs its own. */
export function responses(): Protocol {
  const store = new ResponseStore();
  return {
    pathEnding: "/responses",
    read: (body) => ({
      items: [
        ...(body.instructions ? [{ kind: "system" as const, text: textIn(body.instructions) }] : []),
        ...store.inputOf(body).map(itemOf),
      ],
      tools: listOf(body.tools).map(({ name, description, parameters }) => ({ name, description, parameters })),
      ...toolSettings(body),
    }),
    whyRefused(body, request) {
      const input = store.inputOf(body);
      return (
        whyNotForOpenAi(body, request) ??
        store.whyRefused(body) ??
        (input.length === 0 ? missing("input") : undefined) ??
        whyNoList(body, "tools") ??
        firstOf(listOf(body.tools), whyNoFunction) ??
        firstOf(input, whyNoItem) ??
        whyUnpaired(input)
      );
    },
    render(message, body, serial) {
      const output = outputOf(message, serial);
      const id = `resp_${serial}`;
      const head = { id, object: "response", created_at: CREATED, model: body.model ?? "", status: "completed" };
      const echoed = { tools: body.tools ?? [], conversation: store.conversationOf(body) };
      const whole = { ...head, ...echoed, error: null, incomplete_details: null, output, usage: USAGE };
      store.keep(body, whole);
      return { whole, events: () => eventsOf(whole, output) };
    },
    renderRefusal,
    manage: (method, path, body) => store.manage(method, path, body),
  };
}

function itemOf(item: JsonObject): Item {
  const id = textIn(item.call_id);
  if (item.type === "function_call") {
    return { kind: "call", id, name: textIn(item.name), arguments: textIn(item.arguments) };
  }
  if (item.type === "function_call_output") return { kind: "result", id, text: textIn(item.output), flagged: false };
  return { kind: item.role === "user" || item.role === "assistant" ? item.role : "system", text: textIn(item.content) };
}

function whyNoFunction(tool: JsonObject, index: number): Refusal | undefined {
  if (!tool.type) return missing(`tools[${index}].type`, "tool-definition");
  return tool.type === "function" ? whyNoTool(tool, `tools[${index}]`, "openai") : undefined;
}

function whyNoItem(item: JsonObject, index: number): Refusal | undefined {
  const param = `input[${index}]`;
  if (isPointer(item)) return notStored(param, item.id, 404);
  if (item.type === "function_call") {
    const lacking = ["call_id", "name", "arguments"].find((key) => typeof item[key] !== "string");
    return lacking ? wrongType(`${param}.${lacking}`, "string") : undefined;
  }
  if (item.type === "function_call_output") {
    if (typeof item.call_id !== "string") return missing(`${param}.call_id`, "stray-result");
    return isContent(item.output) ? undefined : wrongType(`${param}.output`, "string", "result-not-text");
  }
  if (!ROLES.includes(String(item.role))) return wrongType(`${param}.role`, ROLES.join(", "));
  return isContent(item.content) ? undefined : wrongType(`${param}.content`, "string, [{type, …}]");
}

function whyUnpaired(input: readonly JsonObject[]): Refusal | undefined {
  const idsOf = (wanted: string) => input.filter(({ type }) => type === wanted).map(({ call_id }) => call_id);
  const [called, answered] = [idsOf("function_call"), idsOf("function_call_output")];
  const stray = answered.find((id) => !called.includes(id));
  if (stray !== undefined) return strayResult("input", "function_call_output", String(stray));
  const open = called.find((id) => !answered.includes(id));
  return open === undefined ? undefined : unansweredCall("input", "function_call_output", [String(open)]);
}

function outputOf({ text, calls }: Message, serial: number): JsonObject[] {
  const status = "completed";
  const said = (words: string): JsonObject => {
    const content = [{ type: "output_text", text: words, annotations: [] }];
    return { type: "message", id: `msg_${serial}`, role: "assistant", status, content };
  };
  return [
    ...(text === undefined ? [] : [said(text)]),
    ...calls.map(({ id, ...called }, index) => ({
      type: "function_call",
      id: `fc_${serial}_${index}`,
      call_id: id,
      ...called,
      status,
    })),
  ];
}

function eventsOf(response: JsonObject, output: readonly JsonObject[]): string[] {
  const begun = { ...response, status: "in_progress", output: [], usage: null };
  const events: JsonObject[] = [
    { type: "created", response: begun },
    { type: "in_progress", response: begun },
    ...output.flatMap((item, output_index) =>
      [...(item.type === "message" ? textEvents(item) : callEvents(item)), { type: "output_item.done", item }].map(
        (event) => ({ ...event, output_index, item_id: item.id ?? null }),
      ),
    ),
    { type: "completed", response },
  ];
  return events.map((event, index) => namedEvent({ ...event, type: `response.${event.type}`, sequence_number: index }));
}

function textEvents(item: JsonObject): JsonObject[] {
  const [part = {}] = listOf(item.content);
  const text = textIn(part.text);
  const ofThePart: JsonObject[] = [
    { type: "content_part.added", part: { ...part, text: "" } },
    ...pieces(text).map((delta) => ({ type: "output_text.delta", delta, logprobs: [] })),
    { type: "output_text.done", text, logprobs: [] },
    { type: "content_part.done", part },
  ];
  return [
    { type: "output_item.added", item: { ...item, status: "in_progress", content: [] } },
    ...ofThePart.map((event) => ({ ...event, content_index: 0 })),
  ];
}

function callEvents(item: JsonObject): JsonObject[] {
  const text = textIn(item.arguments);
  return [
    { type: "output_item.added", item: { ...item, status: "in_progress", arguments: "" } },
    ...pieces(text).map((delta) => ({ type: "function_call_arguments.delta", delta })),
    { type: "function_call_arguments.done", name: textIn(item.name), arguments: text },
  ];
}
