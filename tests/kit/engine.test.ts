import { describe, expect, test } from "vitest";
import { createGrading } from "../../graders/grade/grading.ts";
import { asVerdict } from "../../graders/grade/verdict.ts";
import {
  type Answer,
  byLanguage,
  type Check,
  createEngine,
  type Exercise,
  type Grading,
  type LoadOptions,
  literal,
  type Outcome,
  type Program,
  readResult,
  resultOf,
  type Scenario,
  verdict,
} from "../../graders/kit/index.ts";
import { prerequisitesInWords } from "../../graders/kit/prerequisites.ts";
import { openLesson } from "../../graders/lesson/lesson.ts";
import type { CheckSpec } from "../../graders/schemas/manifest.generated.ts";
import { folderWith } from "../support/grading.ts";

const answerOf = (outcome: Outcome): Answer => ({ outcome, toolCalls: [], backgroundCalls: [], marked: false });

function lessonWith(checks: Partial<CheckSpec>[]) {
  const names = ["echo", "other"].map((name) => ({ name, kind: "function" }));
  const specs = checks.map((check) => ({ points: 1, title: `Title of ${check.id}`, why: "Because.", ...check }));
  const manifest = {
    formatVersion: 1,
    id: "x",
    title: "X",
    entry: "x",
    names,
    groups: [{ title: "G", checks: specs }],
  };
  return openLesson(folderWith({ "lesson.json": JSON.stringify(manifest) }));
}

/** A program that should echo each step. It is wrong at "b" after an "a", and hangs at "hang". */
function gradingOf(checks: Record<string, Check>, specs: Partial<CheckSpec>[] = [], hasSeams = true) {
  const loads: LoadOptions[] = [];
  const load = async (options: LoadOptions): Promise<Program> => {
    loads.push(options);
    let sawA = false;
    const call = async (_: string, step: string): Promise<Answer> => {
      sawA ||= step === "a";
      if (step === "hang") return answerOf({ kind: "timed-out" });
      return answerOf({ kind: "returned", value: step.startsWith("bad") || (sawA && step === "b") ? "?" : step });
    };
    return { call } as Program;
  };
  const lesson = lessonWith(Object.keys(checks).map((id) => ({ id, ...specs.find((each) => each.id === id) })));
  const subject = { language: "python", names: {}, hasSeams, carries: () => true, load };
  return { loads, grading: createGrading(subject, { lesson, rubric: { checks }, seed: 1 }) };
}

const echo: Exercise<Scenario> = {
  async *play(grading, { steps }) {
    const program = await grading.load();
    for (const step of steps) {
      const answer = await program.call("echo", step);
      const { outcome } = answer;
      const flaw = { mistake: outcome.kind, problem: "No echo.", hint: { python: "For Python." } };
      const isRight = outcome.kind === "returned" && outcome.value === step;
      const rule = step === "hang" ? "speed" : "echo";
      yield { answer, expected: step, flaws: [isRight ? undefined : { ...flaw, rule, isSlip: step === "bad detail" }] };
    }
  },
  simpler: ({ steps }) => (steps.at(-1)?.startsWith("bad ") ? [{ steps: ["bad"] }] : []),
};
const engine = createEngine(echo);
const cases = (...lists: string[][]): Scenario[] => lists.map((steps) => ({ steps }));
const echoing = (...lists: string[][]): Check => engine.check({ cases: cases(...lists), rules: ["echo"] });
const stepsOf = async (grading: Grading, id: string) => {
  const found = await grading.verdictOf(id);
  return found.status === "pass" ? undefined : found.finding.example?.steps;
};

test("a failure is shrunk to the steps that it takes, and to the simplest of those", async () => {
  const filler = Array.from({ length: 700 }, (_, index) => `${index}`);
  const { grading } = gradingOf({
    far: echoing(["x"], [...filler, "a", ...filler, "b", "y"]),
    long: echoing(["x", "bad and long"]),
  });
  expect(await stepsOf(grading, "far")).toEqual(["a", "b"]);
  expect(await grading.verdictOf("long")).toMatchObject({
    finding: { hint: { "zh-TW": "For Python." }, example: { steps: ["bad"], expected: { en: "bad" } } },
  });
});

test("a hang is played once, fails the check of its rule, and blocks one that it cuts short", async () => {
  const suite = cases(["x", "hang", "y"], ["hang"]);
  const { grading, loads } = gradingOf({
    echo: engine.check({ cases: suite, rules: ["echo"] }),
    speed: engine.check({ cases: [], rules: ["speed"], alsoIn: [suite] }),
    resumed: engine.check({ cases: suite, rules: ["echo"], resumes: true, enough: 0.5 }),
  });
  expect((await grading.verdictOf("echo")).status).toBe("blocked");
  expect(await stepsOf(grading, "speed")).toEqual(["x", "hang"]);
  expect(loads).toHaveLength(1);
  expect((await grading.verdictOf("resumed")).status).toBe("pass");
});

