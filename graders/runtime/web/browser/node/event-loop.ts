// Node's event loop, as far as a host leans on it: whose work a task is, and when nothing is left to wait for.

/** `AsyncLocalStorage`'s value. A browser can't follow an `await`, so it lasts to the end of the task. */
export const context: { store: unknown } = { store: undefined };
export const listeners = { onIdle(): void {}, onError: (error: unknown): void => console.error(error) };

const { port1, port2 } = new MessageChannel();
const post = port2.postMessage.bind(port2, null);
const tasks: (() => void)[] = [];
port1.onmessage = () => tasks.shift()?.();

export function later(task: () => void): void {
  tasks.push(task);
  post();
}

/** Two tasks on, since the browser tells of a rejection that nobody handled in a task between. */
const afterRejections = (task: () => void): void => later(() => later(task));

export const nextTask = (): Promise<void> => {
  const handle = new Handle().ref();
  return new Promise((resolve) =>
    afterRejections(() => {
      context.store = undefined;
      handle.unref();
      resolve();
    }),
  );
};

export function inTask(store: unknown, work: () => void): void {
  context.store = store;
  try {
    work();
  } catch (error) {
    listeners.onError(error);
  }
}

let busy = 0;
let releases = 0;

/** Keeps the loop busy from `ref` to `unref`. */
export class Handle {
  #isHeld = false;

  hasRef(): boolean {
    return this.#isHeld;
  }

  ref(): this {
    if (!this.#isHeld) busy++;
    this.#isHeld = true;
    return this;
  }

  unref(): this {
    if (!this.#isHeld) return this;
    this.#isHeld = false;
    const release = ++releases;
    const isIdle = (): boolean => busy === 0 && release === releases;
    if (--busy === 0) later(() => isIdle() && later(() => isIdle() && inTask(undefined, listeners.onIdle)));
    return this;
  }
}

/** For work that the browser does by itself. */
export function held<T>(work: Promise<T>): Promise<T> {
  const [handle, { store }] = [new Handle().ref(), context];
  return work.finally(() => {
    context.store = store;
    handle.unref();
  });
}
