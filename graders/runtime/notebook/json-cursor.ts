const SPACE = /[ \t\r\n]*/y;
const LITERAL = /[\w.+-]+/y;

/**
 * Walks a JSON text and builds only the strings that are asked for. `JSON.parse` needs up to 30 times a text's size,
 * and a cell's source may be huge. What is skipped is checked only for its brackets and quotes.
 */
export class JsonCursor {
  readonly #json: string;
  #at: number;

  constructor(json: string, at = 0) {
    this.#json = json;
    this.#at = at;
  }

  /** The first character of the next value, or "" at the end. */
  peek(): string {
    if (this.#json.charCodeAt(this.#at) <= 32) this.#pass(SPACE);
    return this.#json.charAt(this.#at);
  }

  /** The keys of an object, as they are written. The caller reads or skips the value of each. */
  *keys(): Generator<string> {
    for (const _ of this.#parts("{", "}")) {
      const key = this.#quoted().slice(1, -1);
      this.#expect(":");
      yield key;
    }
  }

  /** Yields before each item of an array, which the caller reads or skips. */
  items(): Generator<void> {
    return this.#parts("[", "]");
  }

  string(): string {
    return JSON.parse(this.#quoted());
  }

  /** Passes a value, and gives it as it is written. */
  skip(): string {
    const first = this.peek();
    const start = this.#at;
    if (first === '"') return this.#quoted();
    if (first !== "{" && first !== "[") this.#pass(LITERAL);
    else {
      for (let depth = 0; depth > 0 || this.#at === start; ) {
        const character = this.#json[this.#at] ?? this.#fail();
        if (character === '"') this.#quoted();
        else this.#at++;
        if (character === "{" || character === "[") depth++;
        if (character === "}" || character === "]") depth--;
      }
    }
    return this.#json.slice(start, this.#at);
  }

  *#parts(opening: string, closing: string): Generator<void> {
    this.#expect(opening);
    for (let isFirst = true; this.peek() !== closing; isFirst = false) {
      if (!isFirst) this.#expect(",");
      yield;
    }
    this.#at++;
  }

  #quoted(): string {
    this.#expect('"');
    const start = this.#at - 1;
    for (let isEscaped = true; isEscaped; ) {
      const quote = this.#json.indexOf('"', this.#at);
      if (quote < 0) this.#fail();
      let before = quote - 1;
      while (this.#json[before] === "\\") before--;
      isEscaped = (quote - before) % 2 === 0;
      this.#at = quote + 1;
    }
    return this.#json.slice(start, this.#at);
  }

  #expect(character: string): void {
    if (this.peek() !== character) this.#fail();
    this.#at++;
  }

  #pass(pattern: RegExp): void {
    pattern.lastIndex = this.#at;
    if (!pattern.test(this.#json)) this.#fail();
    this.#at = pattern.lastIndex;
  }

  #fail(): never {
    throw new SyntaxError(`unexpected JSON at ${this.#at}`);
  }
}
