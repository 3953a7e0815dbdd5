import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, readFileSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { fileURLToPath } from "node:url";

/** @typedef {import("../../graders/schemas/report.generated.ts").Report} Report */

export const root = fileURLToPath(new URL("../..", import.meta.url));
export const CLI = join(root, "dist", "cli.cjs");
export const LANGUAGES = /** @type {const} */ (["python", "typescript"]);
export const ENTRY = { python: "time_tool_lesson.py", typescript: "time_tool_lesson.ts" };
export const PATIENCE_MS = 300_000;

/** Stands for a student's home folder, so every path has Chinese and a space in it, the temporary ones too. */
export const home = mkdtempSync(join(tmpdir(), "张 三 "));
export const unspaced = mkdtempSync(join(tmpdir(), "张三"));
export const newFolder = () => mkdtempSync(join(home, "课程 作业 (1) "));

/** @param {"python" | "typescript"} language */
export const solution = (language) =>
  readFileSync(join(root, "lessons/time-tool/solutions", language, ENTRY[language]), "utf8");

/** @param {Record<string, string | Uint8Array>} files */
export function folderWith(files) {
  const folder = newFolder();
  for (const [file, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, file)), { recursive: true });
    writeFileSync(join(folder, file), content);
  }
  return folder;
}

/**
 * `temporary` is the process's own temporary folder.
 * @param {string} program
 * @param {string[]} args
 * @param {string} cwd
 */
export function begin(program, args, cwd = home) {
  // Wine's cmd can't run the FOR /F in npm.cmd where the temporary folder's path has a space.
  const temporary = args.length === 0 ? mkdtempSync(join(unspaced, "临时")) : newFolder();
  const own = { TEMP: temporary, TMP: temporary, LOCALAPPDATA: home, npm_config_offline: "true" };
  const child = spawn(program, args, {
    cwd,
    // Windows names no language in the environment.
    env: { ...process.env, LANG: undefined, LC_ALL: undefined, ...own },
    stdio: ["ignore", "pipe", "pipe"],
    shell: args.length === 0,
    timeout: PATIENCE_MS,
  });
  const run = { child, temporary, stdout: "", all: "" };
  child.stdout.setEncoding("utf8").on("data", (text) => {
    run.stdout += text;
  });
  for (const stream of [child.stdout, child.stderr.setEncoding("utf8")]) {
    stream.on("data", (text) => {
      run.all += text;
    });
  }
  return run;
}

/**
 * @param {ReturnType<typeof begin>} run
 * @param {number} exitCode
 */
async function ended(run, exitCode) {
  const [actual] = await once(run.child, "close");
  assert.equal(actual, exitCode, `exit code ${actual}:\n${run.all}`);
  return run;
}

/** @type {(args: string[], exitCode?: number, cwd?: string) => ReturnType<typeof ended>} */
export const toolgrade = (args, exitCode = 0, cwd = home) =>
  ended(begin(process.execPath, [CLI, ...args], cwd), exitCode);

/** @type {(cwd: string, line: string, exitCode?: number) => Promise<string>} */
export const typed = async (cwd, line, exitCode = 0) => (await ended(begin(line, [], cwd), exitCode)).stdout;

/** @type {(report: Report) => string[]} */
export const failed = ({ checks }) => checks.filter(({ status }) => status === "fail").map(({ id }) => id);

/**
 * @param {() => unknown} holds
 * @param {() => string} otherwise
 */
export async function until(holds, otherwise, milliseconds = PATIENCE_MS) {
  const deadline = Date.now() + milliseconds;
  while (!holds()) {
    assert.ok(Date.now() < deadline, otherwise());
    await setTimeout(100);
  }
}
