import { describe, expect, test } from "vitest";
import type { Json, JsonObject } from "../../../graders/base/json.ts";
import { LANGS } from "../../../graders/base/text.ts";
import { Stage } from "../../../graders/kit/loop/stage.ts";
import { KEY } from "../../../graders/kit/model/environment.ts";
import { Service } from "../../../graders/kit/model/service.ts";

const CITY = { type: "object", properties: { city: { type: "string" } }, required: ["city"] };
const STAGE = new Stage({ tools: [{ name: "weather", parameters: CITY }] });
const HEADERS = {
  authorization: `Bearer ${KEY}`,
  "anthropic-version": "2023-06-01",
  "content-type": "application/json",
};
const CHAT = "/v1/chat/completions";
const RESPONSES = "/v1/responses";
const MESSAGES = "/v1/messages";

function send(service: Service, url: string, body: JsonObject, request: JsonObject = {}) {
  const sent = JSON.stringify({ model: "m", max_tokens: 9, ...body });
  const response = service.services.model({ method: "POST", url, headers: HEADERS, body: sent, ...request });
  return { ...JSON.parse(String(response.body)), status: response.status };
}

function post(url: string, body: JsonObject, request: JsonObject = {}) {
  const { status, error } = send(new Service(STAGE, ""), url, body, request);
  return { status, error: error ?? undefined };
}

const user = { role: "user", content: "Hello" };
const calls = (...ids: string[]) => ({
  role: "assistant",
  content: null,
  tool_calls: ids.map((id) => ({ id, type: "function", function: { name: "f", arguments: "{}" } })),
});
const result = (id: string) => ({ role: "tool", tool_call_id: id, content: "x" });
const call = (id: string) => ({ type: "function_call", id: `fc_${id}`, call_id: id, name: "f", arguments: "{}" });
const output = (id: string) => ({ type: "function_call_output", call_id: id, output: "x" });
const use = (...ids: string[]) => ({
  role: "assistant",
  content: ids.map((id) => ({ type: "tool_use", id, name: "f", input: {} })),
});
const used = (id: string, more: JsonObject = {}) => ({
  role: "user",
  content: [{ type: "tool_result", tool_use_id: id, content: "x", ...more }],
});

test.for<[string, string, JsonObject]>([
  [
    "results in any order, with a name",
    CHAT,
    { messages: [user, calls("a", "b"), result("b"), { ...result("a"), name: "f" }] },
  ],
  [
    "the nulls of model_dump",
    CHAT,
    { messages: [user, { role: "assistant", content: "x", tool_calls: null, audio: null }] },
  ],
  [
    "Azure's path with no model",
    "/openai/deployments/d/chat/completions?api-version=1",
    { model: null, messages: [user] },
  ],
  ["a call with its output", RESPONSES, { input: [user, call("a"), output("a")] }],
  ["results in two messages of one turn", MESSAGES, { messages: [user, use("a", "b"), used("a"), used("b")] }],
])("the service takes %s", ([, url, body]) => {
  expect(post(url, body)).toEqual({ status: 200 });
});

test.for<[string, string, JsonObject, RegExp]>([
  ["a call left open", CHAT, { messages: [user, calls("a", "b"), result("a")] }, /None has the id b/],
  ["a message before the results", CHAT, { messages: [user, calls("a"), user, result("a")] }, /None has the id a/],
  ["a result with no call", CHAT, { messages: [user, result("a")] }, /No such call/],
  ["a call answered twice", CHAT, { messages: [user, calls("a"), result("a"), result("a")] }, /No such call/],
  ["an empty list of calls", CHAT, { messages: [user, calls()] }, /tool_calls/],
  ["an object as a result", CHAT, { messages: [user, calls("a"), { ...result("a"), content: {} }] }, /\[2\]\.content/],
  ["a flat tool", CHAT, { messages: [user], tools: [{ type: "function", name: "f" }] }, /tools\[0\]\.function/],
  ["a name with a space", CHAT, { messages: [user], tools: [{ type: "function", function: { name: "a b" } }] }, /name/],
  ["no model", CHAT, { model: null, messages: [user] }, /'model'/],
  [
    "a nested tool",
    RESPONSES,
    { input: "x", tools: [{ type: "function", function: { name: "f" } }] },
    /tools\[0\]\.name/,
  ],
  ["a call with no output", RESPONSES, { input: [user, call("a")] }, /None has the id a/],
  [
    "an output under the item's id",
    RESPONSES,
    { input: [user, call("a"), output("fc_a")] },
    /No such call has the id fc_a/,
  ],
  ["a response that it never stored", RESPONSES, { input: "x", previous_response_id: "resp_9" }, /resp_9/],
  [
    "a late result",
    MESSAGES,
    { messages: [user, use("a"), user, use("b"), used("a"), used("b")] },
    /None has the id a/,
  ],
  ["a result with no use", MESSAGES, { messages: [used("a")] }, /No such call/],
  [
    "two marks of failure",
    MESSAGES,
    { messages: [user, use("a"), used("a", { is_error: true, status: "failed" })] },
    /together/,
  ],
  ["no max_tokens", MESSAGES, { max_tokens: null, messages: [user] }, /max_tokens/],
])("the service refuses %s", ([, url, body, message]) => {
  expect(post(url, body)).toMatchObject({
    status: 400,
    error: { type: "invalid_request_error", message: expect.stringMatching(message) },
  });
});

