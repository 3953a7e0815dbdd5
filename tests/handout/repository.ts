import { readdirSync, readFileSync } from "node:fs";
import { join, relative } from "node:path";
import { execa, type Options } from "execa";
import { expect } from "vitest";
import { faultAt } from "../support/faults.ts";
import { folderWith, toolgrade } from "../support/grading.ts";

export { faultAt };
export const pythonFault = (name: string): string => readFileSync(join(faultAt(name), "time_tool_lesson.py"), "utf8");

/** Every file under a folder, by relative path. */
export function contentsOf(folder: string): Record<string, string> {
  const files = readdirSync(folder, { recursive: true, withFileTypes: true }).filter((each) => each.isFile());
  const paths = files.map(({ parentPath, name }) => join(parentPath, name));
  return Object.fromEntries(
    paths.map((path) => [relative(folder, path).replaceAll("\\", "/"), readFileSync(path, "utf8")]),
  );
}

export async function initialised(flags: readonly string[] = [], folder = folderWith()): Promise<string> {
  expect(await toolgrade(["init", folder, ...flags])).toMatchObject({ exitCode: 0, stderr: "" });
  return folder;
}

/** Runs a folder's npm scripts as a student with a cache folder of their own. */
export function studentIn(cwd: string, cache = folderWith()) {
  const env = { LC_ALL: "C.UTF-8", FORCE_COLOR: undefined, XDG_CACHE_HOME: cache, npm_config_prefer_offline: "true" };
  return async (args: readonly string[], options: Options = {}) => {
    const result = await execa("npm", ["run", "--silent", ...args], {
      cwd,
      reject: false,
      ...options,
      env: { ...env, ...options.env },
    });
    return { exitCode: result.exitCode, stdout: String(result.stdout), stderr: String(result.stderr) };
  };
}

export async function commitAll(cwd: string): Promise<void> {
  const identity = ["-c", "user.name=test", "-c", "user.email=test@example.invalid", "-c", "commit.gpgsign=false"];
  for (const args of [["init"], ["add", "--all"], [...identity, "commit", "-m", "start"]])
    await execa("git", args, { cwd });
}

export const hasGit = (await execa("git", ["--version"], { reject: false })).exitCode === 0;
