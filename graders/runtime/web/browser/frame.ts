// The frame that starts workers. Its origin is opaque and its policy allows no address, and they inherit both.

export type ToFrame =
  | { readonly op: "start"; readonly id: number; readonly supplies: Record<string, unknown> }
  | { readonly op: "end"; readonly id: number }
  | { readonly op: "ping" };

const POLICY = "default-src 'none'; script-src 'unsafe-inline' 'unsafe-eval'; worker-src blob:";

/** Its source is all that the frame runs, so it uses nothing from outside itself. */
function insideTheFrame(): void {
  const workers = new Map<number, Worker>();
  let compiled: Promise<WebAssembly.Module> | undefined;
  const compile = (wasm: Blob): Promise<WebAssembly.Module> =>
    WebAssembly.compileStreaming(new Response(wasm, { headers: { "content-type": "application/wasm" } }));
  self.onmessage = async ({ data, ports: [port], source }: MessageEvent<ToFrame>) => {
    if (source !== parent) return;
    if (data.op === "ping") port?.postMessage(null);
    if (data.op === "end") {
      workers.get(data.id)?.terminate();
      workers.delete(data.id);
    }
    if (data.op !== "start" || !port) return;
    const { script, wasm } = data.supplies as { script: Blob; wasm?: Blob };
    try {
      const worker = new Worker(URL.createObjectURL(new Blob([script], { type: "text/javascript" })));
      workers.set(data.id, worker);
      if (wasm) compiled ??= compile(wasm);
      worker.postMessage({ ...data.supplies, port, compiled: wasm && (await compiled) }, [port]);
    } catch (error) {
      port.postMessage({ failure: String(error) });
    }
  };
}

const PATIENCE_MS = 3000;

export class Frame {
  readonly #element = document.createElement("iframe");
  readonly #loaded = new Promise((resolve) => this.#element.addEventListener("load", resolve));

  constructor() {
    this.#element.hidden = true;
    this.#element.setAttribute("sandbox", "allow-scripts");
    this.#element.srcdoc = `<meta http-equiv="Content-Security-Policy" content="${POLICY}"><script>(${insideTheFrame})()</script>`;
    document.body.append(this.#element);
  }

  async post(message: ToFrame, ...ports: MessagePort[]): Promise<void> {
    await this.#loaded;
    this.#element.contentWindow?.postMessage(message, "*", ports);
  }

  /** A worker that runs out of memory takes the frame's whole process with it, and nothing tells of that. */
  async isAlive(): Promise<boolean> {
    const { port1, port2 } = new MessageChannel();
    await this.post({ op: "ping" }, port2);
    return new Promise((resolve) => {
      port1.onmessage = () => resolve(true);
      setTimeout(resolve, PATIENCE_MS, false);
    });
  }

  remove(): void {
    this.#element.remove();
  }
}
