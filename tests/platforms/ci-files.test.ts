import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { describe, expect, test } from "vitest";
import { packagePath } from "../../graders/base/package.ts";
import { faultAt, initialised } from "../handout/repository.ts";
import { edited, folderWith, grade, RIGHT_PYTHON } from "../support/grading.ts";
import { installedGrader } from "../support/installed.ts";
import { hasSandbox } from "../support/sandbox.ts";
import { evaluate, isOnPath, readYaml, runSteps, type Step } from "./ci-steps.ts";

const STUDENTS = ".github/workflows/grade.yml";
const COURSES = packagePath("docs/grade-class.yml");
const action = readYaml(packagePath("action.yml"));
const FIRST_PUSH = { "github.event.before": "0".repeat(40) };
const WRONG = faultAt("py-assumes-an-object");

describe.skipIf(!((await isOnPath("actionlint")) && (await isOnPath("shellcheck"))))("linters", () => {
  test("actionlint passes the workflows, and the documented use of the action", async () => {
    const [, example = ""] = /```yaml\n([\s\S]*?)```/.exec(readFileSync(packagePath("docs/ci.md"), "utf8")) ?? [];
    const cwd = folderWith({
      ".git/HEAD": "",
      "action.yml": readFileSync(packagePath("action.yml")),
      ".github/workflows/action.yml": edited(example, "YOUR-ORG/toolgrade@COMMIT", "./"),
      ".github/workflows/course.yml": readFileSync(COURSES),
      ".github/workflows/site.yml": readFileSync(packagePath("docs/publish-site.yml")),
      ".github/workflows/test.yml": readFileSync(packagePath(".github/workflows/test.yml")),
      [STUDENTS]: readFileSync(packagePath("student-template", STUDENTS)),
    });
    expect(await execa("actionlint", { cwd, reject: false })).toMatchObject({ stdout: "", stderr: "", exitCode: 0 });
  });

  test("shellcheck passes the entry scripts, the action's commands and GitLab's", async () => {
    const gitlab = readYaml(packagePath("student-template/.gitlab-ci.yml")).grade.script.join("\n");
    const cwd = folderWith({ action: `#!/bin/bash\n${action.runs.steps[0].run}`, gitlab: `#!/bin/sh\n${gitlab}` });
    const entries = ["gradescope/setup.sh", "gradescope/run_autograder", "prairielearn/run.sh"];
    const files = ["action", "gitlab", ...entries.map((each) => packagePath("graders/platforms/entry", each))];
    expect(await execa("shellcheck", files, { cwd, reject: false })).toMatchObject({ stdout: "", exitCode: 0 });
  });
});

