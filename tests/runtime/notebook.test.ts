import { execFileSync } from "node:child_process";
import { expect, test } from "vitest";
import { readNotebook } from "../../graders/runtime/notebook/notebook.ts";

const notebookToScript = (json: string) => readNotebook("work.ipynb", json) ?? expect.unreachable();
const code = (source: string) => ({ cell_type: "code", source: source.split(/(?<=\n)/) });

function convert(cells: readonly object[], metadata: object = {}) {
  const result = notebookToScript(JSON.stringify({ cells, metadata, nbformat: 4 }));
  if (result.kind === "broken") throw new Error(result.reason.en);
  return { ...result, source: result.files[result.runs] ?? "" };
}

function printed(...cells: string[]): string {
  const python = process.platform === "win32" ? "python" : "python3";
  return execFileSync(python, ["-"], { input: convert(cells.map(code)).source, encoding: "utf8" }).trim();
}

test.each<[string, string[], string]>([
  ["magics and shell lines", ["%matplotlib inline\n!echo it's (\nlen?\n?len\npip install x", "print(1)"], "1"],
  ["a shell line as a whole block", ["if True:\n    !ls \\\n  -l\nprint(1)"], "1"],
  ["captured output", ["a = !ls\nb, c = %sx ls\nprint(a)"], "[]"],
  ["timed statements", ["%time a = 1\nb = %time a + 1", "%%time\nprint(a, b)"], "1 2"],
  ["a cell in another language", ["%%bash\nexit 'a", "print(1)"], "1"],
  ["strings", ['s = """\n%a\n!b \\""" c?\n"""\nprint(s.split())'], `['%a', '!b', '"""', 'c?']`],
  ["operators that start a line", ["a = (7\n% 4\n!= 3)\nb = 7 \\\n% 4\nprint(a, b)"], "False 3"],
  ["quotes and brackets in comments", ["a = 1 # it's (\n!ls\nprint(a) # why?"], "1"],
  ["an indented cell", ["  a = 1\n  print(a)"], "1"],
  ["a late future import", ["!ls", "from __future__ import annotations\ndef f(a: Later): ...\nprint(1)"], "1"],
  ["display", ["display(1)"], "1"],
  ["a module that a cell writes", ["%%writefile work.py\na = 1", "from work import a as b\nprint(b)"], "1"],
])("%s", (_, cells, expected) => {
  expect(printed(...cells)).toBe(expected);
});

test("each line can be traced to its cell, and prose is left out", () => {
  const { source, origins } = convert([{ cell_type: "markdown", source: "# Hi" }, code("display(1)"), code("!x\nb")]);
  expect(source).not.toContain("Hi");
  expect(origins[source.split("\n").indexOf("b")]).toEqual({ cell: 3, line: 2 });
});

test("a TypeScript notebook is not treated as IPython", () => {
  expect(convert([code("!done && go()")], { kernelspec: { language: "typescript" } })).toMatchObject({
    runs: "work.ipynb.ts",
    source: "!done && go()\n",
  });
});

test("a byte order mark is no damage", () => {
  expect(notebookToScript('\uFEFF{"cells":[]}').kind).toBe("script");
});

test.each(["", '{"cells": [', "null", "print(1)", '{"cells":[{"cell_type":"code","source":7}]}'])(
  "broken: %s",
  (json) => {
    expect(notebookToScript(json)).toMatchObject({
      kind: "broken",
      reason: { en: expect.stringContaining("damaged") },
    });
  },
);
