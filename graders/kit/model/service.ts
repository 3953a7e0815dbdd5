import { sha256 } from "../../base/digest.ts";
import { isJsonObject, type Json, type JsonObject, parseJson } from "../../base/json.ts";
import { text } from "../../base/text.ts";
import { chatCompletions } from "./chat-completions.ts";
import { KEY, MODEL } from "./environment.ts";
import { messages } from "./messages.ts";
import { CREATED } from "./openai.ts";
import { type Move, Play } from "./play.ts";
import { fieldsOf, type HttpRequest, type Prompt, type Protocol } from "./protocol.ts";
import { type Refusal, wrongType } from "./refusal.ts";
import { responses } from "./responses.ts";
import type { Role, Script } from "./script.ts";

const MOST_RECORDED = 200;
const NO_PROMPT: Prompt = { items: [], tools: [], choice: "auto", parallel: true };
const MODELS = { object: "list", data: [{ id: MODEL, object: "model", created: CREATED, owned_by: "toolgrade" }] };
const NO_KEY: Refusal = {
  status: 401,
  reason: "key",
  message: text("The request has no API key.", "请求里没有 API 密钥。", "請求裡沒有 API 金鑰。"),
};

/** One request, and what came of it. */
export interface Trip {
  readonly prompt: Prompt;
  readonly move: Move;
  /** Whether it held the question or one of the model's calls. A demo's request holds neither. */
  readonly onTopic: boolean;
  readonly holdsQuestion: boolean;
}

/** The model's web service, for one load of a program. */
export class Service {
  readonly #protocols = [chatCompletions, responses(), messages()];
  readonly #improvised = new Map<string, Play>();
  readonly #role: Role;
  readonly #salt: string;
  #expected: Play | undefined;
  #trips: Trip[] = [];
  #serial = 0;
  /** Whether a request came with a key that is not the grader's. */
  sawOwnKey = false;

  /** The same salt gives the same call ids. */
  constructor(role: Role, salt: string) {
    this.#role = role;
    this.#salt = salt;
  }

  readonly services = { model: (request: Json): JsonObject => this.#respond(asRequest(request)) };

  /** From now on the model follows this script for this question. */
  expect(question: string, script: Script): void {
    this.#expected = this.#newPlay(question, script);
    this.#trips = [];
  }

  /** Those since the last question, or since the start. */
  get trips(): readonly Trip[] {
    return [...this.#trips];
  }

  #newPlay(question: string, script: Script): Play {
    // A question that is asked again gets ids of its own.
    const salt = `${this.#salt} ${this.#serial} ${question}`;
    let count = 0;
    const hash = (): string => sha256(`${salt} ${count++}`);
    return new Play(question, script, this.#role, () => `call_${hash().slice(0, 8)}`);
  }

  #respond(request: HttpRequest): JsonObject {
    const path = request.url.replace(/\/?(\?.*)?$/s, "");
    const parsed = parseJson(request.body);
    const body = isJsonObject(parsed) ? parsed : undefined;
    const key = keyIn(request);
    this.sawOwnKey ||= key !== undefined && key !== KEY;
    const protocol = this.#protocols.find(({ pathEnding }) => request.method === "POST" && path.endsWith(pathEnding));
    const stored = !protocol && key ? this.#manage(request.method, path, body ?? {}) : undefined;
    if (stored) return json(200, stored);

    const prompt = protocol && body ? protocol.read(body) : NO_PROMPT;
    const holdsQuestion = this.#expected?.isAskedIn(prompt) ?? false;
    const onTopic = holdsQuestion || (this.#expected?.isContinuedIn(prompt) ?? false);
    const speaking = protocol ?? chatCompletions;
    const refusal = key ? whyTurnedAway(request, path, protocol, body) : NO_KEY;
    const move: Move = refusal
      ? { kind: "refusal", refusal }
      : ((onTopic && this.#expected) || this.#improviser(prompt)).next(prompt, speaking);
    if (this.#trips.length < MOST_RECORDED) this.#trips.push({ prompt, move, onTopic, holdsQuestion });
    if (move.kind === "refusal") return json(move.refusal.status, speaking.renderRefusal(move.refusal));
    const calls = move.message.calls.map(({ scripted: _, ...call }) => call);
    const { whole, events } = speaking.render({ text: move.message.text, calls }, body ?? {}, ++this.#serial);
    if (!body?.stream) return json(200, whole);
    return { status: 200, headers: { "content-type": "text/event-stream" }, body: `${events().join("\n\n")}\n\n` };
  }

  #manage(method: string, path: string, body: JsonObject): JsonObject | undefined {
    if (method === "GET" && path.endsWith("/models")) return MODELS;
    return this.#protocols.map((protocol) => protocol.manage?.(method, path, body)).find(Boolean);
  }

  #improviser({ items }: Prompt): Play {
    const asked = items.findLast(({ kind }) => kind === "user");
    const question = asked?.kind === "user" ? asked.text : "";
    const play = this.#improvised.get(question) ?? this.#newPlay(question, this.#role.improvise(question));
    this.#improvised.set(question, play);
    return play;
  }
}

/** A driver shares its process with the student's code, so nothing that it sends is taken on trust. */
function asRequest(payload: Json): HttpRequest {
  const { method, url, headers, body } = fieldsOf(payload);
  const stringOf = (value: Json | undefined): string => (typeof value === "string" ? value : "");
  return { method: stringOf(method), url: stringOf(url), headers: fieldsOf(headers), body: stringOf(body) };
}

/** Any key will do, but not what an unset variable leaves in its place. */
function keyIn({ headers }: HttpRequest): string | undefined {
  const bearer = /^Bearer +(.+)/i.exec(String(headers.authorization))?.[1];
  const keys = [headers["api-key"], headers["x-api-key"], bearer].filter((each) => typeof each === "string");
  return keys.find((key) => !["", "None", "undefined", "null"].includes(key.trim()));
}

function whyTurnedAway(
  request: HttpRequest,
  path: string,
  protocol?: Protocol,
  body?: JsonObject,
): Refusal | undefined {
  if (protocol) return body ? protocol.whyRefused(body, request) : wrongType("body", "JSON: {…}");
  const asked = `${request.method} ${path}`;
  const message = text(`There is nothing at ${asked}.`, `服务没有 ${asked} 这个接口。`, `服務沒有 ${asked} 這個端點。`);
  return { status: 404, reason: "not-played", message };
}

function json(status: number, body: JsonObject): JsonObject {
  // The SDKs retry as they would with a real service, but without the pause.
  const headers = { "content-type": "application/json", ...(status !== 200 && { "retry-after-ms": "1" }) };
  return { status, headers, body: JSON.stringify(body) };
}