test.for<[JsonObject, number]>([
  [{ headers: { ...HEADERS, authorization: "Bearer another" } }, 200],
  [{ headers: { ...HEADERS, authorization: "Bearer None" } }, 401],
  [{ headers: { ...HEADERS, authorization: "Bearer " } }, 401],
  [{ url: "/v1/models", method: "GET" }, 200],
  [{ url: "/v1/assistants" }, 404],
  [{ url: "/openai/deployments/d/chat/completions" }, 404],
  [{ headers: { ...HEADERS, "content-type": "text/plain" } }, 415],
  [{ body: "[" }, 400],
  [{ url: 8, headers: null, body: {} }, 401],
])("the request %j gets HTTP %i", ([request, status]) => {
  expect(post(CHAT, { messages: [user] }, request).status).toBe(status);
});

const chatTool = (parameters: Json, more: JsonObject = {}) => ({
  messages: [user],
  tools: [{ type: "function", function: { name: "weather", parameters, ...more } }],
});
const flatTool = (parameters: Json, more: JsonObject = {}) => ({
  input: "x",
  tools: [{ type: "function", name: "f", parameters, ...more }],
});
const anthropicTool = (input_schema: Json, more: JsonObject = {}) => ({
  messages: [user],
  tools: [{ name: "f", input_schema, ...more }],
});
const CLOSED = { ...CITY, additionalProperties: false };
const STRICT = { strict: true };
const results = (...content: JsonObject[]) => ({ messages: [user, use("a"), { role: "user", content }] });
const [RESULT = {}, WORDS] = [used("a").content[0], { type: "text", text: "Here:" }];

// No hosted service was called. Each row names what it was held against.
test.for<[source: string, url: string, body: JsonObject, refusal?: RegExp]>([
  ["openai 6.49 resources/shared.ts: parameters may be omitted", CHAT, chatTool(null)],
  ["the same: FunctionParameters is any object", CHAT, chatTool({})],
  ["the same", RESPONSES, flatTool({})],
  ["openai 6.49 lib/transform.ts: a strict schema", CHAT, chatTool(CLOSED, STRICT)],
  ["the same: it is closed", CHAT, chatTool(CITY, STRICT), /additionalProperties/],
  [
    "the same: at any depth",
    CHAT,
    chatTool({ ...CLOSED, properties: { city: CITY } }, STRICT),
    /properties.city' must/,
  ],
  ["github.com/bytedance/trae-agent/issues/173", RESPONSES, flatTool(CITY, STRICT), /additionalProperties/],
  ["github.com/anomalyco/opencode/issues/441", CHAT, chatTool({ ...CLOSED, required: [] }, STRICT), /lacks 'city'/],
  [
    "github.com/apify/apify-mcp-server/issues/36",
    CHAT,
    chatTool({ ...CITY, properties: { city: { type: "array" } } }),
    /items/,
  ],
  [
    "github.com/langgenius/dify/pull/33137: Anthropic takes that",
    MESSAGES,
    anthropicTool({ ...CITY, properties: { city: { type: "array" } } }),
  ],
  ["JSON Schema's seven types", CHAT, chatTool({ ...CITY, properties: { city: { type: "str" } } }), /city.type/],
  ["JSON Schema's required is a list", CHAT, chatTool({ ...CITY, required: "city" }), /required/],
  [
    "openai 6.49 completions.ts: functions is deprecated",
    CHAT,
    { messages: [user], functions: [{ name: "f" }] },
    /Send 'tools'/,
  ],
  ["@anthropic-ai/sdk 1.25 messages.ts: input_schema has the type object", MESSAGES, anthropicTool({}), /input_schema/],
  [
    "@anthropic-ai/sdk 1.25 lib/transform-json-schema.ts",
    MESSAGES,
    anthropicTool(CITY, STRICT),
    /additionalProperties/,
  ],
  ["the same: properties may be optional", MESSAGES, anthropicTool({ ...CLOSED, required: [] }, STRICT)],
  ["github.com/apify/tester-mcp-client/issues/12", MESSAGES, results(WORDS, RESULT), /must come first/],
  ["the same: text may follow", MESSAGES, results(RESULT, WORDS)],
])("as %s (row %#)", ([, url, body, refusal]) => {
  const service = new Service(STAGE, "");
  expect(send(service, url, body)).toMatchObject(
    refusal ? { status: 400, error: { message: expect.stringMatching(refusal) } } : { status: 200 },
  );
  const { move } = service.trips[0] ?? {};
  if (move?.kind === "refusal") expect(new Set(LANGS.map((lang) => move.refusal.message[lang])).size).toBe(3);
});

