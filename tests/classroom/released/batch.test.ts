// batch/ is as toolgrade 1.0 wrote it, less its pages and workbook.
import { cpSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { packagePath } from "../../../graders/base/package.ts";
import { startReview } from "../../review/desk.ts";
import { faultAt } from "../../support/faults.ts";
import { RIGHT_PYTHON } from "../../support/grading.ts";
import { Course } from "../run/course.ts";

const SCORES = { ann: "100", bo: "95", cy: "70", di: "" };

function released(): Course {
  const course = new Course({ "toolgrade.json": "{}" });
  cpSync(packagePath("tests/classroom/released/batch"), course.path("out"), { recursive: true });
  return course;
}

test("a batch folder of version 1 opens whole in review, and takes an edit", async () => {
  const course = released();
  const [heading] = course.read("out/grades.csv").split(/\r?\n/);
  const { ask } = await startReview(course);
  const { students } = JSON.parse((await ask("api/class?lesson=time-tool")).text);
  expect(students.map(({ name, score }: { name: string; score?: number }) => [name, score])).toEqual([
    ["Ann", 100],
    ["Bo", 95],
    ["Cy", 70],
    ["Di", undefined],
  ]);
  expect((await ask("pages/time-tool/students/bo.html")).text).toContain("The time is wrong");

  const body = { lesson: "time-tool", students: ["bo"], rulings: [{ kind: "adjust", points: 2 }], reason: "Appeal" };
  expect((await ask("api/decide", { body })).status).toBe(200);
  expect(course.scores()).toEqual({ ...SCORES, bo: "97" });
  expect(course.grades().cy?.note).toContain("Oral exam");
  expect(course.read("out/grades.csv").startsWith(`${heading},`)).toBe(true);
});

test("batch goes on in it, with its seed and its decisions, though their file has gone", async () => {
  const course = released();
  course.write("class/ann/time_tool_lesson.py", RIGHT_PYTHON);
  course.write("class/bo/time_tool_lesson.py", readFileSync(`${faultAt("py-twelve-hour-clock")}/time_tool_lesson.py`));
  course.write("class/cy/work.pdf", "x");
  course.write("roster.csv", "student,name\nann,Ann\nbo,Bo\ncy,Cy\ndi,Di\n");
  const { exitCode, stdout } = await course.batch("--roster", "roster.csv");
  expect([exitCode, course.scores()]).toEqual([0, SCORES]);
  expect(stdout).toContain("seed 1\n");
  expect(stdout).not.toContain("Need a person");
});
