import { expect, test } from "vitest";
import { dashboard, studentPage } from "../../../graders/classroom/dashboard/index.ts";
import { FORMATS } from "../../../graders/report/formats.ts";
import { CONTEXT } from "../../report/reports.ts";
import { classOf, failure, reportWith, row, ungraded } from "../gradebook/sample-class.ts";

const mine = row("s001", { name: "张三", report: reportWith({ rejects: failure("crash") }) });

test("a student's page is the same whoever else is in the class", () => {
  const others = classOf([mine, row("s002", { report: reportWith({ safe: failure("eval") }) })], { strays: ["a.txt"] });
  expect(studentPage(mine, others)).toBe(studentPage(mine, classOf([mine])));
  expect(studentPage(mine, others)).toMatch(/张三.*s001.*<b>70<\/b>\/100.*Problem of crash/s);
});

test.each(["needs-person", "grader-failed"] as const)("%s shows the reason and no score", (state) => {
  const page = studentPage({ ...ungraded("s001", state), studentNote: "It is a .rar file." }, classOf([]));
  expect(page).toMatch(/It is a \.rar file\..*not a zero/);
  expect(page).not.toContain("/100");
});

test("a person's score stands first, and the checks' own is named", () => {
  const page = studentPage({ ...mine, state: "overridden", score: 90, studentNote: "Appeal upheld." }, classOf([]));
  expect(page).toMatch(/<b>90<\/b>\/100.*Appeal upheld\..*gave 70\/100/);
});

test("what is meant for the instructor is on no page and in no format for students", async () => {
  const location = { file: "private.py", line: 3, code: "private()" };
  const report = {
    ...reportWith({ rejects: failure("crash") }),
    attention: [{ kind: "x", message: "private", location }],
  };
  const flagged = row("s001", { report, note: "A private matter.", needsLook: true });
  expect(studentPage(flagged, classOf([]))).not.toMatch(/private|not a zero/);
  for (const [name, load] of Object.entries(FORMATS))
    if (name !== "json") expect((await load())(report, CONTEXT), name).not.toContain("private");
  const [overview, panel] = dashboard(classOf([flagged])).split('id="panel"');
  expect(overview).toMatch(/id="people".*A private matter.*private\.py:3.*private\(\)/);
  expect(panel).not.toContain("private");
});
