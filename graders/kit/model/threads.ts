// Anthropic's threads: the service holds a conversation under the id of its latest reply.
import type { JsonObject } from "../../base/json.ts";
import { text } from "../../base/text.ts";
import { fieldsOf, listOf } from "./protocol.ts";
import { invalid, notStored, notTogether, type Refusal } from "./refusal.ts";

const PREVIOUS = "thread.previous_message_id";
const CONTINUED = text(
  "That reply has been continued already. Continue from the thread's latest one.",
  "那条回复已经接续过了。请从该 thread 最新的回复接续。",
  "那則回覆已經接續過了。請從該 thread 最新的回覆接續。",
);

export class Threads {
  readonly #held = new Map<unknown, JsonObject>();
  readonly #continued = new Set<unknown>();

  /** The request as it would be without a thread. */
  whole(body: JsonObject): JsonObject {
    const held = this.#held.get(fieldsOf(body.thread).previous_message_id);
    return held ? { ...body, ...held, messages: [...listOf(held.messages), ...listOf(body.messages)] } : body;
  }

  whyRefused(body: JsonObject): Refusal | undefined {
    const { type, previous_message_id: previous } = fieldsOf(body.thread);
    if (type !== "continue") return undefined;
    if (!this.#held.has(previous)) return notStored(PREVIOUS, previous, 404);
    if (this.#continued.has(previous)) return invalid("request", PREVIOUS, CONTINUED);
    const repeated = ["system", "tools"].find((key) => body[key] != null);
    return repeated ? notTogether(repeated, PREVIOUS) : undefined;
  }

  keep(body: JsonObject, { id, content = [] }: JsonObject): void {
    if (!body.thread) return;
    const { system = null, tools = null, messages } = this.whole(body);
    this.#held.set(id, { system, tools, messages: [...listOf(messages), { role: "assistant", content }] });
    this.#continued.add(fieldsOf(body.thread).previous_message_id);
  }
}