test("on a shared load, a flaw counts only if a fresh one shows it too", async () => {
  const sharing = createEngine({ ...echo, sharesLoad: true });
  const { grading, loads } = gradingOf({ c: sharing.check({ cases: cases(["a"], ["x"], ["b"]), rules: ["echo"] }) });
  expect((await grading.verdictOf("c")).status).toBe("pass");
  expect(loads).toHaveLength(2);
});

test("a replay is traced, and judges the last step", async () => {
  const { grading, loads } = gradingOf({ c: echoing() });
  expect((await engine.replay(grading, { steps: ["a", "b"] })).finding?.mistake).toBe("returned");
  expect((await engine.replay(grading, { steps: ["bad", "b"] })).finding).toBeUndefined();
  expect(loads).toEqual([{ trace: true }, { trace: true }]);
});

describe("the manifest's prerequisites", () => {
  const passing: Check = async () => verdict(1);
  const checks = {
    broken: echoing(["bad"]),
    slip: echoing(["bad detail"]),
    later: echoing(["x"], ["bad"]),
    ...Object.fromEntries(["a", "b", "c", "d", "e", "f"].map((id) => [id, passing])),
  };
  const specs: Partial<CheckSpec>[] = [
    { id: "a", after: ["later", "broken"] },
    { id: "b", after: ["slip", "later"] },
    { id: "c", after: [["broken", "slip"]] },
    { id: "d", names: ["other"] },
    { id: "e", needs: ["tool"] },
    { id: "f", after: ["e"] },
  ];

  test.each([
    [true, "blocked pass pass blocked pass pass"],
    [false, "blocked pass pass pass skipped skipped"],
  ])("with seams: %s", async (hasSeams, expected) => {
    const { grading } = gradingOf(checks, specs, hasSeams);
    const statuses = [];
    for (const { id = "" } of specs) statuses.push((await grading.verdictOf(id)).status);
    expect(statuses.join(" ")).toBe(expected);
  });

  test("are put into words", () => {
    const { titleOf } = gradingOf({ a: passing, b: passing }).grading;
    const words = prerequisitesInWords({ after: [["a", "b"]], names: ["other"], needs: ["marker"] }, titleOf);
    expect(words.map(({ en }) => en).join(" ")).toMatch(/"Title of a" or "Title of b".*define other.*planting/);
  });

  test.each([
    [[{ id: "a", after: ["z"] }], /checks\/0\/after.*no check "z"/],
    [[{ id: "a", names: ["z"] }], /"z" is not one of the lesson's names/],
    [[{ id: "a", after: ["a"] }], /a → a/],
    [
      [
        { id: "a", after: ["b"] },
        { id: "b", after: [["c"]] },
        { id: "c", after: ["b"] },
      ],
      /other: b → c → b/,
    ],
  ])("are refused: %j", (given, message) => expect(() => lessonWith(given)).toThrow(message));
});

test("a verdict that is written by hand may have plain strings", () => {
  const finding = { mistake: "m", problem: "Wrong.", example: { steps: [], expected: "x", setup: { hint: "kept" } } };
  expect(asVerdict({ status: "fail", cases: 1, finding })).toMatchObject({
    finding: { problem: { "zh-CN": "Wrong." }, example: { expected: { en: "x" }, setup: { hint: "kept" } } },
  });
});

test("a language that is not Python is not taken for JavaScript", () => {
  const choices = { python: "py", javascript: "js" };
  expect(["python", "javascript", "other", "go"].map((language) => byLanguage({ language }, choices))).toEqual([
    "py",
    "js",
    undefined,
    undefined,
  ]);
  expect(["python", "javascript"].map((language) => literal({ language }, null))).toEqual(["None", "null"]);
});

test.each([
  ['{"ok": true, "n": 1}', { ok: true, n: 1 }, "returns-string"],
  [{ success: false, error: "no" }, { ok: false, error: "no" }, "misnamed-ok"],
  [{ ok: "True", n: 1 }, { ok: true, n: 1 }, "ok-not-boolean"],
  [{ ok: true, count: 1, note: "x" }, { ok: true, n: 1, note: "x" }, "misnamed-n"],
  [{ ok: false, reason: "no" }, { ok: false, error: "no" }, "misnamed-error"],
  [{ ok: false, error: " " }, { ok: false, error: "-" }, "rejection-without-error"],
  [{ ok: true, note: "x" }, { ok: true, note: "x" }, undefined],
  ["not JSON", undefined, undefined],
])("%j is read as what it was meant to say", (value, result, mistake) => {
  const { meant, inForm, inSuccess, inReason } = readResult(answerOf({ kind: "returned", value }), { n: "number" });
  expect([resultOf(meant), (inForm ?? inSuccess ?? inReason)?.mistake]).toEqual([result, mistake]);
});
