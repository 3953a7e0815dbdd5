import { expect, test } from "vitest";
import { resultOf, runnerOf } from "./support.ts";

const mainOf = async (files: Record<string, string>) => resultOf(await (await runnerOf(files).load({})).call("main"));

test("a project's settings hold, however they were saved", async () => {
  const result = await mainOf({
    "src/a.ts": `import { near } from "@/near.js";
import { far } from "lib/far";
import { own } from "#own/one";
import { z } from "#schema";
import { cased } from "./Tools/CASED";
import asserted from "./data.json" assert { type: "json" };
import { old } from "./old.mjs";
const seen: string[] = [];
const note = (_: unknown, key: string) => { seen.push(key); };
class Base { value = "kept"; }
class Tools extends Base { value!: string; @note run(@note given: string) {} }
export const main = () => [near, far, own, typeof z.string, cased, asserted, old, seen, new Tools().value];`,
    "tsconfig.json": `\uFEFF{ // mine\r\n"extends": ["@tsconfig/absent", "./config/base"],\r\n"compilerOptions": { "paths": { "*": ["nowhere/*"], "@/*": ["none/*", "src/*"], } } }`,
    "config/base.json": '{"compilerOptions":{"baseUrl":"..","experimentalDecorators":true,"target":"ES2016"}}',
    "package.json": '{"imports":{"#own/*":{"node":"./lib/*.js"},"#schema":"zod"}}',
    "src/near.ts": "export const near = 1;",
    "lib/far/index.ts": "export const far = 2;",
    "lib/one.ts": "export const own = 3;",
    "src/tools/cased.ts": "export const cased = 4;",
    "src/data.json": "5",
    "src/old.mjs": 'import old from "./data.json" with { type: "json" };\nexport { old };',
  });
  expect(result).toEqual([1, 2, 3, "function", 4, 5, 5, ["run", "run"], "kept"]);
});

test("rare TypeScript runs, and an error keeps its line", async () => {
  const files = {
    "a.ts": `import { spaced } from "./spaced";
import { decorated } from "./decorated";
import { disposed } from "./disposed";
import { Shape } from "./absent-types";
import required = require("./required");
enum Colour { Red, Green = Red + 2 }
const enum Size { Big = "big" }
class Point { constructor(private readonly x: number) {} at = () => this.x satisfies number; }
const line = (fail: () => void) => { try { fail(); } catch (error) { return error; } };
export function main(fails?: Shape) {
  if (fails) decorated.fail();
  return [spaced, decorated.value, disposed, required.url, Colour[2], Size.Big, new Point(7).at()];
}`,
    "spaced.ts": "namespace A.B { export let x = 1; }\nexport const spaced = A.B.x;",
    "decorated.ts": `const same = (value: any, context: DecoratorContext) => value;
@same class Box {
  @same accessor value = 2;
  fail() {

    throw new Error("here");
  }
}
export const decorated = new Box();`,
    "disposed.ts": "export let disposed = false;\n{ using _ = { [Symbol.dispose]() { disposed = true; } }; }",
    "required.ts": 'export const url: boolean = import.meta.url.endsWith("required.ts");',
  };
  const program = await runnerOf(files).load({});
  expect(resultOf(await program.call("main"))).toEqual([1, 2, true, true, "Green", "big", 7]);
  expect(resultOf(await program.call("main", true))).toMatchObject({
    error: { at: { file: "decorated.ts", line: 6 } },
  });
});

test("a mistake in TypeScript is shown with its line and character", async () => {
  const { loaded } = await runnerOf({ "a.ts": "type A = 1;\n\nconst x: A = f（1);" }).load({});
  expect(loaded.ending).toMatchObject({ error: { kind: "syntax", culprit: "（", at: { line: 3 } } });
});
