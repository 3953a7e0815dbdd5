// A worker has no sockets. `fetch` reaches a driver's server in memory, and nothing else.
import { Buffer } from "buffer";
import { EventEmitter } from "events";
import { Readable } from "readable-stream";
import { held, later } from "../node/event-loop.ts";
import { lack } from "../worker.ts";

const PORT = 8000;

type Handler = (request: object, response: object) => void;
let handler: Handler | undefined;

/** Set in a lesson that has a service. In any other, a computer might have had a network. */
export const refusals: { report?: (address: string) => void } = {};

/** As much of node:http as a driver needs for a service. */
function createServer(...given: unknown[]): object {
  handler = given.at(-1) as Handler;
  const server: EventEmitter = Object.assign(new EventEmitter(), {
    listen() {
      later(() => server.emit("listening"));
      return server;
    },
    unref: () => server,
    address: () => ({ port: PORT }),
  });
  return server;
}

export const httpForDrivers = { createServer };

export async function fetch(...given: ConstructorParameters<typeof Request>): Promise<Response> {
  const [input, init] = given;
  const address = input instanceof Request ? input.url : String(input);
  if (!URL.canParse(address)) throw new TypeError(`Failed to parse URL from ${address}`);
  const { hostname, port, protocol, pathname, search } = new URL(address);
  if (!handler || !/^(127\.0\.0\.1|localhost)$/.test(hostname) || Number(port) !== PORT) {
    const refused = `${hostname}:${port || (protocol === "https:" ? 443 : 80)}`;
    (refusals.report ?? lack("sockets"))(refused);
    const cause = Object.assign(new Error(`connect ECONNREFUSED ${refused}`), { code: "ECONNREFUSED" });
    throw new TypeError("fetch failed", { cause });
  }
  const request = new Request(input, init);
  const { signal, method } = request;
  signal.throwIfAborted();
  const body = typeof init?.body === "string" ? init.body : await request.text();
  const headers = Object.fromEntries(request.headers);
  const incoming = Object.assign(Readable.from([Buffer.from(body)]), { method, url: pathname + search, headers });
  return held(
    new Promise((resolve, reject) => {
      signal.addEventListener("abort", () => reject(signal.reason));
      const writeHead = (status: number, headers: HeadersInit) => ({
        end: (text: string) => resolve(new Response(streamOf(text), { status, headers })),
      });
      handler?.(incoming, { writeHead });
    }),
  );
}

/** Reading the browser's own kind of body takes tasks that the event loop can't see. */
const streamOf = (text: string): ReadableStream =>
  new ReadableStream({
    start(controller) {
      controller.enqueue(new TextEncoder().encode(text));
      controller.close();
    },
  });
