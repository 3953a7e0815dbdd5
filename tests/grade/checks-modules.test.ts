import { join, relative, sep } from "node:path";
import { expect, test } from "vitest";
import { ChecksModules } from "../../graders/grade/checks-modules.ts";
import { folderWith } from "../support/grading.ts";

test("an author's checks load with files, data and packages of every kind", async () => {
  const files = {
    "lesson/checks.ts": `import { basename } from "node:path";
import { kit } from "toolgrade/kit";
import { Shared } from "../shared.js";
import data from "./data.json" with { type: "json" };
import words from "./words.txt";
import modern from "modern/part";
import classic from "classic";
const __dirname = basename(new URL(".", import.meta.url).pathname);
export default async () => [kit, Shared.one, data, words, modern, classic, __dirname, (await import("./late")).late];`,
    "shared.ts": "export namespace Shared { export const one = 1; }",
    "lesson/data.json": "\uFEFF[2]",
    "lesson/words.txt": "three",
    "lesson/late.ts": "export const late: number = 6;",
    "node_modules/modern/part.js": "export default 4;",
    "node_modules/classic/index.js": 'try { require("optional"); } catch { module.exports = 5; }',
  };
  const manifest = '{"type":"module","exports":{"./part":{"import":"./part.js"}}}';
  const folder = folderWith({ ...files, "node_modules/modern/package.json": manifest });
  const modules = new ChecksModules(join(folder, "lesson/checks.ts"));
  const { default: run } = modules.run({ kit: 0 }) as { default(): Promise<unknown> };
  expect(await run()).toEqual([0, 1, [2], "three", 4, 5, "lesson", 6]);
  const listed = modules.files().map((path) => relative(folder, path).replaceAll(sep, "/"));
  expect(listed.sort()).toEqual(Object.keys(files).sort());
});

test.for([
  ['export default () => import("./gone");', 'Could not resolve "./gone"'],
  ["\nconst x: = 1;", /checks\.ts:2: /],
] as const)("%j is refused at once", ([source, reason]) => {
  expect(() => new ChecksModules(join(folderWith({ "checks.ts": source }), "checks.ts")).run({})).toThrow(reason);
});
