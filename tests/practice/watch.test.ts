import { mkdirSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { expect, onTestFinished, test, vi } from "vitest";
import { pythonFault } from "../handout/repository.ts";
import { CLI, edited, type Files, folderWith, RIGHT_PYTHON } from "../support/grading.ts";

const ENTRY = "time_tool_lesson.py";
const PATIENTLY = { timeout: 90_000, interval: 20 };

function watching(files: Files, flags: readonly string[] = []) {
  const [cwd, temporary] = [folderWith(files), folderWith()];
  const env = { LC_ALL: "C.UTF-8", FORCE_COLOR: undefined, TMPDIR: temporary };
  const child = execa(process.execPath, [CLI, "grade", "--watch", ...flags], { cwd, env, all: true, reject: false });
  onTestFinished(async () => {
    child.kill();
    await child;
  });
  let unread = "";
  child.all.setEncoding("utf8").on("data", (chunk: string) => {
    unread += chunk;
  });
  /** All that was printed since the last call, once it holds this. */
  const until = async (expected: string): Promise<string> => {
    await vi.waitFor(() => expect(unread).toContain(expected), PATIENTLY);
    const read = unread;
    unread = "";
    return read;
  };
  return { child, temporary, until, at: (path: string) => join(cwd, path) };
}

test("each way of saving is seen, with what it fixed or broke", async () => {
  const { until, at } = watching({ [ENTRY]: pythonFault("py-assumes-an-object") });
  expect(await until("Score 90/100")).toContain('Problem 1: the check "Malformed requests are rejected" failed');

  writeFileSync(at("saving.tmp"), RIGHT_PYTHON);
  renameSync(at("saving.tmp"), at(ENTRY));
  expect(await until("Score 100/100 (was 90)")).toMatch(/Fixed +Malformed requests are rejected/);

  renameSync(at(ENTRY), at(`${ENTRY}~`));
  writeFileSync(at(ENTRY), pythonFault("py-twelve-hour-clock"));
  expect(await until("Score 95/100")).toMatch(/Broken +Every valid request succeeds/);

  rmSync(at(ENTRY));
  await until("Your program was not found");
  mkdirSync(at("new/deeper"), { recursive: true });
  writeFileSync(at(`new/deeper/${ENTRY}`), RIGHT_PYTHON);
  await until("Score 100/100 (was 0)");
  writeFileSync(at(`new/deeper/${ENTRY}`), pythonFault("py-assumes-an-object"));
  await until("Score 90/100 (was 100)");
});

test("a grader error does not end the watch", async () => {
  const { until, at } = watching({ [ENTRY]: RIGHT_PYTHON, "toolgrade.json": "{}" });
  await until("Score 100/100");
  writeFileSync(at("toolgrade.json"), "{");
  await until("can't be read as JSON");
  writeFileSync(at("toolgrade.json"), '{"python":"no-such-python"}');
  await until("Python was not found");
  writeFileSync(at("toolgrade.json"), '{"lang":"zh-CN"}');
  await until("总分 100/100");
});

test("its own report file does not make it print again", async () => {
  const { until, at } = watching({ [ENTRY]: RIGHT_PYTHON }, ["--report", "json=report.json"]);
  await until("Ctrl-C");
  await new Promise((resolve) => setTimeout(resolve, 1500));
  writeFileSync(at(ENTRY), pythonFault("py-assumes-an-object"));
  expect((await until("Score 90/100")).match(/Score/g)).toHaveLength(1);
  expect(JSON.parse(readFileSync(at("report.json"), "utf8")).score).toBe(90);
});

/** A watch whose first run sleeps far longer than the test may take, and the id of that process. */
async function hanging() {
  const pidFile = join(folderWith(), "pid");
  const hang = `import os, time\ndef dispatch(raw):\n    with open(${JSON.stringify(pidFile)}, "w") as f: f.write(str(os.getpid()))\n    time.sleep(200)\ndef unused(`;
  const watch = watching({ [ENTRY]: edited(RIGHT_PYTHON, "def dispatch(", hang) }, ["--time-scale", "100"]);
  await vi.waitFor(() => expect(readFileSync(pidFile, "utf8")).not.toBe(""), PATIENTLY);
  const pid = Number(readFileSync(pidFile, "utf8"));
  return { ...watch, isGone: () => vi.waitFor(() => expect(() => process.kill(pid, 0)).toThrow(), PATIENTLY) };
}

test("a save ends the run under way, whose verdict is never shown", async () => {
  const { until, at, isGone } = await hanging();
  writeFileSync(at(ENTRY), RIGHT_PYTHON);
  expect(await until("Score 100/100")).not.toMatch(/Problem|toolgrade:/);
  await isGone();
});

test.skipIf(process.platform === "win32")("Ctrl-C leaves no process, no file and no noise", async () => {
  const { child, temporary, isGone } = await hanging();
  child.kill("SIGINT");
  expect(await child).toMatchObject({ signal: "SIGINT", all: "" });
  expect(readdirSync(temporary)).toEqual([]);
  await isGone();
});
