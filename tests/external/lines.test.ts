import { describe, expect, test } from "vitest";
import { renderGradescope } from "../../graders/report/gradescope.ts";
import type { ProgramKind } from "../../graders/schemas/config.generated.ts";
import configSchema from "../../graders/schemas/config.schema.json" with { type: "json" };
import manifestSchema from "../../graders/schemas/manifest.schema.json" with { type: "json" };
import { checkIn, edited, RIGHT_PYTHON } from "../support/grading.ts";
import { gradeIn, lacks, NEED_SEAMS, PERL, RIGHT_PERL, sandbox, withStatus } from "./support.ts";

const course = { programs: [PERL] };
const perl = (passage: string, replacement: string) => ({ "main.pl": edited(RIGHT_PERL, passage, replacement) });
const AT_THE_TOP = "my ($raw) = @_;";

test("a lesson and a course describe programs alike", () => {
  expect({ title: "ProgramKinds", ...manifestSchema.properties.programs }).toEqual(configSchema.definitions.programs);
});

describe.skipIf(lacks("perl"))("a program in Perl", { timeout: 180_000 }, () => {
  test("is judged on all that needs no seam, whatever else it prints", async () => {
    const noisy = perl(AT_THE_TOP, `${AT_THE_TOP} print qq({"id":0,"result":1}\\ndebug: ); warn "noise";`);
    const report = await gradeIn(course, noisy);
    expect(report).toMatchObject({ passed: true, score: 55, maxScore: 55, entry: "main.pl" });
    expect(withStatus(report, "skipped")).toEqual(NEED_SEAMS);
    expect(checkIn(report, "malformed-requests").cases).toBeGreaterThan(1000);
    expect(JSON.parse(renderGradescope(report)).score).toBe(100);
    expect(report.notes[0]).toContain("JSON lines");
  });

  test("that refuses everything scores 0 of the same maximum", async () => {
    const report = await gradeIn(course, perl(AT_THE_TOP, `${AT_THE_TOP} return refuse("no");`));
    expect(report).toMatchObject({ passed: false, score: 0, maxScore: 55 });
    expect(withStatus(report, "skipped")).toEqual(NEED_SEAMS);
  });

  test.each([
    ["exit 3", "exits"],
    ['print "x" x 100, "\\n" while 1', "hangs"],
  ])("that meets an unknown tool with `%s` loses only those checks", async (action, mistake) => {
    const files = perl(AT_THE_TOP, `${AT_THE_TOP} if ($raw =~ /send_email/) { ${action} }`);
    const report = await gradeIn({ ...course, timeScale: 2 }, files, {
      only: ["reject-unknown-tool", "reject-wrong-type"],
    });
    expect(checkIn(report, "reject-unknown-tool")).toMatchObject({ status: "fail", mistake });
    expect(checkIn(report, "reject-wrong-type").status).toBe("pass");
  });

  test("that does not compile is told what Perl said", async () => {
    const { problem, mistake } = checkIn(await gradeIn(course, perl("use utf8;", "my = ;")), "success-utc");
    expect(mistake).toBe("start-failed");
    expect(problem).toContain("main.pl line 3");
  });

  test("can't allow itself", async () => {
    const files = { "main.pl": RIGHT_PERL, "toolgrade.json": JSON.stringify(course) };
    expect(checkIn(await gradeIn({ programs: undefined }, files), "success-utc").mistake).toBe("no-entry");
  });

  test("gives way to ordinary work beside it", async () => {
    const report = await gradeIn(course, { "main.pl": RIGHT_PERL, "mine.py": RIGHT_PYTHON });
    expect(report).toMatchObject({ score: 100, entry: "mine.py" });
  });
});

const C: ProgramKind = {
  protocol: "lines",
  file: "main.c",
  build: ["cc", "-o", "program", "main.c"],
  command: ["./program"],
};
const ONLY_UTC = String.raw`#include <stdio.h>
int main(void) {
  int id;
  puts("{\"ready\":true}");
  while (fflush(stdout) == 0 && scanf(" {\"id\":%d%*[^\n]", &id) == 1)
    printf("{\"id\":%d,\"result\":{\"ok\":true,\"location\":\"UTC\",\"time\":\"2026-09-04 01:00 +0000\",\"simulated\":true}}\n", id);
}
`;

describe.for([
  { where: "outside the sandbox", overrides: {}, isAbsent: false },
  { where: "in the sandbox", overrides: { sandbox }, isAbsent: !sandbox },
])("a build $where", { timeout: 180_000 }, ({ overrides, isAbsent }) => {
  const built = test.skipIf(isAbsent || lacks("cc"));

  built("serves every load", async () => {
    const only = ["success-shanghai", "success-utc", "reject-unknown-tool"];
    const report = await gradeIn({ programs: [C] }, { "work/main.c": ONLY_UTC }, { ...overrides, only });
    expect(withStatus(report, "pass")).toEqual(["success-utc"]);
    expect(checkIn(report, "reject-unknown-tool").mistake).toBe("accepts-unknown-tool");
  });

  built("that fails is the student's report, with the compiler's message", async () => {
    const report = await gradeIn({ programs: [C] }, { "main.c": "int main(void) { return nothing; }" }, overrides);
    expect(report.score).toBe(0);
    expect(checkIn(report, "success-utc")).toMatchObject({ mistake: "build-failed" });
    expect(checkIn(report, "success-utc").problem).toMatch(/main\.c:1.*nothing/);
  });

  built.each<Partial<ProgramKind>>([
    { build: ["no-such-compiler"] },
    { build: ["sh", "-c", "no-such-compiler"] },
    { toolchain: ["no-such-folder"] },
  ])("without its toolchain gives no score: %j", async (change) => {
    const graded = gradeIn({ programs: [{ ...C, ...change }] }, { "main.c": ONLY_UTC }, overrides);
    await expect(graded).rejects.toThrow(/toolchain .* is missing: .*no-such/);
  });
});
