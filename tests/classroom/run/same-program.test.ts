import { expect, test } from "vitest";
import { givenPrograms, programDigest } from "../../../graders/classroom/run/same-program.ts";
import { openLesson, starterSources } from "../../../graders/lesson/lesson.ts";
import { edited } from "../../support/grading.ts";

const SOURCE =
  'class A:\n    def show(self, at):\n        self.last = json.loads(at)\n        return f"{at:%H} o\'clock"\n';
const digest = (code: string) => programDigest([{ code, isPython: true }]);

test.for([
  ["names", SOURCE.replaceAll("at)", "when)").replace("{at", "{when").replace("last", "kept"), true],
  ["comments and white space", `# Mine\r\n${edited(SOURCE, " = ", "=")}\n\n`, true],
  ["a format", edited(SOURCE, "%H", "%I"), false],
  ["a library's function", edited(SOURCE, "loads", "dumps"), false],
  ["a text", edited(SOURCE, "clock", "Clock"), false],
] as const)("a program that differs in %s", ([, other, isSame]) => {
  expect(digest(other) === digest(SOURCE)).toBe(isSame);
});

test("a starter is nobody's copy", () => {
  const lesson = openLesson("time-tool");
  const starter = [...starterSources(lesson)].find((source) => source.includes("def dispatch"));
  expect(givenPrograms(lesson).has(digest(starter ?? "x"))).toBe(true);
});

test("digests are as they were when lessons/*/printed was made", () => {
  expect(digest(SOURCE)).toBe("80cb1c6b1e70325edabb23282ba548e1");
});
