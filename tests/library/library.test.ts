import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { batch, GraderError, grade } from "../../graders/library/index.ts";
import { faultAt } from "../handout/repository.ts";
import { folderWith, RIGHT_PYTHON, toolgrade } from "../support/grading.ts";
import { hasSandbox } from "../support/sandbox.ts";

test("grade gives the report that the command prints", async () => {
  const work = faultAt("py-fixed-date");
  const { stdout } = await toolgrade(["grade", work, "--format", "json", "--seed", "9", "--lang", "zh-TW"]);
  expect(await grade(work, { seed: 9, lang: "zh-TW" })).toEqual(JSON.parse(stdout));
});

test.skipIf(!hasSandbox)("grade can contain a submission", async () => {
  const secret = join(folderWith({ secret: "" }), "secret");
  const work = folderWith({ "time_tool_lesson.py": `open(${JSON.stringify(secret)})\n${RIGHT_PYTHON}` });
  expect([(await grade(work)).score, (await grade(work, { sandbox: true })).score]).toEqual([100, 0]);
});

test.each([
  [{ sandbx: true }, "options.sandbx"],
  [{ seed: 1.5 }, "options.seed"],
  [{ lang: "zh" }, "options.lang"],
  [{ timeScale: 0 }, "options.timeScale"],
  [{ lesson: "no-such-lesson" }, "no-such-lesson"],
])("grade refuses %j", async (options, named) => {
  const error = await grade(folderWith(), options as never).catch((each) => each);
  expect(error).toBeInstanceOf(GraderError);
  expect(error.message).toContain(named);
});

test("batch gives each student a row, and no score for what could not be graded", async () => {
  const input = folderWith({ "ann/time_tool_lesson.py": RIGHT_PYTHON, "bo.zip": "not a zip" });
  const out = join(folderWith(), "results");
  const seen: object[] = [];
  const result = await batch(input, { out, seed: 3, sandbox: false, onProgress: (each) => seen.push(each) });
  expect(result).toMatchObject({
    seed: 3,
    maxScore: 100,
    students: [
      { id: "ann", state: "graded", score: 100, report: { passed: true } },
      { id: "bo", state: "needs-person", score: undefined },
    ],
  });
  expect(seen.at(-1)).toEqual({ done: 2, total: 2 });
  expect(existsSync(join(out, "grades.csv"))).toBe(true);
  await expect(batch(input, {} as never)).rejects.toThrow("options.out");
});
