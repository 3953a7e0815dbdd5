import { cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { execa } from "execa";
import { expect, onTestFinished, test } from "vitest";
import { packagePath } from "../../graders/base/package.ts";
import { faultAt, initialised } from "../handout/repository.ts";
import { folderWith, grade, notPassed, RIGHT_PYTHON } from "../support/grading.ts";
import { installedGrader } from "../support/installed.ts";

const TYPED = `
import { batch, grade, GraderError, type Report } from "toolgrade";
import { defineRubric, type Grading } from "toolgrade/kit";
import { testLesson } from "toolgrade/vitest";

const report: Report = await grade(".", { lang: "zh-CN" });
const score: number | undefined = (await batch(".", { out: "results" })).students[0].score;
// @ts-expect-error
testLesson(".", { seed: "1" });
// @ts-expect-error
const toolName = async (grading: Grading): Promise<number> => (await (await grading.load({})).call("f")).toolCalls[0].name;
`;

const QUIET = `
import assert from "node:assert";
import { createRequire } from "node:module";
import { batch, grade, GraderError } from "toolgrade";
import { defineRubric } from "toolgrade/kit";

assert.equal(createRequire(import.meta.url)("toolgrade/schemas/report.schema.json").title, "Report");
assert.equal((await grade("class/ann")).score, 100);
assert.equal((await batch("class", { out: "results", sandbox: false })).students[0].score, 100);
await assert.rejects(grade("nowhere"), GraderError);
console.log("still here", process.exitCode);
`;

test("from the tarball, the types need no other package, and the library neither prints nor exits", async () => {
  const cwd = await installedGrader();
  const compilerOptions = {
    strict: true,
    noEmit: true,
    module: "nodenext",
    target: "es2022",
    lib: ["es2022"],
    types: [],
  };
  const files = {
    "typed.mts": TYPED,
    "quiet.mjs": QUIET,
    "class/ann/time_tool_lesson.py": `print("noise")\n${RIGHT_PYTHON}`,
  };
  cpSync(folderWith({ ...files, "tsconfig.json": JSON.stringify({ compilerOptions }) }), cwd, { recursive: true });
  const options = { cwd, reject: false, all: true, preferLocal: true, localDir: packagePath() } as const;
  expect(await execa("tsc", options)).toMatchObject({ all: "", exitCode: 0 });
  expect(await execa(process.execPath, ["quiet.mjs"], options)).toMatchObject({
    all: "still here undefined",
    exitCode: 0,
  });
}, 300_000);

test("toolgrade/vitest makes a test of each check, in a student's repository", async () => {
  // Vite can't work under a # in the path.
  const cwd = mkdtempSync(join(tmpdir(), "作业 1-"));
  onTestFinished(() => rmSync(cwd, { recursive: true, force: true }));
  await initialised([], cwd);
  const work = faultAt("py-assumes-an-object");
  cpSync(work, cwd, { recursive: true });
  // As npm links them.
  mkdirSync(join(cwd, "node_modules"));
  symlinkSync(join(cwd, ".toolgrade/grader"), join(cwd, "node_modules/toolgrade"), "junction");
  symlinkSync(packagePath("node_modules/vitest"), join(cwd, "node_modules/vitest"), "junction");
  writeFileSync(join(cwd, "toolgrade.json"), '{"lang": "en", "weights": {"success-utc": "off"}}');
  writeFileSync(join(cwd, "lesson.test.ts"), 'import { testLesson } from "toolgrade/vitest";\n\ntestLesson();\n');
  const args = [
    "node_modules/vitest/vitest.mjs",
    "run",
    "--reporter=default",
    "--reporter=json",
    "--outputFile=out.json",
  ];
  const { exitCode, all } = await execa(process.execPath, args, {
    cwd,
    reject: false,
    all: true,
    env: { NO_COLOR: "1" },
  });
  const tests: { title: string; status: string }[] = JSON.parse(readFileSync(join(cwd, "out.json"), "utf8"))
    .testResults[0].assertionResults;
  const idsWith = (wanted: string) =>
    tests.filter(({ status }) => status === wanted).map(({ title }) => title.split(":")[0]);
  const report = await grade(work);
  expect([exitCode, tests.length], all).toEqual([1, report.checks.length]);
  expect([idsWith("failed"), idsWith("skipped")], all).toEqual([notPassed(report), ["success-utc"]]);
  expect(all).toMatch(/Hint[\s\S]*❯ time_tool_lesson\.py:\d+/);
});
