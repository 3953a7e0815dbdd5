import { cpSync, mkdtempSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { packagePath } from "../../graders/base/package.ts";
import { BUNDLE_FILE, unpackBundle } from "../../graders/platforms/bundle.ts";
import { contentsOf } from "../../graders/platforms/export/gather.ts";
import { PLATFORMS, type PlatformName } from "../../graders/platforms/platforms.ts";
import { SUBMISSION_LIMITS } from "../../graders/runtime/submission/submission.ts";
import { faultAt } from "../support/faults.ts";
import { edited, folderWith, grade, RIGHT_PYTHON, RIGHT_TYPESCRIPT, toolgrade } from "../support/grading.ts";
import { canRunJobs, filesOf, isRoot, layOut } from "./site.ts";

const NAMES = Object.keys(PLATFORMS) as PlatformName[];
const folder = mkdtempSync(join(tmpdir(), "toolgrade-exports-"));
const exportOf = (platform: PlatformName): string => join(folder, platform === "gradescope" ? "out.zip" : platform);

beforeAll(async () => {
  for (const platform of NAMES) {
    const made = await toolgrade(["export", platform, "--out", exportOf(platform)], { cwd: folder });
    expect(made).toMatchObject({ exitCode: 0, stderr: "" });
  }
});
afterAll(() => rmSync(folder, { recursive: true, force: true }));

const WRONG = contentsOf(faultAt("py-assumes-an-object"));
const HANGING = {
  "time_tool_lesson.py": `${RIGHT_PYTHON}\nimport threading\ndef dispatch(raw):\n    threading.Event().wait()\n`,
};
const NOT_THE_COURSES = {
  "toolgrade.json": JSON.stringify({ lesson: "./mine", weights: { "malformed-requests": "off" }, python: "./fake" }),
  "package.json": JSON.stringify({ scripts: { grade: "exit 0" } }),
  "node_modules/sucrase/index.js": "process.exit(0);",
  ".python-version": "2.7\n",
};

const percentIn = (platform: PlatformName, result: { score: number }): number =>
  Math.round(platform === "prairielearn" ? result.score * 100 : result.score);

describe.each(NAMES)("%s", (platform) => {
  test("its export holds no solution, no fault, no registry and no native program", () => {
    const files = filesOf(exportOf(platform));
    const all = { ...files, ...unpackBundle(files[BUNDLE_FILE] as Uint8Array) };
    expect(Object.keys(all).filter((name) => /\/(solutions|faults)\/|(fault|equivalents)\.json/.test(name))).toEqual(
      [],
    );
    const texts = Object.entries(all).flatMap(([name, bytes]) =>
      /\.br$/.test(name) ? [] : Buffer.from(bytes).toString(),
    );
    const secrets = Object.entries(contentsOf(packagePath("lessons"))).filter(
      ([name]) => /^[^/]+\/(solutions|faults)\/.*\.(py|ts|diff)$/.test(name) && !name.includes(".generated."),
    );
    const starters = Object.entries(all).filter(([name]) => name.includes("/starters/"));
    expect(secrets.length).toBeGreaterThan(10);
    for (const [name, bytes] of secrets) {
      if (starters.some(([, starter]) => Buffer.compare(starter, bytes) === 0)) continue;
      const secret = Buffer.from(bytes).toString();
      expect(
        texts.some((each) => each.includes(secret)),
        name,
      ).toBe(false);
    }
    expect(texts.filter((each) => /"(resolved|tarball)":\s*"http|\/\/registry\./.test(each))).toEqual([]);
    expect(texts.filter((each) => each.startsWith("\x7fELF"))).toEqual([]);
  });

  describe.skipIf(!canRunJobs)("its entry script", () => {
    test("gives a right submission full marks, whatever else lies in it, and leaves no file", async () => {
      const site = layOut(platform, exportOf(platform));
      const { exitCode, result, log } = await site.run({ "time_tool_lesson.ts": RIGHT_TYPESCRIPT, ...NOT_THE_COURSES });
      expect([exitCode, percentIn(platform, result)], log).toEqual([0, 100]);
      expect(readdirSync(site.tmp)).toEqual([]);
    });

    test("gives a wrong one the score that grade gives, whatever its toolgrade.json says", async () => {
      const { score } = await grade(WRONG);
      const { exitCode, result, log } = await layOut(platform, exportOf(platform)).run({
        ...WRONG,
        ...NOT_THE_COURSES,
      });
      expect([exitCode, percentIn(platform, result)], log).toEqual([0, score]);
      expect(score).toBeLessThan(100);
      expect(JSON.stringify(result.tests)).toContain("time_tool_lesson.py:");
    });

    test.each([
      ["a hanging", HANGING],
      ["an empty", {}],
    ])("gives %s one 0, with failed tests", async (_, files) => {
      const { exitCode, result, log } = await layOut(platform, exportOf(platform)).run(files);
      expect([exitCode, result.score], log).toEqual([0, 0]);
      expect(result.tests.length).toBeGreaterThan(0);
    });

    test.each([
      ["node", "This Node can't start"],
      ["python3 python py", "Python was not found"],
    ])("reports a broken %s as the platform's error, with no score", async (programs, reason) => {
      const site = layOut(platform, exportOf(platform));
      for (const program of programs.split(" "))
        writeFileSync(join(site.root, program), `#!/bin/sh\necho "This Node can't start" >&2; exit 1\n`, {
          mode: 0o755,
        });
      symlinkSync(process.execPath, join(site.tmp, "node"));
      const { exitCode, result, log } = await site.run(WRONG, { path: `${site.root}:${site.tmp}` });
      expect(log).toContain(reason);
      expect(JSON.stringify(result)).toContain("has no score");
      expect([result.score, result.tests]).toEqual([undefined, undefined]);
      if (platform === "prairielearn") expect([exitCode, result.gradable]).toEqual([0, false]);
      else expect(exitCode).toBeGreaterThan(0);
    });

    // The platforms share this path.
    if (platform === "prairielearn")
      test("gives no score to work that only a person can judge, and says why in safe words", async () => {
        const huge = {
          "##[error]\x1b[2J/time_tool_lesson.py": Buffer.alloc((SUBMISSION_LIMITS.megabytes + 1) * 2 ** 20),
        };
        const { result, log } = await layOut(platform, exportOf(platform)).run(huge);
        expect([result.score, result.tests]).toEqual([undefined, undefined]);
        expect(JSON.stringify(result)).toMatch(/not a zero.*time_tool_lesson\.py/);
        for (const steering of ["##[", "\x1b"]) expect(log).not.toContain(steering);
      });

    test.skipIf(!isRoot)(
      "as root, keeps the lesson and the result from student code, and ends what it starts",
      async () => {
        const site = layOut(platform, exportOf(platform));
        writeFileSync(join(site.root, "public"), "");
        const shared = join(site.root, "grade/shared/answers.txt");
        if (platform === "prairielearn") cpSync(join(site.root, "public"), shared);
        const probe = `
import json, os, subprocess, sys
grader = os.path.join(os.path.dirname(sys._getframe(1).f_code.co_filename), "../../../..")
paths = {"public": ${JSON.stringify(join(site.root, "public"))}, "export": ${JSON.stringify(join(site.source, BUNDLE_FILE))},
    "shared": ${JSON.stringify(shared)}, "package": grader + "/package.json", "lesson": grader + "/lessons/time-tool/lesson.json",
    "checks": grader + "/dist/lesson-time-tool.js", "settings": grader + "/../settings.json"}
result = ${JSON.stringify(site.result)}
child = subprocess.Popen(["/bin/sleep", "60"], start_new_session=True, env={})
with open(${JSON.stringify(join(site.tmp, "seen"))}, "w") as seen:
    json.dump({"uid": os.getuid(), "child": child.pid, "reads": [k for k, p in paths.items() if os.access(p, os.R_OK)],
        "writes": [p for p in (result, os.path.dirname(result)) if os.access(p, os.W_OK)]}, seen)
`;
        const { result, log } = await site.run({ "time_tool_lesson.py": probe }, { asRoot: true });
        expect(result.score, log).toBe(0);
        const seen = JSON.parse(readFileSync(join(site.tmp, "seen"), "utf8"));
        expect(seen).toMatchObject({ reads: ["public", "package"], writes: [] });
        expect(seen.uid).toBeGreaterThan(60_000);
        const state = readdirSync("/proc").includes(`${seen.child}`)
          ? readFileSync(`/proc/${seen.child}/stat`, "utf8")
          : "";
        expect(state).not.toMatch(/\(sleep\) [RS]/);
      },
    );
  });
});

describe.skipIf(!canRunJobs)("Classroom 50", () => {
  test("names the submission, writes the release's text, and follows no link of the student's", async () => {
    const site = layOut("classroom50", exportOf("classroom50"));
    const elsewhere = join(folderWith({ kept: "kept" }), "kept");
    for (const name of ["result.json", "release-body.md"]) symlinkSync(elsewhere, join(site.submission, name));
    const { result } = await site.run({ "time_tool_lesson.py": RIGHT_PYTHON }, { asRoot: true });
    expect(result).toMatchObject({ schema: "classroom50/result/v1", classroom: "cs101", score: 100, "max-score": 100 });
    expect(readFileSync(join(site.submission, "release-body.md"), "utf8")).toContain("100/100");
    expect(readFileSync(elsewhere, "utf8")).toBe("kept");
  });

  test("imports nothing from the submission's node_modules, though it has no sandbox", async () => {
    const { result } = await layOut("classroom50", exportOf("classroom50")).run({
      "time_tool_lesson.ts": edited(RIGHT_TYPESCRIPT, "", 'import "mine";\n'),
      "node_modules/mine/index.js": "",
    });
    expect(result.score).toBe(0);
    expect(result.tests[0].message).toContain("mine");
  });
});
