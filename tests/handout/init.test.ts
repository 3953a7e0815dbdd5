import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { describe, expect, test } from "vitest";
import { packagePath } from "../../graders/base/package.ts";
import { builtInLessonIds } from "../../graders/lesson/lesson.ts";
import { folderWith, RIGHT_PYTHON, RIGHT_TYPESCRIPT, toolgrade } from "../support/grading.ts";
import { commitAll, contentsOf, hasGit, initialised, studentIn } from "./repository.ts";

const jsonAt = (...path: string[]) => JSON.parse(readFileSync(join(...path), "utf8"));

function ownLesson(): string {
  const lesson = join(folderWith(), "my lesson");
  cpSync(packagePath("lessons/time-tool"), lesson, { recursive: true });
  return lesson;
}

test("a repository holds no solution and no known fault, of any lesson", async () => {
  const written = contentsOf(await initialised());
  expect(Object.keys(written).filter((path) => /(^|\/)(solutions|faults)\/|lessons\/.*mutant/.test(path))).toEqual([]);
  const lessonFiles = Object.entries(contentsOf(packagePath("lessons")));
  const given = lessonFiles.filter(([path]) => path.includes("/starters/")).map(([, content]) => content);
  const secrets = lessonFiles.filter(
    ([path, content]) => /\/(solutions|faults)\//.test(path) && content.length > 200 && !given.includes(content),
  );
  expect(secrets.length).toBeGreaterThan(20);
  const everything = Object.values(written).join("\n");
  expect(secrets.filter(([, content]) => everything.includes(content)).map(([path]) => path)).toEqual([]);
});

