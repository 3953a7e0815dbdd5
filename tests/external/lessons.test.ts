import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { packagePath } from "../../graders/base/package.ts";
import { checkIn, edited, folderWith, RIGHT_PYTHON, toolgrade } from "../support/grading.ts";
import { COURSE, gradeIn, lacks, PERL, RIGHT_PERL, RIGHT_SERVER, sandbox, withStatus } from "./support.ts";

const course = { ...COURSE, programs: [PERL] };
const perl = { "main.pl": RIGHT_PERL };
const VALID = '{"name":"get_time","arguments":{"location":"UTC"}}';
const LAX_PERL = edited(RIGHT_PERL, '($call->{name} // "") eq "get_time"', "1");

const UNAWARE: Record<string, string> = {
  plain: "return verdict(1, (await ask(g)).outcome.value.ok ? undefined : wrong);",
  watches: "return verdict(1, (await ask(g)).toolCalls.length > 0 ? wrong : undefined);",
  catches: "await ask(g, { marker: 'm' }).catch(() => {}); return verdict(1);",
  stubs: "await ask(g, { stubs: { tool: { returns: 1 } } }); return verdict(1);",
  sets: "await ask(g, { instants: { now: 5 } }); return verdict(1);",
  script: "await g.load({ script: true }); return verdict(1);",
  drives: "await (await g.load()).drive('go'); return verdict(1);",
  names: "return g.names.tool?.state === 'found' ? verdict(1) : blocked(wrong);",
  waits: "return (await g.verdictOf('stubs')).status === 'pass' ? verdict(1) : blocked(wrong);",
};

describe.skipIf(lacks("perl"))("programs without seams", { timeout: 240_000 }, () => {
  test("skip each check that reaches for one, in a lesson that never thought of them", async () => {
    const words = { en: "Words" };
    const checks = Object.keys(UNAWARE).map((id) => ({ id, points: 1, title: words, why: words }));
    const names = [
      { name: "dispatch", kind: "function" },
      { name: "tool", kind: "tool" },
    ];
    const groups = [{ title: words, checks }];
    const lesson = folderWith({
      "lesson.json": JSON.stringify({
        formatVersion: 1,
        id: "own",
        title: words,
        entry: "own",
        names,
        groups,
        programs: [PERL],
      }),
      "checks.ts": `import { blocked, verbatim, verdict } from "toolgrade/kit";
        const wrong = { mistake: "wrong", problem: verbatim("Wrong.") };
        const ask = async (g, options) => (await g.load(options)).call("dispatch", '${VALID}');
        export default { checks: { ${Object.entries(UNAWARE).map(([id, body]) => `async ${id}(g) { ${body} }`)} } };`,
    });
    const report = await gradeIn({ lesson, programs: undefined }, perl);
    expect(report).toMatchObject({ score: 1, maxScore: 1 });
    expect(withStatus(report, "skipped")).toEqual(Object.keys(UNAWARE).slice(1));
  });

  test("earn nothing in a lesson that is all driven", async () => {
    expect(await gradeIn({ ...course, lesson: "tool-loop" }, perl)).toMatchObject({ passed: false, maxScore: 0 });
  });

  test("must accept and reject the right requests in a lesson made by `new`", async () => {
    const cwd = folderWith();
    const made = await toolgrade(["new", "made", "--from", packagePath("lessons/time-tool/tools.json")], { cwd });
    expect(made.exitCode, made.stderr).toBe(0);
    const lesson = join(cwd, "made");
    for (const files of [perl, { "server.mjs": RIGHT_SERVER }]) {
      const report = await gradeIn({ lesson }, files);
      expect(report.passed).toBe(true);
      expect(withStatus(report, "pass").slice(0, 3)).toEqual([
        "example-requests",
        "valid-requests",
        "malformed-requests",
      ]);
    }
    const picky = {
      "main.pl": edited(RIGHT_PERL, "my ($raw) = @_;", 'my ($raw) = @_; return refuse("no") if $raw =~ /\\n/;'),
    };
    expect(checkIn(await gradeIn({ lesson }, picky), "valid-requests").mistake).toBe("rejects-valid-request");
    expect(checkIn(await gradeIn({ lesson }, { "main.pl": LAX_PERL }), "malformed-requests").status).toBe("fail");
  });

  test("stay allowed in the repository that `init` makes", async () => {
    const cwd = folderWith({ "toolgrade.json": JSON.stringify(course) });
    await toolgrade(["init", "student"], { cwd });
    expect(JSON.parse(readFileSync(join(cwd, "student/toolgrade.json"), "utf8")).programs).toEqual([PERL]);
  });

  test("can be tried with one request", async () => {
    const cwd = folderWith({ ...perl, "toolgrade.json": JSON.stringify(course) });
    const { exitCode, stdout } = await toolgrade(["try", VALID], { cwd });
    expect(stdout).toContain("2026-09-04 01:00 +0000");
    expect(exitCode).toBe(0);
  });

  test.skipIf(!sandbox)(
    "have their own maximum in a class, and are graded again when their command changes",
    async () => {
      const folder = folderWith({
        "class/perl/main.pl": RIGHT_PERL,
        "class/python/time_tool_lesson.py": RIGHT_PYTHON,
        "toolgrade.json": JSON.stringify(course),
        "other.json": JSON.stringify({ programs: [{ ...PERL, command: ["perl", "-e", "1"] }] }),
      });
      const batch = async (...flags: string[]): Promise<string> => {
        const { stdout, stderr } = await toolgrade(["batch", "class", "--out", "out", ...flags], { cwd: folder });
        return stdout + stderr + readFileSync(join(folder, "out/grades.csv"), "utf8");
      };
      const first = await batch();
      expect(first).toMatch(/perl,[^,]*,55,55,true/);
      expect(first).toMatch(/python,[^,]*,100,100,true/);
      expect(first).toContain("100/100");
      expect(await batch("--config", "other.json")).toMatch(/perl,[^,]*,0,/);
    },
  );
});
