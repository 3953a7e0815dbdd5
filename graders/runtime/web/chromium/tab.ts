// One page in a browser context of its own, and so in a process of its own.
import { SANDBOX_LIMITS } from "../../sandbox/limits.ts";
import type { DevTools, Fields } from "./devtools.ts";

const LOOK_EVERY_MS = 100;
const AUTO_ATTACH = { autoAttach: true, waitForDebuggerOnStart: false, flatten: true };

export class Tab {
  /** Takes what the page passes on from its worker. */
  take: (message: unknown) => void = () => {};
  readonly #devTools: DevTools;
  readonly #context: string;
  readonly #session: string;
  #globalThis: string | undefined;
  #isClosed = false;

  private constructor(devTools: DevTools, context: string, session: string) {
    this.#devTools = devTools;
    this.#context = context;
    this.#session = session;
    devTools.on(session, (method, params) => this.#onEvent(method, params));
  }

  static async open(devTools: DevTools, address: URL): Promise<Tab> {
    const { browserContextId } = await devTools.send("Target.createBrowserContext");
    const { targetId } = await devTools.send("Target.createTarget", { url: "about:blank", browserContextId });
    const { sessionId } = await devTools.send("Target.attachToTarget", { targetId, flatten: true });
    const tab = new Tab(devTools, browserContextId, sessionId);
    await Promise.all([
      tab.#send("Runtime.enable"),
      tab.#send("Runtime.addBinding", { name: "toGrader" }),
      tab.#send("Target.setAutoAttach", AUTO_ATTACH),
      tab.#send("Page.navigate", { url: address.href }),
    ]);
    const expression =
      "new Promise((done) => document.readyState === 'complete' ? done(window) : onload = () => done(window))";
    tab.#globalThis = (await tab.#send("Runtime.evaluate", { expression, awaitPromise: true })).result.objectId;
    return tab;
  }

  /** Calls one of the functions of browser/headless.ts. */
  async call(name: "makeSnapshot" | "start" | "toWorker", value?: string): Promise<void> {
    const { exceptionDetails } = await this.#send("Runtime.callFunctionOn", {
      objectId: this.#globalThis,
      functionDeclaration: `function (value) { return this.${name}(value); }`,
      arguments: [{ value }],
      awaitPromise: true,
    });
    if (exceptionDetails) throw new Error(exceptionDetails.exception?.description ?? exceptionDetails.text);
  }

  async close(): Promise<void> {
    if (this.#isClosed) return;
    this.#isClosed = true;
    this.#devTools.removeAllListeners(this.#session);
    await this.#devTools.send("Target.disposeBrowserContext", { browserContextId: this.#context }).catch(() => {});
  }

  #send(method: string, params?: Fields): Promise<Fields> {
    return this.#devTools.send(method, params, this.#session);
  }

  #onEvent(method: string, params: Fields): void {
    if (method === "Runtime.bindingCalled") this.take(JSON.parse(params.payload));
    if (method === "Inspector.targetCrashed" || method === "Browser.closed") this.#end("the page crashed");
    if (method === "Target.attachedToTarget") this.#watchMemory(params.sessionId).catch(() => {});
  }

  #end(complaint: string): void {
    this.take({ kind: "ended", complaint });
  }

  /** The browser's flags bound the heap and WebAssembly's memory, but not array buffers. */
  async #watchMemory(worker: string): Promise<void> {
    while (!this.#isClosed) {
      await new Promise((resolve) => setTimeout(resolve, LOOK_EVERY_MS).unref());
      const { usedSize, backingStorageSize = 0 } = await this.#devTools.send("Runtime.getHeapUsage", {}, worker);
      if (usedSize + backingStorageSize > SANDBOX_LIMITS.memoryMegabytes * 2 ** 20) return this.#end("out of memory");
    }
  }
}
