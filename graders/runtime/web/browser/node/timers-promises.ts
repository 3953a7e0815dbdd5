import timers from "./timers.ts";

const { setTimeout: start, setImmediate: soon } = timers;

function sleep(delay?: number, value?: unknown, options?: { signal?: AbortSignal; ref?: boolean }): Promise<unknown> {
  const { signal, ref = true } = options ?? {};
  return new Promise((resolve, reject) => {
    const timer = start(resolve, delay, value);
    const abort = (): void => {
      timer.close();
      const error = new Error("The operation was aborted", { cause: signal?.reason });
      reject(Object.assign(error, { name: "AbortError", code: "ABORT_ERR" }));
    };
    if (!ref) timer.unref();
    if (signal?.aborted) abort();
    else signal?.addEventListener("abort", abort, { once: true });
  });
}

const setImmediate = (value?: unknown): Promise<unknown> => new Promise((resolve) => soon(resolve, value));

export default { setTimeout: sleep, setImmediate, scheduler: { wait: sleep, yield: setImmediate } };
