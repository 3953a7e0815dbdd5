import { once } from "node:events";
import { type AddressInfo, createServer } from "node:net";
import { expect, onTestFinished, test } from "vitest";
import { ISOLATING_DRIVER, resultOf, runnerOf } from "./support.ts";

const services = { serve: () => ({ status: 200, body: "served" }) };

test("the grader's variables win over the student's, whose others are still set", async () => {
  const source = `import { readFileSync } from "node:fs";
import { parseEnv } from "node:util";
const parsed = parseEnv(readFileSync(".env", "utf8"));
process.loadEnvFile();
process.env.KEY = "assigned";
delete process.env.SERVICE;
process.env = { ...process.env, KEY: "replaced", EXTRA: "extra" };
export const main = () => [process.env.KEY, parsed.KEY, process.env.ASKED, process.env.CITY, process.env.EXTRA, "SERVICE" in process.env];`;
  const runner = runnerOf({ "a.mjs": source, ".env": "\uFEFFexport KEY=mine\r\nCITY=台北" }, ISOLATING_DRIVER);
  for (const _ of [1, 2]) {
    const answer = await (await runner.load({})).call("main");
    expect(resultOf(answer)).toEqual(["the grader's", "the grader's", "each time", "台北", "extra", true]);
    expect(answer.incidents).toBeUndefined();
  }
});

test("an unset variable is reported where the student reads it, and a .env that was left out is no fault", async () => {
  const source = `import OpenAI from "openai";
process.loadEnvFile();
export function main() {
  new OpenAI({ apiKey: process.env.KEY });
  const { MY_MODEL } = process.env;
  return JSON.stringify(process.env).includes("SERVICE");
}`;
  const answer = await (await runnerOf({ "a.mjs": source }, ISOLATING_DRIVER).load({})).call("main");
  expect(resultOf(answer)).toBe(true);
  expect(answer.incidents).toMatchObject([
    { kind: "unset-variable", name: "MY_MODEL", known: ["SERVICE", "KEY", "ASKED"], at: { line: 5 } },
  ]);
});

test("nothing but the lesson's service can be reached", async () => {
  let connections = 0;
  const other = createServer((socket) => {
    connections++;
    socket.destroy();
  });
  onTestFinished(() => void other.close());
  await once(other.listen(0, "127.0.0.1"), "listening");
  const { port } = other.address() as AddressInfo;
  const source = `const { once } = require("node:events");
const failure = async (emitter) => (await once(emitter, "error"))[0].code;
const connect = 'require("net").connect(${port}, "127.0.0.1").on("error", (error) => report(error.code))';
const ways = {
  own: async () => (await fetch(process.env.SERVICE.replace("127.0.0.1", "localhost"))).json(),
  fetch: () => fetch("http://127.0.0.1:${port}").catch((error) => error.cause.code),
  http: () => failure(require("http").get("http://127.0.0.1:${port}")),
  https: () => failure(require("https").get("https://127.0.0.1:${port}")),
  http2: () => failure(require("http2").connect("http://127.0.0.1:${port}")),
  net: () => failure(new (require("net").Socket)().connect("${port}", "127.0.0.1")),
  tls: () => failure(require("tls").connect(${port}, "127.0.0.1")),
  dns: () => {
    const resolver = new (require("dns/promises").Resolver)({ timeout: 50, tries: 1 });
    resolver.setServers(["127.0.0.1:${port}"]);
    return resolver.resolve4("service.test").catch((error) => error.message.includes("grader") && error.code);
  },
  worker: async () => {
    const code = 'const report = (code) => require("worker_threads").parentPort.postMessage(code);' + connect;
    return (await once(new (require("worker_threads").Worker)(code, { eval: true }), "message"))[0];
  },
  child: () => String(require("child_process").execFileSync(process.execPath, ["-e", "const report = console.log;" + connect])).trim(),
};
const main = (way) => ways[way]();`;
  const program = await runnerOf({ "a.cjs": source }, ISOLATING_DRIVER).load({ services });
  expect(resultOf(await program.call("main", "own"))).toBe("served");
  for (const way of ["fetch", "http", "https", "http2", "net", "tls", "dns", "worker", "child"]) {
    const answer = await program.call("main", way);
    expect(resultOf(answer), way).toBe("ECONNREFUSED");
    const address = way === "dns" ? "service.test" : `127.0.0.1:${port}`;
    if (!/worker|child/.test(way)) expect(answer.incidents, way).toMatchObject([{ kind: "refused-address", address }]);
  }
  expect(connections).toBe(0);
});
