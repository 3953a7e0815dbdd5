// Serves the pages of the grader's browser on the loopback. No student's file passes through it.
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer, type IncomingMessage } from "node:http";
import type { AddressInfo } from "node:net";
import { buffer } from "node:stream/consumers";
import { webPath } from "../files.ts";

const PAGE = '<!doctype html><body><script src="headless.js"></script>';

export async function serveSupplies(): Promise<{ address: URL; close(): void }> {
  const secret = `/${randomUUID()}/`;
  const files = new Map<string, Promise<Buffer | string>>([["", Promise.resolve(PAGE)]]);
  const contentFor = (request: IncomingMessage, name: string): Promise<Buffer | string> => {
    if (!files.has(name)) files.set(name, request.method === "PUT" ? buffer(request) : readFile(webPath(name)));
    return request.method === "PUT"
      ? Promise.resolve(files.get(name)).then(() => "")
      : Promise.resolve(files.get(name) ?? "");
  };
  const server = createServer((request, response) => {
    const name = request.url?.startsWith(secret) ? /^[\w.-]*$/.exec(request.url.slice(secret.length))?.[0] : undefined;
    const headers = { "cache-control": "no-store", "content-type": name ? "text/javascript" : "text/html" };
    if (name === undefined) response.writeHead(404).end();
    else {
      contentFor(request, name).then(
        (content) => response.writeHead(200, headers).end(content),
        () => response.writeHead(404).end(),
      );
    }
  });
  server.on("connection", (socket) => socket.unref());
  await once(server.listen(0, "127.0.0.1").unref(), "listening");
  const { port } = server.address() as AddressInfo;
  return { address: new URL(`http://127.0.0.1:${port}${secret}`), close: () => server.close().closeAllConnections() };
}
