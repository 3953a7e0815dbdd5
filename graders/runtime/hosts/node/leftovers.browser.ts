/** All that a load can leave in a browser, besides its timers, is global names. */
export class Leftovers {
  readonly #globals = new Set(Object.getOwnPropertyNames(globalThis));

  async clear(isOwn: (global: string) => boolean): Promise<void> {
    const added = Object.keys(globalThis).filter((name) => !this.#globals.has(name));
    for (const name of added.filter(isOwn)) Reflect.deleteProperty(globalThis, name);
  }
}
