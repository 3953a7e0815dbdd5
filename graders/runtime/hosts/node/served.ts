import { PassThrough } from "node:stream";
import type { Json } from "../../../base/json.ts";
import type { SourceLocation } from "../../../schemas/report.generated.ts";

const MOST_UNREAD = 400_000;
const MOST_PLACES = 20;

/** The standard input and output of a program that serves on them. */
export class Served {
  readonly input = Object.assign(new PassThrough(), { fd: 0 });
  readonly #placeOfWriter: () => SourceLocation | undefined;
  #unread = "";
  #places: { text: string; at: SourceLocation }[] = [];
  #onLine = (): void => {};

  constructor(opening: string, placeOfWriter: () => SourceLocation | undefined) {
    this.input.write(opening);
    this.#placeOfWriter = placeOfWriter;
  }

  get hasSpoken(): boolean {
    return this.#unread.includes("\n");
  }

  take(chunk: string): void {
    if (this.#unread.length > MOST_UNREAD) return;
    this.#unread += chunk;
    const mayBeStray = this.#places.length < MOST_PLACES && chunk.trim() !== "" && !chunk.includes('"jsonrpc"');
    const at = mayBeStray && this.#placeOfWriter();
    if (at) this.#places.push({ text: chunk.trim().slice(0, 200), at });
    if (chunk.includes("\n")) this.#onLine();
  }

  /** What the program has printed, once that is a line or more. */
  async talk(text: string): Promise<Json> {
    const spoken = new Promise<void>((resolve) => {
      this.#onLine = resolve;
    });
    if (text !== "") this.input.write(text);
    if (!this.hasSpoken) await spoken;
    await new Promise(setImmediate);
    const whole = this.#unread.lastIndexOf("\n") + 1;
    const output = this.#unread.slice(0, whole);
    this.#unread = this.#unread.slice(whole);
    return { output, places: this.#places.splice(0).map(({ text, at }) => ({ text, at: { ...at } })) };
  }
}
