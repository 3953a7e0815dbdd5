import { expect, test } from "vitest";
import { resultOf, runnerOf } from "./support.ts";

function load(language: string, ...cells: string[]) {
  const notebook = {
    cells: cells.map((source) => ({ cell_type: "code", source })),
    metadata: { kernelspec: { language } },
  };
  return runnerOf({ "a.ipynb": JSON.stringify(notebook) }).load({ stubs: { look_up: { returns: "stub" } } });
}

test("cells run as in a kernel, and what fails costs only itself", async () => {
  const program = await load(
    "typescript",
    'import { z } from "npm:zod@^4.0.0";\nimport plot from "npm:absent-plot/auto";\nimport { display } from "tslab";',
    'const draft: number = 1;\nclass Box { n = 1 }\nfunction look_up() {}\nexport function main() { return "old"; }',
    "Now we write it again, better.",
    'const draft = early();\nnull.x;\nclass Box { n = 2 }\nfunction early() { return 2; }\nDeno.env.set("CITY", "Oslo");',
    'Deno.exit(1);\nconst name = prompt("Name?");\nawait new Promise(() => {});\nPromise.reject(new Error("aside"));',
    "const { later = 0 } = await Promise.resolve({ later: 3 }), lookUp = (city: string) => city;\ndisplay.html('');",
    'const main = () => [draft, new Box().n, later, Deno.env.get("CITY"), typeof z.string, typeof plot, look_up()];',
  );
  const { ok, ending, passedOver = [], incidents } = program.loaded;
  expect([ok, ending.kind]).toEqual([true, "finished"]);
  expect(passedOver.map(({ what, error }) => [what, error.kind, error.at?.file, error.at?.line])).toEqual([
    ["statement", "import", "a.ipynb[1]", 2],
    ["cell", "syntax", "a.ipynb[3]", 1],
    ["statement", "other", "a.ipynb[4]", 2],
    ["statement", "other", "a.ipynb[5]", 1],
    ["statement", "input", "a.ipynb[5]", 2],
    ["statement", "other", "a.ipynb[5]", 3],
    ["statement", "other", "a.ipynb[5]", 4],
  ]);
  expect(incidents).toMatchObject([{ kind: "absent-import", module: "absent-plot" }]);
  expect(resultOf(await program.call("main"))).toEqual([2, 2, 3, "Oslo", "function", "undefined", "stub"]);
});

test("a name that a failed statement was to define or fill leads back to the first error", async () => {
  const program = await load(
    "javascript",
    'var Client = require("absent-client");\nconst client = new Client();\nconst table = new Map();\nlet mended = oops;',
    'table.set("a", JSON.parse("{"));\nmended = 1;\n$$.html("")',
    "function main(way) {\n  if (way === 1) return client;\n  return way === 2 ? table.size : mended;\n}",
  );
  const [first, second, third] = await program.callEach("main", [[1], [2], [3]]);
  const needed = (answer: typeof first) =>
    answer?.incidents?.flatMap((each) => (each.kind === "needed" ? [[each.error.at?.file, each.error.at?.line]] : []));
  expect(first?.outcome).toMatchObject({ error: { name: "ReferenceError", at: { file: "a.ipynb[3]", line: 2 } } });
  expect([first, second, third].map(needed)).toEqual([[["a.ipynb[1]", 1]], [["a.ipynb[2]", 1]], []]);
});

test("a framework's tool is the one that was defined last", async () => {
  const defining = (text: string) => `const lookUp = tool(() => "${text}", {});`;
  const tool = "const tool = (run) => ({ invoke: (input) => run(input) });";
  const program = await load(
    "javascript",
    tool,
    defining("old"),
    defining("new"),
    "const main = () => lookUp.invoke({});",
  );
  expect(resultOf(await program.call("main"))).toBe("stub");
});

test("the cell that holds the work is named where it doesn't parse", async () => {
  const { loaded } = await load("javascript", "1", "function main() {\n  return (;\n}");
  expect(loaded.ok).toBe(false);
  expect(loaded.incidents).toMatchObject([{ kind: "needed", error: { at: { file: "a.ipynb[2]", line: 2 } } }]);
});
