import { randomBytes } from "node:crypto";
import { cpSync, existsSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { packagePath } from "../../graders/base/package.ts";
import { openLesson } from "../../graders/lesson/lesson.ts";
import { BUNDLE_FILE, unpackBundle } from "../../graders/platforms/bundle.ts";
import { OWN_FILES, SLIPS_ON_SECRET } from "../course/material.ts";
import { folderWith, RIGHT_TYPESCRIPT, toolgrade } from "../support/grading.ts";
import { canRunJobs, filesOf, layOut } from "./site.ts";

const exportIn = (cwd: string, ...args: string[]) => toolgrade(["export", ...args], { cwd });
const namesIn = (exported: string) => Object.keys(unpackBundle(filesOf(exported)[BUNDLE_FILE] as Uint8Array));

test.skipIf(!canRunJobs)("a course's own lesson, weights, language and packages go along", async () => {
  const [first, ...rest] = openLesson("time-tool").checks.map(({ id }) => id);
  const weights = { [first as string]: 7, ...Object.fromEntries(rest.map((id) => [id, "off"])) };
  const course = folderWith({
    "toolgrade.json": JSON.stringify({ lesson: "mine", lang: "zh-CN", python: ".venv/bin/python", weights }),
    "node_modules/helper/index.js": "",
    "node_modules/.package-lock.json": "{}",
    "node_modules/toolgrade/dist/cli.cjs": "",
    "mine/starters/python/requirements.txt": "openai\n",
  });
  cpSync(packagePath("lessons/time-tool"), join(course, "mine"), { recursive: true });
  const made = await exportIn(course, "gradescope", "--node-modules", "node_modules", "--seed", "42");
  expect(made.stdout, made.stderr).toContain("已导出 autograder.zip");
  const zip = join(course, "autograder.zip");
  expect(Object.keys(filesOf(zip))).toEqual(expect.arrayContaining(["setup.sh", "run_autograder", "requirements.txt"]));
  expect(namesIn(zip).filter((name) => /^node_modules|solutions|faults/.test(name))).toEqual([
    "node_modules/helper/index.js",
  ]);

  const { result, log } = await layOut("gradescope", zip).run({
    "time_tool_lesson.ts": `import "helper";\n${RIGHT_TYPESCRIPT}`,
  });
  expect(result, log).toMatchObject({ score: 7, tests: [{ max_score: 7, extra_data: { id: first } }] });
  expect(result.output).toMatch(/总分 7\/7[\s\S]* 42/);
});

test.skipIf(!canRunJobs)("a course's hidden checks go to Gradescope, and never to Classroom 50", async () => {
  const assignment = {
    lesson: "time-tool",
    checks: "more.ts",
    hiddenChecks: "secret.json",
    weights: { "lost-city": 8 },
  };
  const config = JSON.stringify({ assignments: [{ lesson: "toolset" }, assignment] });
  const course = folderWith({ ...OWN_FILES, "toolgrade.json": config });
  expect((await exportIn(course, "gradescope")).stderr).toContain("--lesson: toolset, time-tool");
  const work = { "time-tool/time_tool_lesson.py": SLIPS_ON_SECRET };

  await exportIn(course, "gradescope", "--lesson", "time-tool");
  const { result, log } = await layOut("gradescope", join(course, "autograder.zip")).run(work);
  expect(result.score, log).toBe(106);
  expect(result.tests.at(-1)).toMatchObject({ score: 0, max_score: 8, visibility: "after_published" });
  expect(log).not.toMatch(/Zerzura|lost-city/);

  expect((await exportIn(course, "classroom50", "--lesson", "time-tool")).stdout).toMatch(/their\s+8\s+points/);
  const contents = unpackBundle(filesOf(join(course, "autograder"))[BUNDLE_FILE] as Uint8Array);
  expect(
    Object.keys(contents).filter((name) =>
      /Zerzura|lost-city/.test(Buffer.from(contents[name] ?? []).toString("latin1")),
    ),
  ).toEqual([]);
  const open = await layOut("classroom50", join(course, "autograder")).run(work);
  expect(open.result, open.log).toMatchObject({ score: 106, "max-score": 106 });
});

test("with the same seed, an export replaces an earlier one with the same bytes", async () => {
  const course = folderWith();
  const bytes = async () => {
    expect((await exportIn(course, "gradescope", "--seed", "5")).exitCode).toBe(0);
    return readFileSync(join(course, "autograder.zip"));
  };
  expect((await bytes()).equals(await bytes())).toBe(true);
});

test.each([
  ["gradescope", "autograder.zip"],
  ["classroom50", "autograder/autograder.py"],
])("%s: the instructor's own %s is never replaced", async (platform, file) => {
  const course = folderWith({ [file]: "mine" });
  const { exitCode, stderr } = await exportIn(course, platform);
  expect([exitCode, readFileSync(join(course, file), "utf8")]).toEqual([2, "mine"]);
  expect(stderr).toContain("is not from an export");
});

test("a lesson that leans on its solutions is refused now, and not on the platform", async () => {
  const course = folderWith();
  cpSync(packagePath("lessons/time-tool"), join(course, "mine"), { recursive: true });
  writeFileSync(join(course, "mine/checks.ts"), '\nimport "./solutions/equivalents.json";\n', { flag: "a" });
  const { exitCode, stderr } = await exportIn(course, "prairielearn", "--lesson", "mine");
  expect([exitCode, readdirSync(course)]).toEqual([2, ["mine"]]);
  expect(stderr).toContain("only its own folder");
});

test("packages that would not work on the platform are refused", async () => {
  const course = folderWith({ "native/addon/build/addon.node": "", "linked/plain/index.js": "" });
  symlinkSync(join(course, "native"), join(course, "linked/other"), "junction");
  expect((await exportIn(course, "gradescope", "--node-modules", "native")).stderr).toContain("for one system only");
  expect((await exportIn(course, "gradescope", "--node-modules", "linked")).stderr).toContain("is a link");
  expect(existsSync(join(course, "autograder.zip"))).toBe(false);
});

test("an export that Classroom 50 would not fetch is refused", async () => {
  const course = folderWith({ "packages/big/data": randomBytes(11 * 2 ** 20) });
  const { exitCode, stderr } = await exportIn(course, "classroom50", "--node-modules", "packages");
  expect([exitCode, readdirSync(course)]).toEqual([2, ["packages"]]);
  expect(stderr).toContain("the platform takes 10.0 MiB");
});

test("an export is made without npm", async () => {
  const { exitCode, stderr } = await toolgrade(["export", "gradescope"], {
    cwd: folderWith(),
    env: { PATH: "", npm_execpath: "" },
  });
  expect([exitCode, stderr]).toEqual([0, ""]);
});
