import { join } from "node:path";
import { expect, test } from "vitest";
import { gradeSubmission } from "../../graders/grade/grade.ts";
import { settle } from "../../graders/grade/settings.ts";
import { readConfig } from "../../graders/lesson/config.ts";
import { renderGradescope } from "../../graders/report/gradescope.ts";
import { renderPrairieLearn } from "../../graders/report/prairielearn.ts";
import { checkIn, type Files, folderWith, notPassed } from "../support/grading.ts";
import { OWN_FILES, REFUSES_ALL, SLIPS_ON_SECRET, specOf } from "./material.ts";

async function settled(assignment: object, files: Files, hidden: boolean) {
  const config = JSON.stringify({ assignments: [{ lesson: "time-tool", ...assignment }] });
  const folder = folderWith({ ...files, "toolgrade.json": config });
  return settle({ lang: "en", hidden }, readConfig(join(folder, "toolgrade.json")));
}

const graded = async (source: string, assignment: object, hidden: boolean) =>
  gradeSubmission(folderWith({ "time_tool_lesson.py": source }), await settled(assignment, OWN_FILES, hidden));

const EXTENDED = {
  checks: "more.ts",
  hiddenChecks: "secret.json",
  hidden: ["no-code-execution"],
  weights: { "no-code-execution": 3 },
};

test("hidden checks count for the instructor, and a student sees only their worth", async () => {
  const [student, instructor] = [
    await graded(SLIPS_ON_SECRET, EXTENDED, false),
    await graded(SLIPS_ON_SECRET, EXTENDED, true),
  ];
  expect(student).toMatchObject({ passed: true, notes: [expect.stringContaining("worth 10 more points")] });
  expect(JSON.stringify(student)).not.toMatch(/zerzura|no-code-execution/i);
  expect(checkIn(student, "by-hand")).toMatchObject({ status: "pass", points: 2 });

  expect(notPassed(instructor)).toEqual(["lost-city"]);
  expect([instructor.score, instructor.maxScore]).toEqual([student.score + 3, student.score + 10]);
  expect(checkIn(instructor, "lost-city")).toMatchObject({
    hidden: true,
    counterexample: { request: expect.stringContaining("Zerzura") },
  });
  expect(instructor.checks.filter(({ hidden }) => !hidden)).toEqual(student.checks);

  const { tests, output, score } = JSON.parse(renderGradescope(instructor));
  const later = tests.filter(({ visibility }: { visibility?: string }) => visibility === "after_published");
  expect([score, later.length]).toEqual([instructor.score, 2]);
  expect(output).toContain(`${student.score}/${student.score}`);
  expect(JSON.stringify([output, tests.slice(0, -2)])).not.toMatch(/zerzura/i);
  const prairieLearn = renderPrairieLearn(instructor);
  expect(prairieLearn).not.toMatch(/zerzura|lost-city/i);
  expect(JSON.parse(prairieLearn).tests.at(-1)).toEqual({ name: "Hidden checks", points: 3, max_points: 10 });
});

test("refusing everything earns nothing from an added check", async () => {
  expect((await graded(REFUSES_ALL, EXTENDED, true)).score).toBe(0);
});

test("no visible check waits for a hidden one", async () => {
  const one = await graded(REFUSES_ALL, { hidden: ["success-utc"] }, false);
  expect(one.score).toBe(0);
  expect(JSON.stringify(one)).not.toMatch(/success-utc|UTC succeeds/);
  const files = {
    "a.json": JSON.stringify({
      checks: [
        { ...specOf("b"), after: ["success-utc"], fixtures: ["{"] },
        { ...specOf("a"), after: ["b"], fixtures: ["{"] },
      ],
    }),
  };
  const { lesson } = await settled({ checks: "a.json", hidden: ["b"] }, files, false);
  expect(lesson.checks.at(-1)).toMatchObject({ id: "a", after: [["success-utc"]] });
});

test.each<[object, RegExp]>([
  [{ fixture: ["{"] }, /a\.json, field \/checks\/0: there is no field "fixture"\. The nearest is "fixtures"/],
  [{}, /\/checks\/0\/fixtures: give either/],
  [{ fixtures: ["{"], id: "success-utc" }, /\/checks\/0\/id: another check/],
  [{ fixtures: ["{"], after: ["succes-utc"] }, /\/after: .*The nearest is "success-utc"/],
  [{ fixtures: [{ steps: ["{"], set_up: {} }] }, /\/fixtures\/0: .*The nearest is "setup"/],
])("a check with %j is refused by name", async (fields, message) => {
  const files = { "a.json": JSON.stringify({ checks: [{ ...specOf("a"), ...fields }] }) };
  await expect(settled({ checks: "a.json" }, files, false)).rejects.toThrow(message);
});

test("a missing or broken file of checks is never a score", async () => {
  await expect(settled({ hiddenChecks: "gone.ts" }, {}, true)).rejects.toThrow(/\/0\/hiddenChecks: there is no file/);
  await expect(settled({ hiddenPoints: 5 }, {}, true)).rejects.toThrow("the students' copy");
  const files = {
    "a.ts": `export default { checks: [{ ...${JSON.stringify(specOf("a"))}, run() { throw new Error("oops"); } }] };`,
  };
  const work = folderWith({ "time_tool_lesson.py": SLIPS_ON_SECRET });
  await expect(gradeSubmission(work, await settled({ checks: "a.ts" }, files, false))).rejects.toThrow(
    /a\.ts \(a\): oops/,
  );
});
