import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { packagePath } from "../../graders/base/package.ts";
import { builtInLessonIds, openLesson } from "../../graders/lesson/lesson.ts";
import { FORMATS } from "../../graders/report/formats.ts";
import type { Report } from "../../graders/schemas/report.generated.ts";
import { CONTEXT } from "../report/reports.ts";
import { folderWith, notPassed, toolgrade } from "../support/grading.ts";
import { faultsOf } from "../support/lessons.ts";
import { hasSandbox } from "../support/sandbox.ts";
import { SDK_FLAGS, SDK_PYTHON } from "../support/sdks.ts";

describe.each(builtInLessonIds().filter((id) => id !== "mcp-server" || SDK_PYTHON))("%s", (lesson) => {
  const flags = ["--lesson", lesson, "--lang", "en", "--seed", "1", ...SDK_FLAGS];
  const fault = faultsOf(lesson)[0] as ReturnType<typeof faultsOf>[number];

  test("its data fits the schemas, as an author's must", () => {
    expect(openLesson(packagePath("lessons", lesson))).toEqual({ ...openLesson(lesson), isBuiltIn: false });
  });

  test.skipIf(!hasSandbox)("batch grades a class in the sandbox", async () => {
    const cwd = folderWith();
    cpSync(packagePath("lessons", lesson, "solutions"), join(cwd, "class"), { recursive: true });
    cpSync(fault.path, join(cwd, "class/wrong"), { recursive: true });
    expect(await toolgrade(["batch", "class", "--out", "out", ...flags], { cwd })).toMatchObject({ exitCode: 0 });

    const reportOf = (id: string): Report => JSON.parse(readFileSync(join(cwd, `out/students/${id}.json`), "utf8"));
    expect(reportOf("python")).toMatchObject({ lesson, score: 100 });
    expect(reportOf("typescript")).toMatchObject({ lesson, score: 100 });
    expect(notPassed(reportOf("wrong"))).toEqual(expect.arrayContaining(fault.fails));
  });

  test("every format tells of a fault", async () => {
    const cwd = folderWith();
    const reports = Object.keys(FORMATS).flatMap((format) => ["--report", `${format}=${format}`]);
    const run = await toolgrade(["grade", fault.path, ...flags, ...reports], { cwd, env: CONTEXT.env });
    expect(run).toMatchObject({ exitCode: 1, stderr: "" });

    const written = (format: string): string => readFileSync(join(cwd, format), "utf8");
    const { score, maxScore, checks }: Report = JSON.parse(written("json"));
    const failed = checks.find(({ status }) => status === "fail");
    for (const format of ["pretty", "html", "markdown"]) expect(written(format)).toContain(failed?.title);
    expect(decodeURIComponent(written("github"))).toContain(failed?.title);
    expect(written("junit")).toContain("<failure");
    expect(written("github-output")).toContain(`score=${score}\n`);
    expect(JSON.parse(written("gradescope"))).toMatchObject({ score });
    expect(JSON.parse(written("classroom50"))).toMatchObject({ score });
    expect(JSON.parse(written("prairielearn"))).toMatchObject({ score: score / maxScore });
  });

  test("the starter gets 0, and its first problem replays", async () => {
    const options = {
      cwd: packagePath("lessons", lesson, "starters/typescript"),
      env: { XDG_CACHE_HOME: folderWith() },
    };
    expect((await toolgrade(["grade", ...flags], options)).stdout).toContain("Score 0/100");
    const trial = await toolgrade(["try", "1", ...flags], options);
    expect(trial).toMatchObject({ exitCode: 1, stdout: expect.stringContaining("\nFAIL\n") });
  });
});
