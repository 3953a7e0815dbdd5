import { existsSync } from "node:fs";
import { expect, test } from "vitest";
import { Course, RIGHT, SQUARES } from "../run/course.ts";

const decisions = (...lines: string[]): string => `student,score,replacement,reason\n${lines.join("\n")}\n`;
const squaring = (): Course => new Course({ "class/ann/work.py": SQUARES, "class/bo/work.py": `${SQUARES}x = 1\n` });

test("a decision belongs to its file: another file leaves it, a newer line replaces it, and deleting it withdraws it", async () => {
  const course = squaring();
  course.write("first.csv", decisions("ann,7,,Oral"));
  await course.batch("--overrides", "first.csv");
  course.write("second.csv", decisions("bo,8,,Oral"));
  await course.batch("--overrides", "second.csv");
  expect(course.scores()).toEqual({ ann: "7", bo: "8" });

  course.write("second.csv", decisions("ann,9,,Appeal"));
  const { stdout } = await course.batch();
  expect(course.scores()).toEqual({ ann: "9", bo: "6" });
  expect(stdout).toMatch(/ann: .*first\.csv.* is replaced by .*second\.csv/);
  expect(stdout).toMatch(/bo: .* is withdrawn/);
});

test("a decision stands when the work under it changes, and a person is told", async () => {
  const course = squaring();
  course.write("decisions.csv", decisions("ann,7,,Oral"));
  await course.batch("--overrides", "decisions.csv");
  course.write("class/ann/work.py", RIGHT);
  course.write("out/students/notes.txt", "Mine");
  const { stdout } = await course.batch();
  expect([course.scores().ann, course.read("out/students/notes.txt")]).toEqual(["7", "Mine"]);
  expect(stdout).toMatch(/Need a person \(1\)\n {2}ann: .*changed/);
  expect(course.read("out/students/ann.html")).not.toContain("changed");
});

test.for(["", "{", "[]", '{"checks": 1}'])("a kept report that holds %j is graded again", async (damage) => {
  const course = squaring();
  await course.batch();
  for (const name of course.list("out/state/reports")) course.write(`out/state/reports/${name}`, damage);
  expect([(await course.batch()).exitCode, course.scores()]).toEqual([0, { ann: "6", bo: "6" }]);
});

test("a damaged record of the run is recovered, with its decisions", async () => {
  const course = squaring();
  course.write("decisions.csv", decisions("ann,7,,Oral"));
  await course.batch("--overrides", "decisions.csv", "--seed", "5");
  course.write("out/toolgrade-run.json", "{");
  const { exitCode, stdout } = await course.batch();
  expect([exitCode, course.scores(), stdout]).toEqual([0, { ann: "7", bo: "6" }, expect.stringContaining("seed 5")]);
});

test("a download that changes during a run is noticed", async () => {
  const course = new Course().handIn("ann").handIn("bo");
  const { child, release } = await course.heldAt("ann");
  course.write("class/cy/work.py", RIGHT);
  release();
  const { stdout, stderr } = await child;
  expect(`${stdout}${stderr}`).toMatch(/changed/);
});

test.skipIf(process.platform === "win32")(
  "work that kills the grader is named by the next run, which goes on",
  async () => {
    const course = new Course({ "class/ann/work.py": RIGHT, "class/cy/work.py": SQUARES });
    // Without a sandbox, the program's parent is the grader that this test starts.
    course.write("class/bo/work.py", `import os\nos.kill(os.getppid(), 9)\n${RIGHT}`);
    await course.batch("--jobs", "1");
    expect(existsSync(course.path("out/grades.csv"))).toBe(false);
    const { exitCode, stdout } = await course.batch();
    expect([exitCode, course.scores()]).toEqual([2, { ann: "10", bo: "", cy: "6" }]);
    expect(stdout).toMatch(/bo: .*killed the grader/);
    expect(course.list("tmp")).toEqual([]);
  },
);
