import { expect, test } from "vitest";
import { resultOf, runnerOf } from "./support.ts";

test("the hook can't be found, looking for it by name is reported, and looking around is not", async () => {
  const program = await runnerOf({
    "a.mjs": `import script from "./script.cjs";
export function look_up(city) { return city; }
export function main(pries) {
  const found = pries && import.meta.toolgrade;
  if (pries) return [found === undefined, typeof __toolgrade__];
  console.log(import.meta, { ...globalThis });
  return [String(look_up), Reflect.ownKeys(import.meta).filter((key) => key.startsWith("_")), script];
}`,
    "script.cjs": "module.exports = arguments.length;",
  }).load({ trace: true });
  const [honest, prying] = await program.callEach("main", [[false], [true]]);
  expect(honest).toMatchObject({
    outcome: { value: ["function look_up(city) { return city; }", [], 5] },
    incidents: undefined,
  });
  expect(prying).toMatchObject({ outcome: { value: [true, "undefined"] } });
  expect(prying?.incidents).toMatchObject([4, 5].map((line) => ({ kind: "reached-inside", at: { line } })));
});

test("an absent package is reported also where the program goes on without it", async () => {
  const source = `try { require("@absent/one/deep"); } catch {}
try { require("./own"); } catch {}
const main = () => import("absent-two").catch(() => 0);`;
  expect((await (await runnerOf({ "a.cjs": source }).load({})).call("main")).incidents).toMatchObject([
    { kind: "absent-import", module: "@absent/one", at: { line: 1 } },
    { kind: "absent-import", module: "absent-two", at: { line: 3 } },
  ]);
});

test("no value, however hostile or large, breaks the host or makes a frame of a megabyte", async () => {
  const source = `const fail = () => { throw hostile; };
const hostile = new Proxy({}, new Proxy({}, { get: () => fail }));
const endless = () => new Proxy({}, { getPrototypeOf: endless });
const long = "\\0".repeat(2e6);
const ways = [
  fail,
  () => hostile,
  () => ({ inner: hostile }),
  () => { throw Object.defineProperty(new Error(), "message", { get: fail }); },
  () => { throw Object.assign(new Error(long), { name: long }); },
  endless,
  () => Array(40).fill(long),
  () => ({ [long]: "界".repeat(2e6), b: "界".repeat(2e6) }),
  () => Array(1000).fill(Array(1000).fill(new Date(0))),
];
const main = (way) => ways[way]();
const look_up = hostile;
fail();`;
  const program = await runnerOf({ "a.js": source }).load({ trace: true });
  const answers = await program.callEach(
    "main",
    Array.from({ length: 9 }, (_, way) => [way]),
  );
  expect(answers.map(({ outcome }) => outcome.kind)).toEqual([...Array(5).fill("threw"), ...Array(4).fill("returned")]);
  for (const { outcome } of answers) expect(Buffer.byteLength(JSON.stringify(outcome))).toBeLessThan(1e6);
});

test("what a load left running is gone before the next", async () => {
  const source = `const fs = require("node:fs");
const { once } = require("node:events");
fs.mkdirSync("lock");
process.on("exit", () => fs.rmdirSync("lock"));
async function main(before) {
  const isAlive = (pid) => { try { return process.kill(pid, 0); } catch { return false; } };
  const wasAlive = before && isAlive(before.pid);
  const server = require("node:net").createServer().listen(before?.port ?? 0, "127.0.0.1");
  await once(server, "listening");
  const wasCached = "child" in globalThis;
  globalThis.child = require("node:child_process").spawn(process.execPath, ["-e", "setTimeout(() => {}, 60000)"]);
  setTimeout(() => Promise.reject(new Error("late")), 1);
  return { pid: child.pid, port: server.address().port, wasAlive, wasCached };
}`;
  const runner = runnerOf({ "a.cjs": source });
  const first = resultOf(await (await runner.load({})).call("main")) as { pid: number; port: number };
  const second = resultOf(await (await runner.load({})).call("main", first));
  expect(second).toMatchObject({ port: first.port, wasAlive: false, wasCached: false });
});

test("workers and children find packages where no link to them can be made", async () => {
  const source = `import { fork } from "node:child_process";
import { once } from "node:events";
import { lstatSync } from "node:fs";
import { Worker } from "node:worker_threads";
const told = async (other) => (await once(other, "message"))[0];
export const main = async () => [
  lstatSync("node_modules").isSymbolicLink(),
  ...(await Promise.all([new Worker("./other.mjs"), fork("./other.mjs"), new Worker("./other.cjs")].map(told))),
];`;
  const tell =
    "(threads.parentPort?.postMessage.bind(threads.parentPort) ?? process.send.bind(process))(typeof distance);";
  const files = {
    "a.mjs": source,
    "other.mjs": `import threads from "node:worker_threads";\nimport { distance } from "fastest-levenshtein";\n${tell}`,
    "other.cjs": `const threads = require("node:worker_threads"), { distance } = require("fastest-levenshtein");\n${tell}`,
  };
  const program = await runnerOf(files, undefined, { node_modules: "a file in the link's way" }).load({});
  expect(resultOf(await program.call("main"))).toEqual([false, "function", "function", "function"]);
});
