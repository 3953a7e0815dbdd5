// MCP over standard input and output. An SDK's client would drop the lines that are not protocol, which are graded.
import { isJsonObject, type Json, type JsonObject } from "../../base/json.ts";
import { parseMessage } from "../../runtime/process/allowance.ts";
import type { Answer, Outcome } from "../../runtime/program.ts";
import type { SourceLocation } from "../../schemas/report.generated.ts";

/** Writes a text to the server, and gives what it prints next: see `TALK`. */
export type Say = (text: string, tools: readonly string[]) => Promise<Answer>;

export interface Request {
  readonly method: string;
  readonly params: JsonObject;
}

export interface Stray {
  readonly line: string;
  readonly at?: SourceLocation;
}

export interface Exchange {
  /** One for each request. Where one is missing, the answer's outcome says why. */
  readonly responses: readonly (JsonObject | undefined)[];
  /** The last that the server gave, with the tool calls of all. */
  readonly answer: Answer;
}

const CURRENT_REVISION = "2026-07-28";
const LAST_WITH_HANDSHAKE = "2025-11-25";
const CLIENT = { name: "toolgrade", version: "1" };
const ENVELOPE = {
  "io.modelcontextprotocol/protocolVersion": CURRENT_REVISION,
  "io.modelcontextprotocol/clientCapabilities": {},
  "io.modelcontextprotocol/clientInfo": CLIENT,
};
/** Nothing else that a program prints holds this number. */
const OPENING_ID = 738_204_615;
/** A server that chatters and never answers would otherwise be waited for until the whole run's time is up. */
const MOST_TURNS = 1000;
const MOST_STRAYS = 5;
const MOST_STARTS = 20;

const lineOf = (message: JsonObject): string => `${JSON.stringify({ jsonrpc: "2.0", ...message })}\n`;

/**
 * The handshake comes first, since some older servers answer a method that they don't know with silence or a crash.
 * A server that speaks only the current revision refuses it, and is then spoken to in that.
 */
export const SERVE = {
  opening: lineOf({
    id: OPENING_ID,
    method: "initialize",
    params: { protocolVersion: LAST_WITH_HANDSHAKE, capabilities: {}, clientInfo: CLIENT },
  }),
  answered: String(OPENING_ID),
};

export class McpClient {
  readonly #say: Say;
  readonly #strays: Stray[] = [];
  #envelope: JsonObject | undefined;
  #unsent = "";
  #lastId = 0;

  /** The server has been sent `SERVE.opening`. */
  constructor(say: Say) {
    this.#say = say;
  }

  /** Whether it speaks the revision that has no handshake. */
  get isCurrent(): boolean {
    return this.#envelope !== undefined;
  }

  /** Its one response holds a `result` if the server is ready. */
  async open(): Promise<Exchange> {
    const handshake = await this.#await([OPENING_ID], []);
    const [response] = handshake.responses;
    if (!response) return handshake;
    if (isJsonObject(response.result)) {
      this.#unsent += lineOf({ method: "notifications/initialized" });
      return handshake;
    }
    this.#envelope = { _meta: ENVELOPE };
    const { responses, answer } = await this.send([{ method: "server/discover", params: {} }]);
    const backgroundCalls = [...handshake.answer.backgroundCalls, ...answer.backgroundCalls];
    return isJsonObject(responses[0]?.result) ? { responses, answer: { ...answer, backgroundCalls } } : handshake;
  }

  /** All are written at once, so they overlap. */
  send(requests: readonly Request[]): Promise<Exchange> {
    const ids = requests.map(({ method, params }) => {
      this.#unsent += lineOf({ id: ++this.#lastId, method, params: { ...params, ...this.#envelope } });
      return this.#lastId;
    });
    return this.#await(
      ids,
      requests.flatMap(({ params: { name } }) => (typeof name === "string" ? name : [])),
    );
  }

  /** What the server has printed besides protocol since this was last asked. */
  takeStrays(): Stray[] {
    return this.#strays.splice(0);
  }

  async #await(ids: readonly Json[], tools: readonly string[]): Promise<Exchange> {
    const responses: (JsonObject | undefined)[] = ids.map(() => undefined);
    const answers: Answer[] = [];
    const ending = (outcome: Outcome): Exchange => ({ responses, answer: merged(answers, outcome) });
    while (answers.length < MOST_TURNS) {
      const text = this.#unsent;
      this.#unsent = "";
      const answer = await this.#say(text, tools);
      answers.push(answer);
      const { outcome } = answer;
      if (outcome.kind !== "returned") return ending(outcome);
      const { output, places } = isJsonObject(outcome.value) ? outcome.value : ({} as JsonObject);
      for (const line of String(output).split(/\r?\n/).slice(0, -1)) {
        const { message, start } = messageIn(line);
        const index = message && !("method" in message) ? ids.indexOf(message.id ?? null) : -1;
        const isAwaited = index >= 0 && !responses[index];
        if (isAwaited) responses[index] = message;
        else if (message?.method !== undefined && message.id !== undefined) this.#unsent += replyTo(message);
        const isProtocol = start === 0 && message?.jsonrpc === "2.0" && (isAwaited || "method" in message);
        if (!isProtocol) this.#noteStray(start > 0 ? line.slice(0, start) : line, places);
      }
      if (responses.every(Boolean)) return ending(outcome);
    }
    return ending({ kind: "timed-out" });
  }

  #noteStray(line: string, places: Json | undefined): void {
    if (this.#strays.length === MOST_STRAYS) return;
    const known = (Array.isArray(places) ? places : []).filter(isJsonObject);
    const place = known.find(({ text }) => line.includes(String(text).split("\n")[0] ?? ""));
    this.#strays.push({ line, at: place?.at as SourceLocation | undefined });
  }
}

/** Text that was printed without a line end stands before the next message. */
function messageIn(line: string): { message?: JsonObject; start: number } {
  let start = line.indexOf("{");
  for (let tried = 0; start >= 0 && tried < MOST_STARTS; tried++, start = line.indexOf("{", start + 1)) {
    const message = parseMessage(line.slice(start));
    if (isJsonObject(message) && ("id" in message || "jsonrpc" in message))
      return { message, start: line.slice(0, start).trim() === "" ? 0 : start };
  }
  return { start: -1 };
}

const replyTo = ({ id = null, method }: JsonObject): string =>
  lineOf(method === "ping" ? { id, result: {} } : { id, error: { code: -32601, message: "Method not found" } });

function merged(answers: readonly Answer[], outcome: Outcome): Answer {
  return {
    outcome,
    toolCalls: answers.flatMap((each) => each.toolCalls),
    backgroundCalls: answers.flatMap((each) => each.backgroundCalls),
    marked: false,
    incidents: answers.at(-1)?.incidents,
  };
}
