import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { readWithoutOutputs } from "../../graders/runtime/notebook/without-outputs.ts";
import { folderWith } from "../support/grading.ts";

const read = (saved: string): string => readWithoutOutputs(join(folderWith({ "a.ipynb": saved }), "a.ipynb"));

test("whatever the outputs hold they are dropped, and the source stays whole", () => {
  const tricky = fc.string({ unit: fc.constantFrom(...'"\\:,{}[]上😀\n') });
  const property = fc.property(tricky, tricky, fc.jsonValue(), fc.nat(2), (code, printed, value, indent) => {
    // Longer than a chunk.
    const source = code.repeat(8000);
    const cell = { outputs: [printed.repeat(8000), value], source, id: value };
    const saved = JSON.stringify({ cells: [cell], metadata: { widgets: value } }, null, indent);
    expect(JSON.parse(read(`\uFEFF${saved}`))).toEqual({
      cells: [{ outputs: 0, source, id: 0 }],
      metadata: { widgets: 0 },
    });
  });
  fc.assert(property, { seed: 1, numRuns: 40 });
});

test("a file that ends inside its outputs stays damaged", () => {
  expect(() => JSON.parse(read('{"cells": [{"outputs": ["}]}'))).toThrow(SyntaxError);
});
