// Serves the grader's model on this process's own loopback, which is all the network that the sandbox has.
import { once } from "node:events";
import { mkdtempSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { text } from "node:stream/consumers";

/** @typedef {{ status: number, headers: Record<string, string>, body: string }} Response */
/**
 * @typedef {object} Host
 * @property {(service: string, payload: object) => Promise<Response>} ask
 * @property {(variables: Record<string, string | (() => string | undefined)>, port: number) => void} isolate
 */

/** @type {{ port: number, path: string } | undefined} */
let started;

/**
 * @param {Host} host
 * @param {{ variables: Record<string, string>, settings: Record<string, string>, signIn: string }} world
 */
export async function prepare(host, world) {
  started ??= { port: await listen(host), path: pathWithAz(world.signIn) };
  const { port, path } = started;
  /** @param {Record<string, string>} given */
  const addressed = (given) =>
    Object.fromEntries(
      Object.entries(given).map(([name, value]) => [name, value.replace("{origin}", `http://127.0.0.1:${port}`)]),
    );
  const variables = addressed(world.variables);
  // `new AzureOpenAI({ endpoint })` throws where it sees OPENAI_BASE_URL, and `new OpenAI()` leaves the machine where
  // it doesn't. One program may use both, so the variable is hidden from that one constructor.
  host.isolate(
    { ...variables, OPENAI_BASE_URL: () => (isReadByAzureClient() ? undefined : variables.OPENAI_BASE_URL) },
    port,
  );
  Object.assign(process.env, addressed(world.settings), { PATH: path });
}

/** Its answer tells the grader which tools have run since the last one. */
export function rest() {}

/**
 * Azure's credentials ask the `az` command for a token.
 * @param {string} signIn
 */
function pathWithAz(signIn) {
  const folder = mkdtempSync(join(tmpdir(), "az-"));
  if (process.platform === "win32") writeFileSync(join(folder, "az.cmd"), `@echo ${signIn}\r\n`);
  else writeFileSync(join(folder, "az"), `#!/bin/sh\necho '${signIn}'\n`, { mode: 0o700 });
  return [folder, process.env.PATH].join(delimiter);
}

function isReadByAzureClient() {
  return /\bat new AzureOpenAI\b/.test(String(new Error().stack));
}

/** @param {Host} host */
async function listen(host) {
  const server = createServer({ keepAliveTimeout: 0 }, async (request, response) => {
    const { status, headers, body } = await host.ask("model", {
      method: request.method,
      url: request.url,
      headers: request.headers,
      body: await text(request).catch(() => ""),
    });
    response.writeHead(status, headers).end(body);
  });
  // The host knows a finished load, and a promise that never settles, by an idle event loop. A client that waits for a
  // response keeps the loop busy with its own socket.
  server.on("connection", (socket) => socket.unref());
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.unref().address());
  return port;
}