describe("what the service stores", () => {
  const question = { role: "user", content: "How is the weather?" };

  // @anthropic-ai/sdk 1.25: BetaMessageThreadParam, its errors, and lib/internal/threads/ThreadState.ts.
  test("a thread holds the tools and the messages, and each reply is continued once", () => {
    const service = new Service(STAGE, "");
    const tools = [{ name: "weather", input_schema: CITY }];
    const { id, content } = send(service, MESSAGES, { messages: [question], tools, thread: { type: "create" } });
    const next = { messages: [used(content[0].id)], thread: { type: "continue", previous_message_id: id } };
    expect(send(service, MESSAGES, { ...next, tools }).status).toBe(400);
    expect(send(service, MESSAGES, next).content[0].text).toMatch(/weather gave me: x/);
    expect(service.trips.at(-1)?.prompt.tools).toHaveLength(1);
    expect(send(service, MESSAGES, next).error.message).toMatch(/continued already/);
    expect(send(new Service(STAGE, ""), MESSAGES, next).status).toBe(404);
  });

  // openai 6.49: `conversation` in resources/responses/responses.ts, and resources/conversations.
  test("a conversation collects each response's input and output", () => {
    const service = new Service(STAGE, "");
    const tools = [{ type: "function", name: "weather", parameters: CITY }];
    const { id } = send(service, "/v1/conversations", { items: [question] });
    const first = send(service, RESPONSES, { input: [], tools, conversation: id });
    const next = { input: [output(first.output[0].call_id)], tools, conversation: { id } };
    expect(send(service, RESPONSES, { ...next, input: "And?" }).error.message).toMatch(/None has the id/);
    expect(send(service, RESPONSES, { ...next, previous_response_id: first.id }).error.message).toMatch(/together/);
    expect(send(service, RESPONSES, next).output[0].content[0].text).toMatch(/weather gave me: x/);
    expect(send(service, `/v1/conversations/${id}/items`, {}, { method: "GET" }).data).toHaveLength(4);
    expect(send(service, `/v1/conversations/${id}`, {}, { method: "DELETE" }).deleted).toBe(true);
    expect(send(service, RESPONSES, next).status).toBe(404);
  });
});

test("the model fills in every argument that the program's own schema requires", () => {
  const more = {
    unit: { enum: ["C", "F"] },
    days: { type: "integer", minimum: 3 },
    lang: { type: "string", default: "en" },
    at: { $ref: "#/$defs/Point" },
    odd: { type: "boolean", if: {} },
  };
  const Point = { type: "object", properties: { x: { const: 1 } }, required: ["x"] };
  const schema = {
    type: "object",
    properties: { ...CITY.properties, ...more },
    required: ["city", ...Object.keys(more)],
    $defs: { Point },
  };
  const { choices } = send(new Service(STAGE, ""), CHAT, {
    ...chatTool(schema),
    messages: [{ role: "user", content: 'weather {"city": "Rome"}' }],
  });
  expect(JSON.parse(choices[0].message.tool_calls[0].function.arguments)).toEqual({
    city: "Rome",
    unit: "C",
    days: 3,
    lang: "en",
    at: { x: 1 },
    odd: true,
  });
});
