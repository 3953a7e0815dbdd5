// A term, from the handout to the gradebook, as docs/instructors.md leads through it.
import { existsSync, readFileSync } from "node:fs";
import { parse } from "csv-parse/sync";
import { expect, test } from "vitest";
import { packagePath } from "../../../graders/base/package.ts";
import { startReview } from "../../review/desk.ts";
import { edited, RIGHT_PYTHON } from "../../support/grading.ts";
import { Course, RIGHT, SQUARES } from "../run/course.ts";

const ORDERS = readFileSync(packagePath("lessons/order-tools/solutions/python/order_tools.py"), "utf8");
const TERM = {
  formatVersion: 1,
  timeZone: "Asia/Shanghai",
  assignments: [
    {
      lesson: "time-tool",
      column: "HW 1",
      due: "2020-10-05T23:59",
      late: { percentPerDay: 10, graceMinutes: 15, maxDays: 5 },
      manual: [{ id: "explains", title: "Explains the code", points: 10 }],
    },
    { lesson: "order-tools", column: "HW 2", share: 2, hidden: ["stale-or-partial"] },
    { lesson: "./lesson", column: "HW 3", due: "2020-10-19T23:59" },
  ],
};

test("a term is handed out, graded, appealed and added up", { timeout: 300_000 }, async () => {
  const course = new Course({ "toolgrade.json": JSON.stringify(TERM) });
  course.write("lesson/starters/python/work.py", "def double(n):\n    pass\n");
  course.write(
    "lesson/checks.ts",
    edited(course.read("lesson/checks.ts"), 'import { FACTOR } from "../shared.ts";', "const FACTOR = 2;"),
  );
  const batch = async (download: string, lesson: string, ...flags: string[]) => {
    const run = await course.run(["batch", download, "--out", "out", "--no-sandbox", "--lesson", lesson, ...flags]);
    expect(run.exitCode, run.stderr).toBe(0);
    return run.stdout;
  };
  expect(await course.run(["init", "handout"])).toMatchObject({ exitCode: 0 });
  for (const id of ["time-tool", "order-tools", "doubling"])
    expect(existsSync(course.path(`handout/${id}`)), id).toBe(true);

  // Ann is inside the grace. Bo is 25 hours past it, so two days late. Cy is past the last day.
  course.write(
    "week1.csv",
    "student,name,submitted\nann,Ann,2020-10-06 00:14\nbo,Bo,2020-10-07 01:14\ncy,Cy,2020-10-12 09:00\n",
  );
  course.write("week1/ann/time_tool_lesson.py", RIGHT_PYTHON);
  course.write("week1/bo/time_tool_lesson.py", edited(RIGHT_PYTHON, "%H", "%I"));
  course.write("week1/cy/time_tool_lesson.py", `# Mine.\n${RIGHT_PYTHON.replaceAll("reason", "why")}`);
  expect(await batch("week1", "time-tool", "--roster", "week1.csv")).toMatch(
    /The same program.*\n {2}ann \(Ann\), cy \(Cy\)/,
  );
  expect(course.scores("out/time-tool")).toMatchObject({ ann: "", bo: "" });
  course.write(
    "marks.csv",
    "student,lesson,explains,comment\nann,time-tool,10,Clear.\nbo,time-tool,5,\ncy,time-tool,10,\n",
  );
  await batch("week1", "time-tool", "--roster", "week1.csv", "--overrides", "marks.csv");
  // Bo: (95 + 5) less 20%.
  expect(course.scores("out/time-tool")).toEqual({ ann: "110", bo: "80", cy: "0" });
  expect(course.grades("out/time-tool").bo).toMatchObject({ auto_score: "95", late_days: "2" });
  expect(course.read("out/time-tool/students/bo.html")).toMatch(/2 days.*−20/s);

  // Bo's slip is in the hidden check, and he hands in again without it. Cy hands in nothing.
  course.write("class.csv", "student,name\nann,Ann\nbo,Bo\ncy,Cy\n");
  course.write("week2/ann/order_tools.py", edited(ORDERS, 'order["status"] != "paid" or ', ""));
  course.write("week2/bo/order_tools.py", edited(ORDERS, "> 60", ">= 60"));
  await batch("week2", "order-tools", "--roster", "class.csv");
  expect(course.scores("out/order-tools")).toEqual({ ann: "90", bo: "95", cy: "" });
  course.write("week2/bo/order_tools.py", ORDERS);
  await batch("week2", "order-tools", "--roster", "class.csv");

  course.write(
    "canvas.csv",
    "Student,ID,SIS Login ID,Section,HW 1 (11),Quiz (12),HW 2 (13),HW 3 (14)\n    Points Possible,,,,11,5,20,10\nAnn,1,ann,A,,4,,\nBo,2,bo,A,,,,\nCy,3,cy,A,,,,\n",
  );
  for (const [id, source] of Object.entries({ ann: RIGHT, bo: SQUARES, cy: RIGHT }))
    course.write(`week3/${id}/work.py`, source);
  await batch("week3", "doubling", "--roster", "canvas.csv");

  // Cy was ill, and gets until the 11th: one day late.
  const { ask, child } = await startReview(course);
  const appeal = {
    lesson: "time-tool",
    students: ["cy"],
    rulings: [{ kind: "due", due: "2020-10-11T23:59" }],
    reason: "Ill",
    by: "Dr Wu",
  };
  expect((await ask("api/decide", { body: appeal })).status).toBe(200);
  child.kill("SIGKILL");
  expect(course.read("out/time-tool/students/cy.html")).toMatch(/Ill/);

  const table = (file: string): string[][] => parse(course.read(`out/${file}`), { bom: true, relaxColumnCount: true });
  expect(table("term.csv")).toEqual([
    ["student", "name", "time-tool", "order-tools", "doubling", "total"],
    // (100 + 2 × 90 + 100) / 4
    ["ann", "Ann", "110", "90", "10", "95"],
    // (72.727 + 2 × 100 + 60) / 4
    ["bo", "Bo", "80", "100", "6", "83.18"],
    // (90 + 0 + 100) / 4
    ["cy", "Cy", "99", "", "10", "47.5"],
  ]);
  expect(table("canvas-upload.csv").map((row) => row.slice(-3))).toEqual([
    ["HW 1 (11)", "HW 2 (13)", "HW 3 (14)"],
    ["11", "20", "10"],
    ["11", "18", "10"],
    ["8", "20", "6"],
    ["9.9", "", "10"],
  ]);
});
