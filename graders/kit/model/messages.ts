import { isJsonObject, type Json, type JsonObject, parseJson } from "../../base/json.ts";
import { text } from "../../base/text.ts";
import {
  fieldsOf,
  type Item,
  isContent,
  listOf,
  type Message,
  namedEvent,
  type Protocol,
  pieces,
  type Rendered,
  textIn,
} from "./protocol.ts";
import {
  firstOf,
  invalid,
  missing,
  notTogether,
  type Refusal,
  strayResult,
  unansweredCall,
  whyNoList,
  wrongType,
} from "./refusal.ts";
import { Threads } from "./threads.ts";
import { whyNoTool } from "./tool-definition.ts";

const ERROR_TYPES: Readonly<Record<number, string>> = {
  400: "invalid_request_error",
  401: "authentication_error",
  404: "not_found_error",
  429: "rate_limit_error",
};

const RESULTS_FIRST = text(
  "The tool_result blocks must come first in their user turn, before any text.",
  "在用户消息里，tool_result 块必须排在最前面，文字只能放在它们之后。",
  "在使用者訊息裡，tool_result 區塊必須排在最前面，文字只能放在它們之後。",
);

/** Anthropic's Messages API. It remembers its threads, so each service needs its own. */
export function messages(): Protocol {
  const threads = new Threads();
  return {
    pathEnding: "/messages",
    read(given) {
      const body = threads.whole(given);
      const { type = "auto", disable_parallel_tool_use } = fieldsOf(body.tool_choice);
      return {
        items: [
          ...(body.system ? [{ kind: "system" as const, text: textIn(body.system) }] : []),
          ...listOf(body.messages).flatMap(({ role, content }) => blocksOf(content).map((each) => itemOf(role, each))),
        ],
        tools: listOf(body.tools).map(({ name, description, input_schema: parameters }) => ({
          name,
          description,
          parameters,
        })),
        choice: type === "auto" || type === "none" ? type : "required",
        parallel: disable_parallel_tool_use !== true,
      };
    },
    whyRefused(body, { headers }) {
      const history = listOf(threads.whole(body).messages);
      const lacking = ["model", "max_tokens"].find((key) => !body[key]);
      if (!headers["anthropic-version"]) return missing("anthropic-version");
      if (lacking || history.length === 0) return missing(lacking ?? "messages");
      return (
        threads.whyRefused(body) ??
        whyNoList(body, "tools") ??
        firstOf(listOf(body.tools), whyNoCustomTool) ??
        firstOf(history, whyNoMessage) ??
        whyUnpaired(history)
      );
    },
    // A call's input is always an object here.
    carry: (written) => JSON.stringify(fieldsOf(parseJson(written))),
    render(message, body, serial) {
      const rendered = render(message, body, serial);
      threads.keep(body, rendered.whole);
      return rendered;
    },
    renderRefusal: ({ status, message }) => ({
      type: "error",
      error: { type: ERROR_TYPES[status] ?? "api_error", message: message.en },
      request_id: "req_scripted",
    }),
  };
}

const blocksOf = (content: Json | undefined): JsonObject[] =>
  Array.isArray(content) ? listOf(content) : [{ type: "text", text: textIn(content) }];

function itemOf(role: Json | undefined, block: JsonObject): Item {
  if (block.type === "tool_use") {
    return { kind: "call", id: textIn(block.id), name: textIn(block.name), arguments: textIn(block.input) };
  }
  if (block.type === "tool_result") {
    const flagged = block.is_error === true || block.status === "failed";
    return { kind: "result", id: textIn(block.tool_use_id), text: textIn(block.content ?? ""), flagged };
  }
  return { kind: role === "user" || role === "assistant" ? role : "system", text: textIn(block.text ?? "") };
}

