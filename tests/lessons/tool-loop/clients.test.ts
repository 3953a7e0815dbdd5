// The scripted model, as the real SDKs and a real framework see it.
import { describe, expect, test } from "vitest";
import { notPassed } from "../../support/grading.ts";
import { gradeLoop, inLesson, program } from "./support.ts";

const FULL_MARKS = { score: 100, notes: [] };

test.for([
  "azure-endpoint.mjs",
  "openai-stream.mjs",
  "openai-responses.mjs",
  "anthropic.mjs",
  "ai-sdk-agent.mjs",
  "plain-messages.py",
  "plain-responses.cjs",
])("%s gets 100", async (name) => {
  const report = await gradeLoop(program(name));
  expect(notPassed(report)).toEqual([]);
  expect(report).toMatchObject(FULL_MARKS);
});

const python = process.env.TOOLGRADE_TEST_SDK_PYTHON;

describe.skipIf(!python)("with Python's openai, in the interpreter that TOOLGRADE_TEST_SDK_PYTHON names", () => {
  test.for(["openai-async-stream.py", "openai-responses.py"])("%s gets 100", async (name) => {
    const report = await gradeLoop(program(name), { python });
    expect(notPassed(report)).toEqual([]);
    expect(report).toMatchObject(FULL_MARKS);
  });

  test("the chapter's program fails just the checks for what it leaves out", async () => {
    const report = await gradeLoop(program("chapter.py"), { python });
    expect(notPassed(report)).toEqual(["several-rounds", "malformed-arguments", "unknown-tool", "failing-tool"]);
    expect(report.notes).toEqual([]);
  });

  test("the starter gets 0 and says what to do first", async () => {
    const report = await gradeLoop(inLesson("starters/python"), { python });
    expect(report.score).toBe(0);
    expect(report.checks[0]?.hint).toMatch(/^Start with/);
  });
});
