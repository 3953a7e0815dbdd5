import { expect, test } from "vitest";
import { readNotebook } from "../../graders/runtime/notebook/notebook.ts";

const notebookToScript = (json: string) => readNotebook("work.ipynb", json) ?? expect.unreachable();
const code = (source: string) => ({ cell_type: "code", source: source.split(/(?<=\n)/) });

function convert(cells: readonly object[], metadata: object = {}) {
  const result = notebookToScript(JSON.stringify({ cells, metadata, nbformat: 4 }));
  if (result.kind === "broken") throw new Error(result.reason.en);
  return { ...result, source: result.files[result.runs] ?? "" };
}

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

test("outputs are skipped whatever they hold, and in whatever order the keys come", () => {
  const outputs = [{ text: ['"]}\\', "\\\\", "{[", { source: "no", cells: [null, -1e21] }] }];
  const cells = [{ outputs, source: ["a = '\\n'\r\n", "b"], cell_type: "code" }];
  expect(convert(cells, { kernelspec: null, language_info: { name: "python" } }).source).toBe("a = '\\n'\nb\n");
  const nested = `${"[".repeat(100_000)}${"]".repeat(100_000)}`;
  expect(notebookToScript(`{"cells":[{"cell_type":"code","outputs":${nested}}]}`).kind).toBe("script");
});

test.each(["\n".repeat(100_000), "x".repeat(2 ** 22)])("code past a limit is for a person (%#)", (source) => {
  const json = JSON.stringify({ cells: [{ cell_type: "code", source }] });
  expect(notebookToScript(json)).toMatchObject({ kind: "broken", isPastLimit: true });
});
