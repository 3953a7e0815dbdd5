import type { JsonObject } from "../../base/json.ts";
import { text } from "../../base/text.ts";
import { CREATED, renderRefusal, toolSettings, whyNotForOpenAi } from "./openai.ts";
import {
  fieldsOf,
  type Item,
  isContent,
  isName,
  listOf,
  type Message,
  NAME_PATTERN,
  type Protocol,
  pieces,
  type Rendered,
  textIn,
} from "./protocol.ts";
import {
  firstOf,
  invalid,
  missing,
  type Refusal,
  strayResult,
  unansweredCall,
  whyNoList,
  wrongType,
} from "./refusal.ts";
import { whyNoTool } from "./tool-definition.ts";

const ROLES = ["system", "developer", "user", "assistant", "tool", "function"];
const USAGE = { prompt_tokens: 1, completion_tokens: 1, total_tokens: 2 };
const OLD_FUNCTIONS = text(
  "'functions' is the deprecated form of 'tools', and this service does not play it. Send 'tools'.",
  "'functions' 是 'tools' 已弃用的旧写法，本服务不支持。请改用 'tools'。",
  "'functions' 是 'tools' 已棄用的舊寫法，本服務不支援。請改用 'tools'。",
);

export const chatCompletions: Protocol = {
  pathEnding: "/chat/completions",
  read: (body) => ({
    items: listOf(body.messages).flatMap(itemsOf),
    tools: listOf(body.tools).map((tool) => {
      const { name, description, parameters } = fieldsOf(tool.function);
      return { name, description, parameters };
    }),
    ...toolSettings(body),
  }),
  whyRefused(body, request) {
    const messages = listOf(body.messages);
    return (
      whyNotForOpenAi(body, request) ??
      (messages.length === 0 ? missing("messages") : undefined) ??
      (body.functions ? invalid("old-functions", "functions", OLD_FUNCTIONS) : undefined) ??
      whyNoList(body, "tools") ??
      firstOf(listOf(body.tools), whyNoFunction) ??
      firstOf(messages, whyNoMessage) ??
      whyUnpaired(messages)
    );
  },
  render,
  renderRefusal,
};

function itemsOf({ role, content, tool_calls, tool_call_id }: JsonObject): Item[] {
  if (role === "tool") return [{ kind: "result", id: textIn(tool_call_id), text: textIn(content), flagged: false }];
  const kind = role === "user" || role === "assistant" ? role : "system";
  const calls = listOf(tool_calls).map((call): Item => {
    const called = fieldsOf(call.function);
    return { kind: "call", id: textIn(call.id), name: textIn(called.name), arguments: textIn(called.arguments) };
  });
  return content ? [{ kind, text: textIn(content) }, ...calls] : calls;
}

function whyNoFunction(tool: JsonObject, index: number): Refusal | undefined {
  if (tool.type !== "function") return wrongType(`tools[${index}].type`, "'function'", "tool-definition");
  if (!tool.function) return missing(`tools[${index}].function`, "tool-definition");
  return whyNoTool(fieldsOf(tool.function), `tools[${index}].function`, "openai");
}

function whyNoMessage({ role, content, tool_calls, tool_call_id }: JsonObject, index: number): Refusal | undefined {
  const param = `messages[${index}]`;
  if (!ROLES.includes(String(role))) return wrongType(`${param}.role`, ROLES.join(", "));
  if (role === "tool" && typeof tool_call_id !== "string") return missing(`${param}.tool_call_id`, "stray-result");
  if (tool_calls != null && listOf(tool_calls).length === 0)
    return wrongType(`${param}.tool_calls`, "[{id, type, function}, …]");
  if (!isContent(content) && !(content == null && tool_calls)) {
    return wrongType(`${param}.content`, "string, [{type, …}]", role === "tool" ? "result-not-text" : "request");
  }
  return firstOf(listOf(tool_calls), (call, position) => whyNoCall(call, `${param}.tool_calls[${position}]`));
}

function whyNoCall(call: JsonObject, param: string): Refusal | undefined {
  const called = fieldsOf(call.function);
  if (typeof call.id !== "string") return missing(`${param}.id`);
  if (call.type !== "function") return wrongType(`${param}.type`, "'function'");
  if (!isName(called.name)) return wrongType(`${param}.function.name`, NAME_PATTERN);
  return typeof called.arguments === "string" ? undefined : wrongType(`${param}.function.arguments`, "string");
}

/** Each call is answered once, straight after the message that made it. */
function whyUnpaired(messages: readonly JsonObject[]): Refusal | undefined {
  let open: string[] = [];
  for (const [index, { role, tool_calls, tool_call_id }] of [...messages, {} as JsonObject].entries()) {
    if (role !== "tool" && open.length > 0) return unansweredCall(`messages.[${index}].role`, "role: tool", open);
    if (role === "tool" && !open.includes(String(tool_call_id))) {
      return strayResult(`messages.[${index}].tool_call_id`, "role: tool", String(tool_call_id));
    }
    open = role === "tool" ? open.filter((id) => id !== tool_call_id) : listOf(tool_calls).map(({ id }) => String(id));
  }
  return undefined;
}

function render({ text: words, calls }: Message, body: JsonObject, serial: number): Rendered {
  const head = { id: `chatcmpl-${serial}`, created: CREATED, model: body.model ?? "" };
  const finish_reason = calls.length > 0 ? "tool_calls" : "stop";
  const tool_calls = calls.map(({ id, ...called }) => ({ id, type: "function", function: called }));
  const message = { role: "assistant", content: words ?? null, refusal: null, ...(calls.length > 0 && { tool_calls }) };
  const events = (): string[] => {
    const deltas = [
      { role: "assistant", content: words === undefined ? null : "" },
      ...pieces(words ?? "").map((content) => ({ content })),
      ...tool_calls.flatMap((call, index) => [
        { tool_calls: [{ index, ...call, function: { ...call.function, arguments: "" } }] },
        ...pieces(call.function.arguments).map((piece) => ({
          tool_calls: [{ index, function: { arguments: piece } }],
        })),
      ]),
    ];
    const chunks = [
      ...deltas.map((delta) => ({ choices: [{ index: 0, delta, finish_reason: null }] })),
      { choices: [{ index: 0, delta: {}, finish_reason }] },
      ...(fieldsOf(body.stream_options).include_usage ? [{ choices: [], usage: USAGE }] : []),
    ];
    const data = chunks.map((chunk) => JSON.stringify({ ...head, object: "chat.completion.chunk", ...chunk }));
    return [...data, "[DONE]"].map((each) => `data: ${each}`);
  };
  const choices = [{ index: 0, message, logprobs: null, finish_reason }];
  return { whole: { ...head, object: "chat.completion", choices, usage: USAGE }, events };
}
