import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { describe, expect, test } from "vitest";
import { packagePath } from "../../graders/base/package.ts";
import { selectionOf } from "../../graders/handout/selection.ts";
import { builtInLessonIds, openLesson } from "../../graders/lesson/lesson.ts";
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

describe("what is handed out", () => {
  const STRAYS = ["solution.py", "solutions_old/main.py", "notes/answers.md"];
  function withStrays(change: (listed: string[]) => string[] | undefined): string {
    const lesson = folderWith(Object.fromEntries(STRAYS.map((file) => [file, "secret"])));
    cpSync(packagePath("lessons/time-tool"), lesson, { recursive: true });
    const manifest = jsonAt(lesson, "lesson.json");
    writeFileSync(join(lesson, "lesson.json"), JSON.stringify({ ...manifest, handOut: change(manifest.handOut) }));
    return lesson;
  }
  const unwrapped = (output: string): string => output.replace(/\s+/g, " ");

  test("is what the lesson lists, also through a link, and is printed", async () => {
    const [lesson, folder] = [withStrays((listed) => listed), folderWith()];
    symlinkSync(join(lesson, "notes"), join(lesson, "starters/python/help"), "junction");
    const printed = unwrapped((await toolgrade(["init", folder, "--lesson", lesson])).stdout);
    expect(Object.entries(contentsOf(folder)).filter(([, content]) => content === "secret")).toEqual([]);
    expect(printed).toContain(
      `from the lesson: ${selectionOf(openLesson(join(folder, ".toolgrade/lesson"))).files.join(", ")} Kept`,
    );
    expect(printed).toContain(
      "Kept back: faults/, notes/, printed/, solution.py, solutions/, solutions_old/, starters/python/help/",
    );
    expect(printed).not.toContain("Warning");
  });

  test("is all but solutions and faults, with a warning, where there is no list", async () => {
    const [lesson, folder] = [withStrays(() => undefined), folderWith()];
    const printed = unwrapped((await toolgrade(["init", folder, "--lesson", lesson])).stdout);
    expect(Object.keys(contentsOf(join(folder, ".toolgrade/lesson")))).toEqual(expect.arrayContaining(STRAYS));
    expect(printed).toMatch(
      /notes\/answers.md, .*solution.py, .*Kept back: faults\/, solutions\/ Warning: .*"handOut"/,
    );
  });

  test("may be one file of a folder, however its path is written", () => {
    const lesson = withStrays((listed) => [...listed, ".\\notes\\hints.md"]);
    writeFileSync(join(lesson, "notes/hints.md"), "");
    const { files, keptBack } = selectionOf(openLesson(lesson));
    expect(files).toContain("notes/hints.md");
    expect(keptBack).toContain("notes/answers.md");
  });

  test.for([
    ["solutions/python", "never handed out"],
    [".", "not a file or folder inside"],
    ["../other", "not a file or folder inside"],
    ["*.md", "not a pattern"],
  ])("can't be %s", ([entry = "", reason]) => {
    expect(() => selectionOf(openLesson(withStrays((listed) => [...listed, entry])))).toThrow(reason);
  });

  test.for([
    ["tools.json", 'add "tools.json"'],
    ["checks", 'what "handOut" in lesson.json leaves out'],
  ])("without %s, which the checks need, is refused before anything is written", async ([left, reason = ""]) => {
    const [lesson, folder] = [withStrays((listed) => listed.filter((each) => each !== left)), folderWith()];
    const { exitCode, stderr } = await toolgrade(["init", folder, "--lesson", lesson]);
    expect([exitCode, readdirSync(folder), unwrapped(stderr)]).toEqual([2, [], expect.stringContaining(reason)]);
  });
});

test("the points table is the course's, also in a text that was there and has been added to", async () => {
  const course = (weights: object) => JSON.stringify({ lesson: "time-tool", lang: "zh-CN", weights });
  const folder = await initialised([], folderWith({ "toolgrade.json": course({ "success-utc": 41 }) }));
  const read = (path = "ASSIGNMENT.md") => readFileSync(join(folder, path), "utf8");
  expect(read()).toMatch(/^\| 41 .*`success-utc`/m);
  writeFileSync(join(folder, "ASSIGNMENT.md"), `Due on Friday.\n${read()}`);
  writeFileSync(join(folder, "toolgrade.json"), course({ "success-utc": "off" }));
  await initialised([], folder);
  expect(read()).toMatch(/^Due on Friday.[\s\S]*^\| 不计分 .*`success-utc`/m);
  expect(read(".toolgrade/grader/lessons/time-tool/ASSIGNMENT.md")).toMatch(/^\| not graded .*`success-utc`/m);
});

describe("the template", () => {
  test("grades inside the checkout: 0, and what to do first", async () => {
    const { exitCode, stdout } = await studentIn(packagePath("student-template"))(["grade"]);
    expect(exitCode).toBe(1);
    expect(stdout).toMatch(/Start with the two successes[\s\S]*npm run try 1[\s\S]*Score 0\/100/);
  });

  test("as a copy, says that it has no grader; given one, it grades either language and installs nothing", async () => {
    const folder = folderWith();
    cpSync(packagePath("student-template"), folder, { recursive: true });
    const npm = studentIn(folder);
    expect(await npm(["grade"])).toMatchObject({ exitCode: 2, stderr: expect.stringContaining("has no grader") });
    await initialised([], folder);
    const starter = readFileSync(join(folder, "time_tool_lesson.ts"));
    writeFileSync(join(folder, "time_tool_lesson.ts"), RIGHT_TYPESCRIPT);
    expect(await npm(["grade"])).toMatchObject({ exitCode: 0, stderr: "" });
    expect(existsSync(join(folder, "node_modules"))).toBe(false);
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
