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
  expect(panel?.split("</script>")[0]).not.toContain("private");
});

test("the arithmetic, its times and the comments are shown, and a twin's name is not", () => {
  const steps = [
    { kind: "checks", label: "The checks", points: 70, outOf: 100 },
    { kind: "adjust", label: "Dr Wu: a fair appeal", points: 5 },
    { kind: "late", label: "1 day late", points: -7.5 },
  ] as const;
  const times = { submitted: "2026-10-06T01:00:00Z", due: "2026-10-05T15:59:00Z" };
  const late = {
    ...mine,
    ...times,
    score: 67.5,
    steps,
    comments: [{ text: "Well argued." }],
    sameProgram: ["s001", "twin"],
  };
  const page = studentPage(late, classOf([], { timeZone: "Asia/Shanghai" }));
  expect(page).toMatch(/The checks<.*>70<.*a fair appeal<.*>\+5<.*1 day late<.*>−7\.5<.*<b>67\.5<.*Well argued\./);
  expect(page).toContain("Handed in 2026-10-06 09:00 UTC+8 · Due 2026-10-05 23:59 UTC+8");
  expect(page).not.toMatch(/set this score|twin/);
  expect(dashboard(classOf([late, { ...late, id: "twin" }]))).toMatch(
    /id="alike".*2 students.*s001\.html.*twin\.html.*id="scores"/,
  );
});
