import { context } from "./event-loop.ts";

/** There is one value for all instances, and the host's is the only one. */
class AsyncLocalStorage {
  getStore(): unknown {
    return context.store;
  }

  run<T>(store: unknown, work: () => T): T {
    context.store = store;
    return work();
  }
}

function bind(work: (...args: unknown[]) => unknown): typeof work {
  const { store } = context;
  return (...args) => {
    context.store = store;
    return work(...args);
  };
}

export default { AsyncLocalStorage, AsyncResource: { bind } };
