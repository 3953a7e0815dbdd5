/** A browser can't follow asynchronous work, so the value lasts only until the first `await`. */
export class Ambient<Value> {
  #value: Value | undefined;

  getStore(): Value | undefined {
    return this.#value;
  }

  run<T>(value: Value, work: () => T): T {
    const outer = this.#value;
    this.#value = value;
    try {
      return work();
    } finally {
      this.#value = outer;
    }
  }
}
