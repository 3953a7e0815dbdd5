import { execa } from "execa";
import { expect, test } from "vitest";
import { Allowance, parseMessage, withLargeFieldsCut } from "../../graders/runtime/process/allowance.ts";
import { CLI, edited, folderWith, grade, RIGHT_PYTHON } from "../support/grading.ts";

test("a long text in every result costs no points, and fits a heap smaller than their sum", async () => {
  const padded = `${RIGHT_PYTHON}\nplain = dispatch\ndispatch = lambda raw: {**plain(raw), "debug": "x" * 80_000}\n`;
  const args = ["--max-old-space-size=72", CLI, "grade", folderWith({ "a.py": padded }), "--format", "json"];
  expect(JSON.parse((await execa(process.execPath, args)).stdout).score).toBe(100);
});

test("a run that outlasts its bound is cut off, says so, and is listed for a person", async () => {
  const slow = `import select\n${edited(RIGHT_PYTHON, "    try:", "    select.select([], [], [], 0.05)\n    try:")}`;
  const report = await grade({ "time_tool_lesson.py": slow }, {}, { deadline: performance.now() + 1500 });
  expect(report.passed).toBe(false);
  expect(report.attention).toMatchObject([{ kind: "cut-off" }]);
});

test("an allowance keeps the first large messages whole, cuts later ones, and runs out", () => {
  const allowance = new Allowance();
  const message = { ok: true, debug: "x".repeat(500_000) };
  const admit = () => allowance.admit(message as never, JSON.stringify(message), withLargeFieldsCut);
  const kept = Array.from({ length: 20 }, admit);
  expect(kept[0]).toBe(message);
  expect(kept.at(-1)).toEqual({ ok: true, debug: `${"x".repeat(500)}…` });
  expect(allowance.isSpent).toBe(false);
  for (let round = 0; round < 50; round++) allowance.admit(message, JSON.stringify(message));
  expect(allowance.isSpent).toBe(true);
});

test("a message nested too deeply for a check is no message", () => {
  const nested = (depth: number) => "[".repeat(depth) + "]".repeat(depth);
  expect(parseMessage(nested(150))).toBeInstanceOf(Array);
  expect(parseMessage(nested(100_000))).toBeUndefined();
});