function whyNoCustomTool(tool: JsonObject, index: number): Refusal | undefined {
  const param = `tools.${index}`;
  if (tool.type === "function") return wrongType(`${param}.type`, "'custom'", "tool-definition");
  if ((tool.type ?? "custom") !== "custom") return undefined;
  if (!tool.input_schema) return missing(`${param}.input_schema`, "tool-definition");
  return whyNoTool(tool, param, "anthropic");
}

function whyNoMessage({ role, content }: JsonObject, index: number): Refusal | undefined {
  if (!["user", "assistant", "system"].includes(String(role)))
    return wrongType(`messages.${index}.role`, "user, assistant");
  if (!isContent(content)) return wrongType(`messages.${index}.content`, "string, [{type, …}]");
  return firstOf(listOf(content), (block, position) => {
    const param = `messages.${index}.content.${position}`;
    if (block.type === "tool_use" && !isJsonObject(block.input)) return wrongType(`${param}.input`, "object");
    if (block.type !== "tool_result") return undefined;
    if (role !== "user") return wrongType(`messages.${index}.role`, "user", "stray-result");
    if (block.is_error != null && block.status != null) return notTogether("status", "is_error");
    return isContent(block.content ?? "")
      ? undefined
      : wrongType(`${param}.content`, "string, [{type, …}]", "result-not-text");
  });
}

/** Each call is answered once, in the very next turn. Messages of one role in a row make one turn. */
function whyUnpaired(history: readonly JsonObject[]): Refusal | undefined {
  let open: string[] = [];
  let interruptedAt: number | undefined;
  for (const [index, { role, content }] of history.entries()) {
    for (const { type, id, tool_use_id } of blocksOf(content)) {
      if (type === "tool_use") open.push(String(id));
      if (role === "user" && type !== "tool_result" && open.length > 0) interruptedAt ??= index;
      if (type !== "tool_result") continue;
      if (!open.includes(String(tool_use_id)))
        return strayResult(`messages.${index}`, "tool_result", String(tool_use_id));
      if (interruptedAt !== undefined) return invalid("request", `messages.${interruptedAt}`, RESULTS_FIRST);
      open = open.filter((each) => each !== tool_use_id);
    }
    const next = history[index + 1];
    if (open.length > 0 && (!next || (role === "user" && next.role !== "user"))) {
      return unansweredCall(`messages.${index}`, "tool_result", open);
    }
  }
  return undefined;
}

function render({ text: words, calls }: Message, body: JsonObject, serial: number): Rendered {
  const content: JsonObject[] = [
    ...(words === undefined ? [] : [{ type: "text", text: words }]),
    ...calls.map((call) => ({ type: "tool_use", id: call.id, name: call.name, input: JSON.parse(call.arguments) })),
  ];
  const ending = { stop_reason: calls.length > 0 ? "tool_use" : "end_turn", stop_sequence: null };
  const usage = { input_tokens: 1, output_tokens: 1 };
  const whole = {
    id: `msg_${serial}`,
    type: "message",
    role: "assistant",
    model: body.model ?? "",
    content,
    ...ending,
    usage,
  };
  const events = (): JsonObject[] => [
    { type: "message_start", message: { ...whole, content: [], stop_reason: null } },
    ...content.flatMap((block, index) => blockEvents(block).map((event) => ({ ...event, index }))),
    { type: "message_delta", delta: ending, usage },
    { type: "message_stop" },
  ];
  return { whole, events: () => events().map(namedEvent) };
}

function blockEvents(block: JsonObject): JsonObject[] {
  const isText = block.type === "text";
  const deltas: JsonObject[] = isText
    ? pieces(textIn(block.text)).map((piece) => ({ type: "text_delta", text: piece }))
    : pieces(textIn(block.input)).map((partial_json) => ({ type: "input_json_delta", partial_json }));
  return [
    { type: "content_block_start", content_block: isText ? { ...block, text: "" } : { ...block, input: {} } },
    ...deltas.map((delta) => ({ type: "content_block_delta", delta })),
    { type: "content_block_stop" },
  ];
}
