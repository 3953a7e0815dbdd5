// What the Responses API remembers: responses, their items, and conversations.
import type { JsonObject } from "../../base/json.ts";
import { CREATED } from "./openai.ts";
import { fieldsOf, listOf } from "./protocol.ts";
import { notStored, notTogether, type Refusal } from "./refusal.ts";

export const isPointer = ({ type, role, id }: JsonObject): boolean =>
  type === "item_reference" || Boolean(!type && !role && id);

const conversationIn = ({ conversation }: JsonObject) => fieldsOf(conversation).id ?? conversation ?? undefined;

export class ResponseStore {
  readonly #responses = new Map<unknown, { readonly whole: JsonObject; readonly history: JsonObject[] }>();
  readonly #items = new Map<unknown, JsonObject>();
  readonly #conversations = new Map<unknown, JsonObject[]>();
  #opened = 0;

  /** All that a request shows the model. */
  inputOf(body: JsonObject): JsonObject[] {
    const { input, previous_response_id: previous } = body;
    const own = typeof input === "string" ? [{ role: "user", content: input }] : listOf(input);
    return [
      ...(this.#responses.get(previous)?.history ?? this.#conversations.get(conversationIn(body)) ?? []),
      ...own.map((item) => (isPointer(item) && this.#items.get(item.id)) || item),
    ];
  }

  conversationOf(body: JsonObject): JsonObject | null {
    const id = conversationIn(body);
    return id === undefined ? null : { id };
  }

  whyRefused(body: JsonObject): Refusal | undefined {
    const [previous, conversation] = [body.previous_response_id, conversationIn(body)];
    if (previous != null && conversation !== undefined) return notTogether("previous_response_id", "conversation");
    if (previous != null && !this.#responses.has(previous)) return notStored("previous_response_id", previous, 400);
    const isUnknown = conversation !== undefined && !this.#conversations.has(conversation);
    return isUnknown ? notStored("conversation", conversation, 404) : undefined;
  }

  keep(body: JsonObject, whole: JsonObject): void {
    const history = [...this.inputOf(body), ...listOf(whole.output)];
    if (conversationIn(body) !== undefined) this.#conversations.set(conversationIn(body), [...history]);
    if (body.store === false) return;
    this.#responses.set(whole.id, { whole, history });
    for (const item of listOf(whole.output)) this.#items.set(item.id, item);
  }

  manage(method: string, path: string, body: JsonObject): JsonObject | undefined {
    const [, kind, id, ofItems] = /\/(conversations|responses)(?:\/([^/]+))?(\/items)?$/.exec(path) ?? [];
    if (kind === "responses") {
      if (method === "GET") return this.#responses.get(id)?.whole;
      return method === "DELETE" && id && this.#responses.delete(id)
        ? { id, object: "response", deleted: true }
        : undefined;
    }
    const described = (name: string) => ({ id: name, object: "conversation", created_at: CREATED, metadata: {} });
    if (kind && !id && method === "POST") {
      const opened = `conv_${++this.#opened}`;
      this.#conversations.set(opened, listOf(body.items));
      return described(opened);
    }
    const items = this.#conversations.get(id);
    if (!id || !items) return undefined;
    if (ofItems) {
      items.push(...listOf(body.items));
      return { object: "list", data: method === "POST" ? listOf(body.items) : items.toReversed(), has_more: false };
    }
    if (method !== "DELETE") return described(id);
    return { id, object: "conversation.deleted", deleted: this.#conversations.delete(id) };
  }
}
