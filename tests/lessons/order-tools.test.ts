import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { packagePath } from "../../graders/base/package.ts";
import { openLesson } from "../../graders/lesson/lesson.ts";
import { openSandbox } from "../../graders/runtime/sandbox/open-sandbox.ts";
import { checkIn, edited, grade, notPassed } from "../support/grading.ts";
import { faultAt, faultsOf, replayed } from "../support/lessons.ts";
import { hasSandbox } from "../support/sandbox.ts";

const lesson = "order-tools";
const path = (...parts: string[]) => packagePath("lessons", lesson, ...parts);
const faults = faultsOf(lesson);
const PYTHON = readFileSync(path("solutions/python/order_tools.py"), "utf8");
const CANCEL = '{"name":"cancel_order","arguments":{"order_id":"A-1001"}}';
const gradeEdited = (passage: string, replacement: string) =>
  grade({ "order_tools.py": edited(PYTHON, passage, replacement) }, { lesson });

test.for([
  `lessons/${lesson}/solutions/python`,
  `lessons/${lesson}/solutions/typescript`,
  `tests/submissions/${lesson}/async-dataclasses`,
  `tests/submissions/${lesson}/commonjs-class`,
])("%s gets 100", async (folder) => {
  expect(await grade(packagePath(folder), { lesson })).toMatchObject({ score: 100, notes: [] });
});

test.for(["python", "typescript"])("the %s starter refuses everything, and gets 0", async (language) => {
  expect((await grade(path("starters", language), { lesson })).score).toBe(0);
});

test("every check has a known fault", () => {
  expect(new Set(faults.flatMap(({ fails }) => fails))).toEqual(new Set(openLesson(lesson).checks.map(({ id }) => id)));
});

test
  .skipIf(!hasSandbox)
  .for([path("solutions/python"), path("solutions/typescript"), faultAt("py-latest-version", lesson)])(
  "%s gets the same report in the sandbox",
  async (folder) => {
    const sandbox = await openSandbox({ hide: [path()] });
    expect(await grade(folder, { lesson }, { sandbox })).toEqual(await grade(folder, { lesson }));
  },
);

test("a failure is shown as the shortest sequence, with what the store did", async () => {
  const report = await grade(faultAt("py-latest-version", lesson), { lesson });
  expect(checkIn(report, "changed-order").counterexample).toMatchObject({
    steps: ["user: confirm A-1001", "shop: edit A-1001", CANCEL],
    actual: expect.stringContaining("the store cancelled A-1001"),
  });
});

test("a wrong cancel is shown at the write", async () => {
  const report = await grade(faultAt("py-latest-version", lesson), { lesson });
  expect(checkIn(report, "changed-order").location?.code).toContain("store.cancel(");
});

test("a wrong flag is shown where its variable is set", async () => {
  const report = await grade(
    {
      "order_tools.ts": edited(
        edited(readFileSync(path("solutions/typescript/order_tools.ts"), "utf8"), "stale: age_seconds > 60", "stale"),
        "    return { ok: true, order,",
        "    const stale = age_seconds >= 60;\n    return { ok: true, order,",
      ),
    },
    { lesson },
  );
  expect(checkIn(report, "stale-or-partial").location?.code).toBe("const stale = age_seconds >= 60;");
});

test("a fault that takes several steps is shrunk to those", async () => {
  // A second press of the button takes the first one back.
  const toggle = "if self.confirmed.pop(order_id, None) != version:\n            self.confirmed[order_id] = version";
  const report = await gradeEdited("self.confirmed[order_id] = version", toggle);
  const { steps = [] } = checkIn(report, "confirmed-cancel").counterexample ?? {};
  expect(steps).toEqual([expect.stringMatching(/^user: confirm/), steps[0], expect.stringContaining("cancel_order")]);
});

test("an unrelated slip does not hide a confirmation that is not replaced", async () => {
  const keepsHighest = edited(
    PYTHON,
    "[order_id] = version",
    "[order_id] = max(version, self.confirmed.get(order_id, 0))",
  );
  const report = await grade({ "order_tools.py": edited(keepsHighest, "> 60", ">= 60") }, { lesson });
  expect(notPassed(report)).toEqual(["changed-order", "stale-or-partial"]);
});

test("a crash on one kind of request costs its own check", async () => {
  const report = await gradeEdited(
    '            return reject("The order has changed. The user must confirm it again.")',
    '            __import__("os")._exit(1)',
  );
  expect(notPassed(report)).toEqual(["changed-order"]);
});

test("a typed request is judged, and shows the calls of the store", async () => {
  const { finding, answers } = await replayed(lesson, path("solutions/python"), {
    steps: ["user: confirm A-1001", CANCEL],
  });
  expect(finding).toBeUndefined();
  expect(answers[1]?.toolCalls).toEqual([
    { name: "store.get", arguments: { order_id: "A-1001" } },
    { name: "store.cancel", arguments: { order_id: "A-1001", version: 3 } },
  ]);
});
