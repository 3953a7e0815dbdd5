// The DevTools protocol over the browser's own pipe, which no other process can reach.
import { EventEmitter } from "node:events";
import type { Readable, Writable } from "node:stream";

// biome-ignore lint/suspicious/noExplicitAny: each method has a result of its own
export type Fields = Record<string, any>;

/** Emits each event under its session's id. */
export class DevTools extends EventEmitter<Record<string, [method: string, params: Fields]>> {
  readonly #input: Writable;
  readonly #waiting = new Map<number, { session?: string; settle(message: Fields): void }>();
  #count = 0;
  #isClosed = false;

  constructor(input: Writable, output: Readable) {
    super();
    this.#input = input.on("error", () => {});
    let unfinished = "";
    output.setEncoding("utf8").on("data", (chunk: string) => {
      const messages = chunk.split("\0");
      messages[0] = unfinished + messages[0];
      unfinished = messages.pop() ?? "";
      for (const each of messages) this.#take(JSON.parse(each));
    });
    output
      .on("error", () => {})
      .on("close", () => {
        this.#isClosed = true;
        this.#abandon(() => true);
        for (const session of this.eventNames()) this.emit(String(session), "Browser.closed", {});
      });
  }

  get isClosed(): boolean {
    return this.#isClosed;
  }

  send(method: string, params: Fields = {}, session?: string): Promise<Fields> {
    if (this.#isClosed) return Promise.reject(new Error("the browser has ended"));
    const id = ++this.#count;
    this.#input.write(`${JSON.stringify({ id, method, params, sessionId: session })}\0`);
    return new Promise((resolve, reject) => {
      const settle = ({ error, result }: Fields): void => (error ? reject(new Error(error.message)) : resolve(result));
      this.#waiting.set(id, { session, settle });
    });
  }

  #take(message: Fields): void {
    const { id, method, params, sessionId } = message;
    this.#waiting.get(id)?.settle(message);
    this.#waiting.delete(id);
    if (method === "Inspector.targetCrashed") this.#abandon((session) => session === sessionId);
    if (method === "Target.detachedFromTarget") this.#abandon((session) => session === params.sessionId);
    if (method && sessionId) this.emit(sessionId, method, params);
  }

  #abandon(isGone: (session?: string) => boolean): void {
    for (const [id, { session, settle }] of this.#waiting) {
      if (!isGone(session)) continue;
      settle({ error: { message: "the browser has ended" } });
      this.#waiting.delete(id);
    }
  }
}