describe.skipIf(process.platform !== "linux")("the steps' own commands", () => {
  test("a student's workflow annotates the line, sums up, and gives the score as an output", async () => {
    const repository = await initialised();
    const { steps } = readYaml(join(repository, STUDENTS)).jobs.grade;
    cpSync(WRONG, repository, { recursive: true });
    const { score } = await grade(WRONG);
    const wrong = await runSteps(steps, repository, FIRST_PUSH);
    expect(wrong, wrong.log).toMatchObject({
      exitCode: 1,
      outputs: { score: `${score}`, "max-score": "100", passed: "false" },
    });
    expect(wrong.log).toMatch(/^::error file=time_tool_lesson\.py,line=\d+,title=/m);
    expect(wrong.summary).toContain(`Score ${score}/100`);

    writeFileSync(join(repository, "time_tool_lesson.py"), RIGHT_PYTHON);
    expect(await runSteps(steps, repository, FIRST_PUSH)).toMatchObject({
      exitCode: 0,
      outputs: { score: "100", passed: "true" },
    });
  });

  test("GitLab's job fails on the starter, and leaves the files that it names", async () => {
    const repository = await initialised();
    const { script, artifacts } = readYaml(join(repository, ".gitlab-ci.yml")).grade;
    const { exitCode, log } = await runSteps([{ run: script.join("\n") }], repository);
    expect(exitCode, log).toBe(1);
    expect(readFileSync(join(repository, artifacts.reports.junit.replace("*", "")), "utf8")).toContain("<failure");
    expect(readFileSync(join(repository, artifacts.paths[0].replace("*", "")), "utf8")).toContain("<html");
  });

  function runAction(cwd: string, inputs: Record<string, string>) {
    const given = Object.keys(action.inputs).map((name) => [
      `inputs.${name}`,
      inputs[name] ?? action.inputs[name].default ?? "",
    ]);
    return runSteps(action.runs.steps, cwd, Object.fromEntries(given));
  }

  test("the action takes its inputs as data, and a program's text issues no command", async () => {
    const source = 'def dispatch(raw):\n    raise ValueError("x\\n::warning::mine ##[warning]mine <img src=x>")\n';
    const workspace = folderWith({ "my $work; 作业/time_tool_lesson.py": source, "toolgrade.json": "broken" });
    const inputs = { path: "my $work; 作业", config: "false", lesson: "time-tool", lang: "zh-CN", seed: "7" };
    const { exitCode, log, outputs, summary } = await runAction(workspace, inputs);
    expect([exitCode, Object.keys(outputs)], log).toEqual([1, Object.keys(action.outputs)]);
    expect(log).toContain("::error file=my $work; 作业/time_tool_lesson.py,line=");
    expect(log).not.toMatch(/^\s*::warning|##\[/m);
    expect(summary).toContain("总分 0/100");
    expect(summary.replace(/^```text\n[\s\S]*?^```$/gm, "")).not.toContain("<img");
  });

  test("the action gives no score where the grader can't work", async () => {
    const { exitCode, log, outputs } = await runAction(folderWith({ "toolgrade.json": "broken" }), {});
    expect([exitCode, outputs]).toEqual([2, {}]);
    expect(log).toContain("toolgrade.json");
  });

  // "Set up the sandbox" is left out: it installs a package and changes a kernel setting.
  test.skipIf(!hasSandbox)(
    "a course's shards and their merge grade every student once",
    async () => {
      const course = await installedGrader();
      const students = { ann: packagePath("lessons/time-tool/solutions/python"), bo: WRONG, cy: WRONG };
      for (const [id, work] of Object.entries(students))
        cpSync(work, join(course, "submissions", id), { recursive: true });
      writeFileSync(join(course, "submissions/cy/toolgrade.json"), '{"weights": {"malformed-requests": "off"}}');
      const { shard, merge } = readYaml(COURSES).jobs;
      const settingsOf = (job: { steps: Step[] }, name: string) =>
        job.steps.find(({ uses }) => uses?.includes(name))?.with ?? {};
      const [upload, download] = [settingsOf(shard, "upload-artifact"), settingsOf(merge, "download-artifact")];
      const parts: number[] = shard.strategy.matrix.shard;
      for (const part of parts) {
        const context = {
          "matrix.shard": `${part}`,
          "strategy.job-total": `${parts.length}`,
          "inputs.seed": "",
          "github.run_id": "18446744073",
        };
        // One folder stands for every job's checkout, so it is installed once.
        const steps = shard.steps.filter(
          ({ name = "" }: Step) => name === "Grade" || (part === 1 && name.startsWith("Install")),
        );
        const { exitCode, log } = await runSteps(steps, course, context);
        expect(exitCode, log).toBe(0);
        const artifact = join(course, download.path ?? "", evaluate(upload.name ?? "", context));
        // An artifact holds no hidden file.
        cpSync(join(course, upload.path ?? ""), artifact, {
          recursive: true,
          filter: (path) => !/\/\.[^/]*$/.test(path),
        });
        await execa("rm", ["-r", join(course, upload.path ?? "")]);
      }
      const { exitCode, log } = await runSteps(merge.steps, course);
      expect(exitCode, log).toBe(0);
      const rows = readFileSync(join(course, settingsOf(merge, "upload-artifact").path ?? "", "grades.csv"), "utf8");
      const { score } = await grade(WRONG);
      const scores = rows
        .trim()
        .split("\n")
        .slice(1)
        .map((row) => row.split(","))
        .map(([id, , points]) => `${id} ${points}`);
      expect(scores).toEqual(["ann 100", `bo ${score}`, `cy ${score}`]);
    },
    300_000,
  );
});