test.each(builtInLessonIds())("%s gets its assignment, its starter and a config with a schema", async (id) => {
  const folder = await initialised(["--lesson", id, "--starter", "typescript", "--lang", "zh-TW"]);
  const { "package.json": needs = "{}", ...starter } = contentsOf(packagePath("lessons", id, "starters/typescript"));
  const assignment = readFileSync(packagePath("lessons", id, "ASSIGNMENT.zh-TW.md"), "utf8");
  const written = contentsOf(folder);
  expect(written).toMatchObject({ ...starter, "ASSIGNMENT.md": assignment });
  expect(written["README.md"]).toMatch(/^# 你的作業\n[\s\S]*\(ASSIGNMENT\.md\)/);
  expect(Object.keys(written).filter((path) => /^[^/]*\.py$/.test(path))).toEqual([]);
  const manifest = jsonAt(folder, "package.json");
  expect(manifest.type).toBeUndefined();
  expect(manifest.dependencies).toEqual(JSON.parse(needs).dependencies);
  expect(manifest.devDependencies.toolgrade).toBe("file:.toolgrade/grader");
  const config = jsonAt(folder, "toolgrade.json");
  expect(config).toMatchObject({ formatVersion: 1, lesson: id, lang: "zh-TW" });
  expect(jsonAt(folder, config.$schema)).toEqual(jsonAt(packagePath("graders/schemas/config.schema.json")));
});

test("a student's work, scripts and config stay as they are", async () => {
  const work = { "time_tool_lesson.ts": "// mine", "README.md": "mine", "toolgrade.json": '{"lang":"zh-CN"}' };
  const folder = folderWith({ ...work, "package.json": '{"name":"mine","scripts":{"watch":"mine"}}' });
  const { stdout } = await toolgrade(["init", folder]);
  expect(stdout).toContain("原有文件保持不变：README.md, toolgrade.json");
  expect(existsSync(join(folder, "time_tool_lesson.py"))).toBe(false);
  await initialised(["--starter", "typescript"], folder);
  expect(contentsOf(folder)).toMatchObject(work);
  expect(jsonAt(folder, "package.json")).toMatchObject({
    name: "mine",
    scripts: { watch: "mine", grade: "node .toolgrade/run.mjs grade" },
  });
});

test.each([
  [["--starter", "java"], {}, "python, typescript"],
  [["--lesson", "timetool"], {}, "Did you mean time-tool?"],
  [["--grader", "toolgrade"], {}, "Give a git URL"],
  [["--grader", "https://example.invalid/toolgrade.git"], {}, "commit or tag"],
  [[], { "package.json": "{" }, "package.json"],
])("%j on %j is refused before anything is written", async (flags, files, reason) => {
  const folder = folderWith(files);
  const { exitCode, stderr } = await toolgrade(["init", folder, ...flags]);
  expect([exitCode, contentsOf(folder)]).toEqual([2, files]);
  expect(stderr).toContain(reason);
});

test("a repository is not turned over to another lesson", async () => {
  const lesson = ownLesson();
  writeFileSync(join(lesson, "lesson.json"), JSON.stringify({ ...jsonAt(lesson, "lesson.json"), id: "other" }));
  const folder = folderWith({ "toolgrade.json": '{"lesson":"time-tool"}' });
  expect((await toolgrade(["init", folder, "--lesson", lesson])).stderr).toContain("is for the lesson time-tool");
  expect(readdirSync(folder)).toEqual(["toolgrade.json"]);
});

test("an instructor's lesson is copied in without its secrets, with the course's weights and the starter's packages", async () => {
  const lesson = ownLesson();
  writeFileSync(join(lesson, "mutants.json"), "{}");
  writeFileSync(join(lesson, ".env"), "KEY=1");
  symlinkSync(join(lesson, "solutions"), join(lesson, "answers"), "junction");
  writeFileSync(join(lesson, "starters/python/package.json"), '{"type":"module","dependencies":{"own":"file:own"}}');
  const course = folderWith({ "toolgrade.json": JSON.stringify({ lesson, weights: { "no-code-execution": "off" } }) });
  const folder = await initialised(["--config", join(course, "toolgrade.json")]);
  const copied = readdirSync(join(folder, ".toolgrade/lesson"));
  expect(copied.filter((name) => /solutions|faults|mutants|answers|\.env/.test(name))).toEqual([]);
  mkdirSync(join(folder, "own"));
  const marksItsRun = { name: "own", version: "1.0.0", scripts: { install: "node -e \"fs.mkdirSync('ran')\"" } };
  writeFileSync(join(folder, "own/package.json"), JSON.stringify(marksItsRun));
  writeFileSync(join(folder, "time_tool_lesson.py"), RIGHT_PYTHON);
  expect((await studentIn(folder)(["grade"])).stdout).toContain("Score 90/90");
  expect(readdirSync(join(folder, "node_modules/own"))).toEqual(["package.json"]);
});

describe("the template", () => {
  test("grades inside the checkout: 0, and what to do first", async () => {
    const { exitCode, stdout } = await studentIn(packagePath("student-template"))(["grade"]);
    expect(exitCode).toBe(1);
    expect(stdout).toMatch(/Start with the two successes[\s\S]*npm run try 1[\s\S]*Score 0\/100/);
  });

  test("as a copy, says that it has no grader; given one, it installs once and grades either language", async () => {
    const folder = folderWith();
    cpSync(packagePath("student-template"), folder, { recursive: true });
    const npm = studentIn(folder);
    expect(await npm(["grade"])).toMatchObject({ exitCode: 2, stderr: expect.stringContaining("has no grader") });
    await initialised([], folder);
    const starter = readFileSync(join(folder, "time_tool_lesson.ts"));
    writeFileSync(join(folder, "time_tool_lesson.ts"), RIGHT_TYPESCRIPT);
    expect(await npm(["grade"])).toMatchObject({ exitCode: 0, stderr: expect.stringContaining("installing") });
    writeFileSync(join(folder, "time_tool_lesson.ts"), starter);
    writeFileSync(join(folder, "time_tool_lesson.py"), RIGHT_PYTHON);
    expect(await npm(["grade"])).toMatchObject({ exitCode: 0, stderr: "" });
  });
});

describe.skipIf(!hasGit)("--grader", () => {
  /** A repository that holds a built grader, so that the test need not install a toolchain. */
  async function graderRepository(): Promise<string> {
    const source = folderWith({ "scripts/checkout.mjs": "export function ensureBuilt() {}" });
    cpSync(join(await initialised(), ".toolgrade/grader"), source, { recursive: true });
    cpSync(packagePath("student-template"), join(source, "student-template"), { recursive: true });
    cpSync(packagePath("node_modules/esbuild/package.json"), join(source, "node_modules/esbuild/package.json"));
    await commitAll(source);
    await execa("git", ["tag", "v1"], { cwd: source });
    return `git+file://${encodeURI(source).replace("#", "%23")}`;
  }

  test("fetches that commit on first use and keeps it out of git", async () => {
    const url = await graderRepository();
    const folder = await initialised(["--grader", `${url}#v1`]);
    expect(existsSync(join(folder, ".toolgrade/grader"))).toBe(false);
    await commitAll(folder);
    const npm = studentIn(folder);
    expect(await npm(["grade"])).toMatchObject({ exitCode: 1, stderr: expect.stringContaining("fetching") });
    expect(await npm(["grade"])).toMatchObject({ stdout: expect.stringContaining("Score 0/100"), stderr: "" });
    expect((await execa("git", ["status", "--porcelain"], { cwd: folder })).stdout).toBe("");
    await initialised(["--grader", `${url}#no-such-tag`], folder);
    expect(await npm(["grade"])).toMatchObject({ exitCode: 2, stdout: "", stderr: expect.stringContaining("failed") });
  });
});
