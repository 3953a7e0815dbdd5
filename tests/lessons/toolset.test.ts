import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { packagePath } from "../../graders/base/package.ts";
import { settle } from "../../graders/grade/settings.ts";
import type { Scenario } from "../../graders/kit/check.ts";
import { openLesson } from "../../graders/lesson/lesson.ts";
import { tryScenario } from "../../graders/practice/try.ts";
import { faultAt, faultsOf } from "../support/faults.ts";
import { checkIn, edited, type Files, grade, notPassed } from "../support/grading.ts";

const path = (...parts: string[]) => packagePath("lessons/toolset", ...parts);
const read = (...parts: string[]) => readFileSync(path(...parts), "utf8");
const CHOICES = { lesson: "toolset", lang: "en", nodeModules: packagePath("node_modules") } as const;
const graded = (work: string | Files, only?: string[]) => grade(work, { ...CHOICES, only });
const tried = async (folder: string, scenario: Scenario) => tryScenario(folder, scenario, await settle(CHOICES, {}));

const PYTHON = read("solutions/python/toolset_lesson.py");
const TYPESCRIPT = read("solutions/typescript/toolset_lesson.ts");
const known = faultsOf("toolset");
const faults = known.map(({ name }) => name);
const failsOf = (fault: string): string[] => known.find(({ name }) => name === fault)?.fails ?? [];

test.for([
  "lessons/toolset/solutions/python",
  "lessons/toolset/solutions/typescript",
  "tests/submissions/toolset/async-closures",
  "tests/submissions/toolset/commonjs-factories",
])("%s gets 100", async (folder) => {
  expect(await graded(packagePath(folder))).toMatchObject({ score: 100, maxScore: 100, notes: [] });
});

test.for(["python", "typescript"])("the %s starter gets 0 and says what to do first", async (language) => {
  const report = await graded(path("starters", language));
  expect(report.score).toBe(0);
  expect(report.checks[0]?.hint).toMatch(/^Start with/);
});

test.for([
  ["imports it", TYPESCRIPT],
  [
    "leaves that to the grader",
    edited(TYPESCRIPT, "z.toJSONSchema(spec.parameters, ", "spec.parameters.toJSONSchema("),
  ],
] as const)("without zod, a program that %s gets no grade, not a 0", async ([, source]) => {
  await expect(grade({ "toolset_lesson.ts": source }, { lesson: "toolset" })).rejects.toThrow(/zod.*--node-modules/s);
});

test("every check has a known fault", () => {
  expect(new Set(faults.flatMap(failsOf))).toEqual(new Set(openLesson("toolset").checks.map(({ id }) => id)));
});

// `verify --strict` pins the statuses, but not how short an example is.
test.for(faults)("%s costs just its checks, in a few steps that replay", async (fault) => {
  const report = await graded(faultAt(fault, "toolset"));
  if (fault === "py-refuses-everything") expect(report.score).toBe(0);
  else expect(notPassed(report)).toEqual(failsOf(fault));
  const { counterexample, problem } = checkIn(report, failsOf(fault)[0] as string);
  const { request = "", steps = [request], setup, expected } = JSON.parse(JSON.stringify(counterexample));
  expect(steps.length).toBeLessThanOrEqual(8);
  expect(await tried(faultAt(fault, "toolset"), { steps, setup })).toMatchObject({ expected, fault: { problem } });
});

test("a failing signature is shrunk to the parameter that matters", async () => {
  const report = await graded(faultAt("py-true-is-an-int", "toolset"), ["invalid-calls"]);
  expect(checkIn(report, "invalid-calls").counterexample).toMatchObject({
    steps: ["toolset.add(book_table)", `toolset.dispatch("book_table", '{"size":true}')`],
    setupText: expect.stringContaining("def book_table(size: int)"),
  });
});

test("an invalid schema is named by its place", async () => {
  const source = edited(PYTHON, 'str: "string"', 'str: "str"');
  const report = await graded({ "toolset_lesson.py": source }, ["schemas"]);
  expect(checkIn(report, "schemas").problem).toContain("#/properties/size/type");
});

test("a lock around a run holds up other threads, and its time limit runs out once", async () => {
  const locked = `${PYTHON}
import threading
lock, run = threading.Lock(), Threads.run
def run_locked(*arguments):
    with lock:
        run(*arguments)
Threads.run = run_locked
`;
  let timeOuts = 0;
  const report = await grade({ "toolset_lesson.py": locked }, CHOICES, { onTimeOut: () => timeOuts++ });
  expect(notPassed(report)).toEqual(["overlapping-calls"]);
  expect([checkIn(report, "overlapping-calls").mistake, timeOuts]).toEqual(["held-up", 1]);
});

test.for([
  ["their own ids", "futures", true],
  ["ids in the order in which they finish", "as_completed(futures)", false],
] as const)("results from a pool of threads under %s", async ([, order, passed]) => {
  const pooled = edited(
    PYTHON,
    `for call in calls:
            result = self._toolset.dispatch(call["name"], call["arguments"])`,
    `futures = [POOL.submit(self._toolset.dispatch, call["name"], call["arguments"]) for call in calls]
        for call, future in zip(calls, ${order}):
            result = future.result()`,
  );
  const source = `from concurrent.futures import *\nPOOL = ThreadPoolExecutor(4)\n${pooled}`;
  expect((await graded({ "toolset_lesson.py": source })).passed).toBe(passed);
});

test("a typed step is tried on the example tool, and anything else is explained", async () => {
  const trial = await tried(path("solutions/python"), { steps: [`toolset.dispatch("greet", '{"person":"Bo"}')`] });
  expect(trial).toMatchObject({ steps: [{ toolCalls: [{ text: 'greet(person="Bo")' }] }], fault: undefined });
  await expect(tried(path("solutions/python"), { steps: ["{}"] })).rejects.toThrow(/not one of this lesson's steps/);
});
