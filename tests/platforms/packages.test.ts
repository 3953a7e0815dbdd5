// Exports of a lesson whose starters import packages.
import { chmodSync, cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { execa } from "execa";
import { strToU8, zipSync } from "fflate";
import { expect, test } from "vitest";
import { packagePath } from "../../graders/base/package.ts";
import { runSeconds } from "../../graders/grade/bound.ts";
import { openLesson } from "../../graders/lesson/lesson.ts";
import { folderWith, RIGHT_PYTHON, RIGHT_TYPESCRIPT, toolgrade } from "../support/grading.ts";
import { canRunJobs, filesOf, layOut } from "./site.ts";

/** An npm that has no network and an empty cache. */
function offline(): Record<string, string> {
  const cache = folderWith();
  return { npm_config_offline: "true", npm_config_cache: cache, NPM_CONFIG_CACHE: cache };
}

/** The address of a folder for pip's `--find-links`, with one empty package. */
function wheelsWith(name: string): string {
  const info = `${name}-1.0.dist-info`;
  const files = {
    [`${name}.py`]: "",
    [`${info}/METADATA`]: `Metadata-Version: 2.1\nName: ${name}\nVersion: 1.0\n`,
    [`${info}/WHEEL`]: "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n",
    [`${info}/RECORD`]: "",
  };
  const wheel = zipSync(Object.fromEntries(Object.entries(files).map(([path, content]) => [path, strToU8(content)])));
  const folder = folderWith({ [`${name}-1.0-py3-none-any.whl`]: wheel });
  chmodSync(folder, 0o755);
  return pathToFileURL(folder).href;
}

test.skipIf(!canRunJobs)("Classroom 50 has both starters' packages, and without one there is no score", async () => {
  const helper = folderWith({ "package/package.json": '{"name":"helper","version":"1.0.0"}', "package/index.js": "" });
  await execa("tar", ["czf", "helper.tgz", "package"], { cwd: helper });
  const course = folderWith();
  const mine = (...parts: string[]): string => join(course, "mine", ...parts);
  cpSync(packagePath("lessons/time-tool"), mine(), { recursive: true });
  const manifest = JSON.parse(readFileSync(mine("lesson.json"), "utf8"));
  writeFileSync(mine("lesson.json"), JSON.stringify({ ...manifest, packages: ["helper"] }));
  writeFileSync(mine("starters/python/requirements.txt"), "helper\n");
  const dependencies = { helper: `file:${join(helper, "helper.tgz")}` };
  writeFileSync(mine("starters/typescript/package.json"), JSON.stringify({ type: "module", dependencies }));
  const made = await toolgrade(["export", "classroom50", "--lesson", "./mine"], { cwd: course, env: offline() });
  expect([made.exitCode, made.stdout.includes("lacks")], made.stderr).toEqual([0, false]);

  const run = (files: Record<string, string>, wheels = "") =>
    layOut("classroom50", join(course, "autograder")).run(files, {
      env: { PIP_NO_INDEX: "1", PIP_FIND_LINKS: wheels },
    });
  const python = { "time_tool_lesson.py": `import helper\n${RIGHT_PYTHON}` };
  const [installed, absent, typescript] = await Promise.all([
    run({ ...python, "pip.py": "raise SystemExit(1)" }, wheelsWith("helper")),
    run(python),
    run({ "time_tool_lesson.ts": `import "helper";\n${RIGHT_TYPESCRIPT}` }),
  ]);
  expect([installed.result.score, typescript.result.score], installed.log + typescript.log).toEqual([100, 100]);
  expect([absent.exitCode, absent.result.score]).toEqual([2, undefined]);
  expect(absent.result.error).toMatch(/has no score.*helper/s);
});

test("PrairieLearn is told of an image with the packages, and of a time limit that a run stays within", async () => {
  const cwd = folderWith();
  const exported = async (out: string, ...flags: string[]) => {
    const { stdout } = await toolgrade(["export", "prairielearn", "--out", out, ...flags], { cwd, env: offline() });
    const { externalGradingOptions } = JSON.parse(stdout.slice(stdout.indexOf("\n{")));
    return {
      said: stdout.replace(/\s+/g, " "),
      files: Object.keys(filesOf(join(cwd, out))),
      ...externalGradingOptions,
    };
  };
  const [loop, slow] = await Promise.all([exported("a", "--lesson", "tool-loop"), exported("b", "--time-scale", "5")]);
  expect(loop.files).toEqual(expect.arrayContaining(["Dockerfile", "requirements.txt"]));
  expect(loop.said).toContain(`--push -t ${loop.image} .`);
  expect(loop.said).toContain("It lacks openai");
  expect([loop.timeout, loop.said.includes("stops a job")]).toEqual([runSeconds(openLesson("tool-loop")) + 60, false]);
  expect([slow.image, slow.timeout, slow.files.includes("Dockerfile")]).toEqual(["node:22", 600, false]);
  expect(slow.said).toContain("can take 960 seconds, and the platform stops a job after 600");
});
