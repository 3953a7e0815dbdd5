import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { expect, test, vi } from "vitest";
import {
  CLI,
  checkIn,
  edited,
  type Files,
  folderWith,
  grade,
  notPassed,
  RIGHT_PYTHON,
  RIGHT_TYPESCRIPT,
  toolgrade,
} from "../support/grading.ts";

const python = (onEmptyList: string): Files => ({
  "time_tool_lesson.py": `import os, subprocess, sys, time\n${edited(RIGHT_PYTHON, "    try:", `    if raw == "[]":\n        ${onEmptyList}\n    try:`)}`,
});
const typescript = (onEmptyList: string): Files => ({
  "time_tool_lesson.ts": edited(
    RIGHT_TYPESCRIPT,
    "  let request",
    `  if (raw === "[]") { ${onEmptyList} }\n  let request`,
  ),
});

test.for([
  ["a Python loop", python("while True: pass"), "hangs"],
  ["a Python sleep", python("time.sleep(60)"), "hangs"],
  ["a Python flood", python('while True: print("x" * 10000)'), "hangs"],
  ["sys.exit", python("sys.exit(0)"), "exits"],
  ["os._exit", python("os._exit(0)"), "exits"],
  ["a JavaScript loop", typescript("while (true) {}"), "hangs"],
  ["a JavaScript flood", typescript('while (true) console.log("x".repeat(10000));'), "hangs"],
  ["a promise that never settles", typescript("return new Promise(() => {});"), "hangs"],
  ["a long timer", typescript("return new Promise((done) => setTimeout(done, 60000, reject('late')));"), "hangs"],
  ["a caught process.exit", typescript("try { process.exit(0); } catch {}"), "exits"],
  ["a kill", typescript('process.kill(process.pid, "SIGKILL");'), "exits"],
] as const)("%s on one request costs only its own check", async ([, files, mistake]) => {
  const report = await grade(files);
  expect(notPassed(report)).toEqual(["malformed-requests"]);
  expect(checkIn(report, "malformed-requests")).toMatchObject({ mistake, counterexample: { request: "[]" } });
});

test("a hang on every invalid request is not paid for a thousand times, and passes nothing unseen", async () => {
  const report = await grade({
    "time_tool_lesson.py": edited(
      RIGHT_PYTHON,
      '    return {"ok": False',
      '    while True: pass\n    return {"ok": False',
    ),
  });
  // Most of these are the valid requests that go between the kinds.
  expect(checkIn(report, "malformed-requests").cases).toBeLessThan(200);
  expect(checkIn(report, "rejects-before-running").status).toBe("blocked");
  expect(checkIn(report, "no-code-execution").status).toBe("blocked");
  expect(checkIn(report, "success-utc").status).toBe("pass");
});

test("a hang before the names exist does not load", async () => {
  const report = await grade({ "time_tool_lesson.py": `x = 1\nwhile x: pass\n${RIGHT_PYTHON}` });
  expect(report.checks[0]).toMatchObject({ status: "blocked", mistake: "load-stalled", location: { line: 2 } });
});

test("the program sees none of the grader's environment", async () => {
  vi.stubEnv("COURSE_SECRET", "hidden");
  const report = await grade(python('assert "COURSE_SECRET" not in os.environ'));
  vi.unstubAllEnvs();
  expect(report.score).toBe(100);
});

test("what the program returns sends no escape code to the terminal", async () => {
  const { stdout } = await toolgrade(["grade", folderWith(python('raise ValueError("\\x1b[2J\\x9b\\u202e")'))]);
  expect(stdout).toContain("<U+001B>[2J<U+009B><U+202E>");
});

function isRunning(pid: number): boolean {
  try {
    process.kill(pid, 0);
    return !(existsSync(`/proc/${pid}`) && readFileSync(`/proc/${pid}/stat`, "utf8").includes(") Z "));
  } catch {
    return false;
  }
}

/** A program that starts a bounded child, notes both ids outside its folder, and then does `next`. */
function withChild(next: string, leavesGroup: boolean) {
  const [temporary, notes] = [folderWith(), join(folderWith(), "pids")];
  const child = `subprocess.Popen([sys.executable, "-c", "import time; time.sleep(90)"], start_new_session=${leavesGroup ? "True" : "False"})`;
  const work = folderWith(
    python(
      `open("litter", "w").close(); print(os.getpid(), ${child}.pid, file=open(${JSON.stringify(notes)}, "a"), flush=True); ${next}`,
    ),
  );
  const pids = () => readFileSync(notes, "utf8").trim().split(/\s+/).map(Number);
  return { work, temporary, pids, env: { TMPDIR: temporary, TEMP: temporary } };
}

test("no process and no file is left behind, and the submission is unchanged", async () => {
  const { work, temporary, pids, env } = withChild("pass", process.platform === "linux");
  expect((await toolgrade(["grade", work], { env })).exitCode).toBe(0);
  await vi.waitFor(() => expect(pids().filter(isRunning)).toEqual([]), 10_000);
  expect([readdirSync(temporary), readdirSync(work)]).toEqual([[], ["time_tool_lesson.py"]]);
});

test.skipIf(process.platform === "win32")("Ctrl-C leaves nothing either", async () => {
  const { work, temporary, pids, env } = withChild("time.sleep(90)", false);
  const grader = execa(process.execPath, [CLI, "grade", work, "--time-scale", "20"], { env, reject: false });
  await vi.waitFor(() => expect(pids()).toHaveLength(2), 60_000);
  grader.kill("SIGINT");
  expect((await grader).signal).toBe("SIGINT");
  await vi.waitFor(() => expect(pids().filter(isRunning)).toEqual([]), 10_000);
  expect(readdirSync(temporary)).toEqual([]);
});
