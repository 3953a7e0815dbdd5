import { expect, test } from "vitest";
import { ISOLATING_DRIVER, resultOf, runnerOf } from "./support.ts";

// These two hide the function in a closure, as the Agents SDK and LangChain do.
const FRAMEWORKS = `import { tool } from "ai";
import { z } from "zod";
const agentsTool = ({ name, execute }) => ({ name, invoke: (input) => execute(input, { context: "Paris" }) });
const chainTool = (run, { name }) => ({ name, func: (input) => run(input) });
const logged = (run) => (input) => run(input);
`;
const INPUT = '{ city: "Oslo" }';

test.for([
  [
    "Vercel's",
    `const lookUp = tool({ inputSchema: z.object({ city: z.string() }), execute: async ({ city }, options) => city });
export const main = () => lookUp.execute(${INPUT}, { messages: [] });`,
  ],
  [
    "one with a method, under another name",
    `const finder = agentsTool({ name: "look_up", async execute({ city }) { return city; } });
export const main = () => finder.invoke(${INPUT});`,
  ],
  [
    "one around a named function",
    `function find({ city }) { return city; }
export const look_up = chainTool(find, { name: "other" });
export const main = () => look_up.func(${INPUT});`,
  ],
  [
    "one that is made in the call",
    `export function main() {
  const execute = logged(({ city }) => city);
  return { look_up: agentsTool({ execute }) }.look_up.invoke(${INPUT});
}`,
  ],
  [
    "an instance",
    `class Finder { async _call({ city }) { return city; } }
const lookUp = new Finder();
export const main = () => lookUp._call(${INPUT});`,
  ],
])("a framework's tool object is the tool: %s", async ([, source]) => {
  const runner = runnerOf({ "a.mjs": FRAMEWORKS + source });
  const program = await runner.load({});
  expect(program.loaded.names.look_up).toMatchObject({ state: "found" });
  const answer = await program.call("main");
  expect([resultOf(answer), answer.toolCalls.map((call) => call.arguments)]).toEqual(["Oslo", [{ city: "Oslo" }]]);
  const stubbed = await runner.load({ stubs: { look_up: { returns: "stub" } } });
  expect(resultOf(await stubbed.call("main"))).toBe("stub");
});

test("a tool's definition for the model is no tool", async () => {
  const source = 'const schema = {};\nconst LOOK_UP = { name: "look_up", function: schema };\nfunction main() {}';
  expect((await runnerOf({ "a.js": source }).load({})).loaded.names.look_up).toMatchObject({ state: "unusable" });
});

test("minutes of back-off take no time, in the program or in a package, and a request's time-out never strikes", async () => {
  const source = `import { scheduler, setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";
import OpenAI from "openai";
export async function main() {
  await sleep(60_000, 0, { signal: new AbortController().signal });
  await scheduler.wait(60_000);
  await promisify(setTimeout)(60_000);
  await new Promise((done) => globalThis.setTimeout(done, 60_000));
  const aborted = await sleep(60_000, 0, { signal: AbortSignal.abort() }).catch((error) => error.name);
  const client = new OpenAI({ apiKey: "key", baseURL: process.env.SERVICE, maxRetries: 12 });
  return [aborted, await client.get("/")];
}`;
  let requests = 0;
  const serve = () => (++requests <= 12 ? { status: 500, body: {} } : { status: 200, body: "served" });
  const program = await runnerOf({ "a.mjs": source }, ISOLATING_DRIVER).load({ services: { serve } });
  expect([resultOf(await program.call("main")), requests]).toEqual([["AbortError", "served"], 13]);
});

test("a timer that comes due just as the program falls idle is not taken for a stall", async () => {
  const source = `import { readFile } from "node:fs/promises";
export async function main() {
  process.prependOnceListener("beforeExit", () => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 30));
  await new Promise((done) => setTimeout(done, 20));
  return (await readFile("a.mjs")).length > 0;
}`;
  expect(resultOf(await (await runnerOf({ "a.mjs": source }).load({})).call("main"))).toBe(true);
});
