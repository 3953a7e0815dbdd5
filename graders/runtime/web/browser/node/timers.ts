import { context, Handle, inTask, later } from "./event-loop.ts";

type Callback = (...args: unknown[]) => void;

const [start, stop] = [setTimeout.bind(globalThis), clearTimeout.bind(globalThis)];
const running = new Map<number, Timeout>();
let count = 0;

class Timeout extends Handle {
  readonly #id = ++count;
  readonly #fire: () => void;
  readonly #delay: number | undefined;
  #timer: ReturnType<typeof start> | undefined;

  /** Without a delay it is an immediate. */
  constructor(callback: Callback, args: unknown[], delay: number | undefined, repeats: boolean) {
    super();
    if (typeof callback !== "function") throw new TypeError('The "callback" argument must be of type function');
    const { store } = context;
    this.#delay = delay;
    this.#fire = () => {
      if (!running.has(this.#id)) return;
      if (repeats) this.refresh();
      else this.close();
      inTask(store, () => callback.apply(this, args));
    };
    this.refresh().ref();
  }

  override ref(): this {
    return running.has(this.#id) ? super.ref() : this;
  }

  refresh(): this {
    stop(this.#timer);
    running.set(this.#id, this);
    if (this.#delay === undefined) later(this.#fire);
    else this.#timer = start(this.#fire, this.#delay);
    return this;
  }

  close(): this {
    stop(this.#timer);
    running.delete(this.#id);
    return this.unref();
  }

  [Symbol.toPrimitive](): number {
    return this.#id;
  }
}

const timer =
  (repeats: boolean) =>
  (callback: Callback, delay?: unknown, ...args: unknown[]): Timeout =>
    new Timeout(callback, args, Math.max(1, Number(delay) || 1), repeats);
const clear = (timer: unknown): void => void running.get(Number(timer))?.close();

export default {
  setTimeout: timer(false),
  setInterval: timer(true),
  setImmediate: (callback: Callback, ...args: unknown[]) => new Timeout(callback, args, undefined, false),
  clearTimeout: clear,
  clearInterval: clear,
  clearImmediate: clear,
};
