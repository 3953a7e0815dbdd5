// A course's repository, from the instructor's `init` to the student's commands.
import { cpSync, existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { expect, onTestFinished, test, vi } from "vitest";
import { packagePath } from "../../graders/base/package.ts";
import { commitAll, contentsOf, hasGit, studentIn } from "../handout/repository.ts";
import { folderWith, toolgrade } from "../support/grading.ts";
import { OWN_FILES, REFUSES_ALL, SLIPS_ON_SECRET } from "./material.ts";

const FIRST = {
  lesson: "time-tool",
  due: "2026-10-05 23:59",
  checks: "more.ts",
  hiddenChecks: "secret.json",
  hidden: ["no-code-execution"],
  weights: { "no-code-execution": 3, "lost-city": 8 },
  manual: [{ id: "explains", title: "Explains the code", points: 10 }],
};
const courseOf = (...assignments: object[]): string =>
  JSON.stringify({ timeZone: "Asia/Shanghai", lang: "en", assignments });
const read = (...parts: string[]): string => readFileSync(join(...parts), "utf8");

test.skipIf(!hasGit)("a student works through a course that grows", { timeout: 300_000 }, async () => {
  const cwd = folderWith({ ...OWN_FILES, "toolgrade.json": courseOf(FIRST, { lesson: "order-tools" }) });
  const repository = join(cwd, "repository");
  const entry = join(repository, "time-tool/time_tool_lesson.py");
  expect(await toolgrade(["init", "repository", "--lesson", "time-tool"], { cwd })).toMatchObject({
    exitCode: 0,
    stderr: "",
  });
  expect(existsSync(join(repository, "order-tools"))).toBe(false);
  writeFileSync(entry, SLIPS_ON_SECRET);
  expect(await toolgrade(["init", "repository"], { cwd })).toMatchObject({ exitCode: 0, stderr: "" });
  expect(read(entry)).toBe(SLIPS_ON_SECRET);

  const { "time-tool/time_tool_lesson.py": _, ...handedOut } = contentsOf(repository);
  expect(
    Object.entries(handedOut)
      .filter(([, content]) => /Zerzura|lost-city|secret\.json/.test(content))
      .map(([path]) => path),
  ).toEqual([]);
  expect(Object.keys(handedOut).filter((path) => /cli\.cjs$|workflows|devcontainer/.test(path))).toHaveLength(3);
  const assignment = read(repository, "time-tool/ASSIGNMENT.md");
  for (const row of [
    /\| 11 +\| Hidden checks/,
    /\| 10 +\| Explains the code/,
    /\| 4 +\| The check after-a-slip.*`success-/,
  ])
    expect(assignment).toMatch(row);
  expect(assignment).not.toContain("no-code-execution");

  const npm = studentIn(repository);
  const overview = await npm(["grade"]);
  expect(overview).toMatchObject({ exitCode: 1, stderr: "" });
  expect(overview.stdout).toMatch(
    /done: 1\/2\n +done .* time-tool .*\n +due 2026-10-05 23:59 \+08:00\n +not started +0\/100 +order-tools/,
  );
  expect(overview.stdout).toMatch(/npm run grade -- order-tools[\s\S]*Problem 1[\s\S]*npm run try 1/);
  expect((await npm(["try", "1"])).stdout).toContain("order_tools.py");
  const one = await npm(["grade", "--", "time-tool"]);
  expect([one.exitCode, one.stdout]).toEqual([0, expect.stringContaining("worth 11 more points")]);
  expect((await npm(["grade"], { cwd: join(repository, "time-tool") })).stdout).toBe(one.stdout);
  expect(await npm(["grade", "--", "time-tol"])).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining('The nearest is "time-tool"'),
  });
  expect((await npm(["explain", "no-code-execution"])).exitCode).toBe(2);
  expect(existsSync(join(repository, "node_modules"))).toBe(false);

  await commitAll(repository);
  const since = async (commit: string): Promise<string[]> => {
    const { stdout } = await npm([
      "grade",
      "--",
      "--since",
      commit,
      "--format",
      "json",
      "--report",
      `junit=${join(cwd, "grade.xml")}`,
    ]);
    return JSON.parse(stdout).assignments.map(({ lesson }: { lesson: string }) => lesson);
  };
  expect(await since("HEAD")).toEqual([]);
  writeFileSync(entry, `${SLIPS_ON_SECRET}\n`);
  expect(await since("HEAD")).toEqual(["time-tool"]);
  expect(await since("0".repeat(40))).toEqual(["time-tool", "order-tools"]);
  expect(read(cwd, "grade-order-tools.xml")).toContain("<failure");

  const marked = await toolgrade(["grade", "repository/time-tool", "--hidden", "--format", "json"], { cwd });
  expect(JSON.parse(marked.stdout).checks.at(-1)).toMatchObject({ id: "lost-city", status: "fail", maxPoints: 8 });

  const watch = execa(process.execPath, [".toolgrade/run.mjs", "grade", "--watch"], {
    cwd: repository,
    reject: false,
    env: { XDG_CACHE_HOME: cwd },
  });
  onTestFinished(() => void watch.kill());
  let shown = "";
  watch.stdout.on("data", (chunk) => {
    shown += chunk;
  });
  const page = async (): Promise<string> => {
    await vi.waitUntil(() => shown.includes("Ctrl-C"), { timeout: 100_000 });
    const all = shown;
    shown = "";
    return all;
  };
  expect(await page()).toContain("done: 1/2");
  cpSync(packagePath("lessons/order-tools/solutions/python"), join(repository, "order-tools"), { recursive: true });
  expect(await page()).toContain("done: 2/2");
  writeFileSync(entry, REFUSES_ALL);
  expect(await page()).toMatch(/done: 1\/2[\s\S]*\ntime-tool\n[\s\S]*Problem 1/);
});

test("the next starter is in the language of the last, and nothing is taken back", async () => {
  const cwd = folderWith({ "toolgrade.json": courseOf({ lesson: "time-tool" }) });
  await toolgrade(["init", "repository", "--starter", "typescript"], { cwd });
  rmSync(join(cwd, "repository/time-tool/tools.generated.ts"));
  writeFileSync(join(cwd, "toolgrade.json"), courseOf({ lesson: "tool-loop" }));
  expect((await toolgrade(["init", "repository"], { cwd })).exitCode).toBe(0);
  const there = (file: string): boolean => existsSync(join(cwd, "repository", file));
  expect(["tool-loop/tool_loop.ts", "tool-loop/tool_loop.py", "time-tool/tools.generated.ts"].map(there)).toEqual([
    true,
    false,
    false,
  ]);
  expect(JSON.parse(read(cwd, "repository/toolgrade.json")).assignments).toEqual([
    { lesson: "tool-loop" },
    { lesson: "time-tool" },
  ]);
  expect(JSON.parse(read(cwd, "repository/package.json")).dependencies).toHaveProperty("openai");
});

test.each([
  ["lies in the repository", ".", OWN_FILES["more.ts"]],
  [
    "is imported by visible checks",
    "repository",
    `import secret from "./secret.json"; globalThis.kept = secret;\n${OWN_FILES["more.ts"]}`,
  ],
])("nothing is written where the hidden file %s", async (_, folder, more) => {
  const files = { ...OWN_FILES, "more.ts": more, "toolgrade.json": courseOf(FIRST) };
  const cwd = folderWith(files);
  expect(await toolgrade(["init", folder], { cwd })).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining("/0/hiddenChecks"),
  });
  expect(contentsOf(cwd)).toEqual(files);
});
