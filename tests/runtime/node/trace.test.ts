import { expect, test } from "vitest";
import { runnerOf } from "./support.ts";

const SOURCE = `const refuse = (error: string) => ({ ok: false, error });
function tidy() { return "tidied"; }
function format(hour: number) {
  return \`\${hour}:00\`;
}
class Desk {
  async answer(way: string) {
    try {
      if (way === "refused") return refuse("no");
      if (way === "flag") return false;
      const result: any = { ok: true,
        time: format(9) };
      result.count = 1;
      return result;
    } finally {
      tidy();
    }
  }
}
function swallow() {
  try { JSON.parse("{"); } catch { return null; }
  return 1;
}
function early() {
  return 1;
  function hoisted() {}
  console.log("never");
}
export async function main(way: string) {
  if (way === "swallowed") return swallow();
  if (way === "rejected") return Promise.reject(new RangeError("far")).catch(({ name }) => name);
  if (way === "early") return early();
  return await new Desk().answer(way);
}`;
const DRIVER = 'export const ask = async (host, way) => JSON.stringify(await host.find("main")(way)).length;';

test("a trace shows where a value was made, what was caught, and what can never run", async () => {
  const program = await runnerOf({ "a.ts": SOURCE }, DRIVER).load({ trace: true });
  const ways = ["built", "refused", "flag", "swallowed", "rejected", "early"];
  const outcomes = (
    await program.callEach(
      "main",
      ways.map((way) => [way]),
    )
  ).map(({ outcome }) => outcome);
  expect(outcomes).toMatchObject([
    { at: { line: 11 }, fieldsAt: { time: { line: 4 }, count: { line: 13 } }, caught: undefined },
    { at: { line: 9 }, value: { ok: false, error: "no" } },
    { at: { line: 10 }, unreachable: undefined },
    { at: { line: 21 }, caught: { name: "SyntaxError", at: { line: 21 } }, unreachable: undefined },
    { value: "RangeError", caught: { message: "far", at: { line: 31 } } },
    { at: { line: 25 }, caught: undefined, unreachable: { line: 27, code: 'console.log("never");' } },
  ]);
  expect((await program.drive("ask", "refused")).outcome).toMatchObject({ at: { line: 9 } });
});
