import { chmodSync, copyFileSync, cpSync, existsSync, mkdirSync, symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { execa } from "execa";
import { describe, expect, onTestFinished, test } from "vitest";
import { packagePath } from "../../graders/base/package.ts";
import { openToAll } from "../../graders/runtime/sandbox/job-user.ts";
import { BOTH, backgroundSleep, countProcessesWith, rightBut, uniqueSeconds } from "../runtime/sandbox/contained.ts";
import { CLI, folderWith, RIGHT_PYTHON, toolgrade } from "../support/grading.ts";
import { hasSandbox } from "../support/sandbox.ts";

const NOBODY = 65_534;

/** A PATH on which `bwrap` is this script. */
function pathWithBwrap(script: string): string {
  const folder = folderWith({ bwrap: `#!/bin/sh\n${script}\n` });
  chmodSync(join(folder, "bwrap"), 0o755);
  return `${folder}:${process.env.PATH}`;
}

test("without bubblewrap, grade --sandbox says what to do and runs nothing", async () => {
  const trace = join(folderWith(), "ran");
  const work = folderWith(rightBut("javascript", `fs.writeFileSync(${JSON.stringify(trace)}, "");`));
  const result = await toolgrade(["grade", "--sandbox", work], { env: { PATH: folderWith() } });
  expect(result).toEqual({ exitCode: 2, stdout: "", stderr: expect.stringMatching(/^toolgrade: .*install.*$/) });
  expect(existsSync(trace)).toBe(false);
});

describe.skipIf(!hasSandbox)("grade --sandbox", () => {
  test.each([
    ["at once", "", "The sandbox could not start (bwrap: no room)"],
    [
      "after the first time",
      `case "$*" in *"printf contained") printf contained; exit;; esac`,
      "no fault of the submission",
    ],
  ])("gives no score where the sandbox fails %s", async (_, before, words) => {
    const env = { PATH: pathWithBwrap(`${before}\necho "bwrap: no room" >&2; exit 1`) };
    const result = await toolgrade(["grade", "--sandbox", folderWith({ "time_tool_lesson.py": RIGHT_PYTHON })], {
      env,
    });
    expect(result).toEqual({ exitCode: 2, stdout: "", stderr: expect.stringContaining(words) });
  });

  test.each(BOTH)("leaves no %s process when the grader is killed", async (language) => {
    const seconds = uniqueSeconds();
    const wait = { python: "\ntime.sleep(40)", javascript: `child_process.spawnSync("sleep", ["${seconds}"]);` };
    const work = folderWith(rightBut(language, backgroundSleep(seconds)[language] + wait[language]));
    const args = [CLI, "grade", "--sandbox", "--time-scale", "20", work];
    const grader = execa(process.execPath, args, { reject: false, env: { TMPDIR: folderWith() } });
    onTestFinished(() => void grader.kill());
    await expect.poll(() => countProcessesWith(seconds), { timeout: 30_000 }).toBeGreaterThan(0);
    grader.kill("SIGKILL");
    await expect.poll(() => countProcessesWith(seconds), { timeout: 10_000 }).toBe(0);
  });

  test("works for an ordinary user whose Node and toolgrade lie in the home folder", async () => {
    const secretIsHidden = `if (fs.existsSync(process.execPath.replace(".nvm/bin/node", "secret"))) throw new Error();`;
    const home = folderWith({ secret: "", ...rightBut("javascript", secretIsHidden) });
    for (const part of ["package.json", "dist", "lessons/time-tool", "lessons/index.json"]) {
      cpSync(packagePath(part), join(home, ".toolgrade", part), { recursive: true });
    }
    const node = join(home, ".nvm/bin/node");
    mkdirSync(dirname(node), { recursive: true });
    copyFileSync(process.execPath, node);
    openToAll(home);
    // Conda's Node looks for its libraries here.
    symlinkSync(join(process.execPath, "../../lib"), join(home, ".nvm/lib"));
    const user = process.geteuid?.() === 0 ? { uid: NOBODY, gid: NOBODY } : {};
    const exitCodeWith = async (...flags: string[]) => {
      const options = { ...user, cwd: home, reject: false, env: { HOME: home } };
      return (await execa(node, [".toolgrade/dist/cli.cjs", "grade", ...flags], options)).exitCode;
    };
    expect([await exitCodeWith("--sandbox"), await exitCodeWith()]).toEqual([0, 1]);
  });
});
