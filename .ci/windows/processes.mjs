// Programs that must be ended by force. Wine's taskkill can't end a tree, like that of a locked-down PC.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { ENTRY, failed, folderWith, LANGUAGES, newFolder, solution, toolgrade, until } from "./support.mjs";

/** Each is one line, which runs on the request `[]`. `file` is where it writes its child's id. */
const DEEDS = {
  python: {
    hang: "while True: pass",
    flood: 'while True: print("x" * 10000)',
    /** @param {string} file */
    child: (file) => {
      const sleeper = '[sys.executable, "-c", "import time; time.sleep(600)"]';
      const note = `print(subprocess.Popen(${sleeper}).pid, file=open(${file}, "a"), flush=True)`;
      return `import os, subprocess, sys; ${note}; os._exit(0)`;
    },
  },
  typescript: {
    hang: "while (true) {}",
    flood: 'while (true) console.log("x".repeat(10000));',
    /** @param {string} file */
    child: (file) => {
      const sleeper = 'require("child_process").spawn(process.execPath, ["-e", "setTimeout(() => {}, 6e5)"])';
      return `require("fs").appendFileSync(${file}, ${sleeper}.pid + "\\n"); while (true) {}`;
    },
  },
};

/** @type {(language: "python" | "typescript", deed: string, mistake: string) => Promise<void>} */
async function costsOneCheck(language, deed, mistake) {
  const source =
    language === "python"
      ? solution(language).replace("    try:", () => `    if raw == "[]":\n        ${deed}\n    try:`)
      : solution(language).replace("  let request", () => `  if (raw === "[]") { ${deed} }\n  let request`);
  const run = await toolgrade(["grade", folderWith({ [ENTRY[language]]: source }), "--format", "json"], 1);
  /** @type {import("./support.mjs").Report} */
  const report = JSON.parse(run.stdout);
  assert.deepEqual(failed(report), ["malformed-requests"]);
  assert.equal(report.checks.find(({ status }) => status === "fail")?.mistake, mistake);
  assert.deepEqual(readdirSync(run.temporary), []);
}

/** @param {number} pid */
function isAlive(pid) {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}

export function processes() {
  for (const language of LANGUAGES) {
    const { hang, flood, child } = DEEDS[language];
    test(`a hang in ${language}`, () => costsOneCheck(language, hang, "hangs"));
    test(`a flood in ${language}`, () => costsOneCheck(language, flood, "hangs"));
    test(`a child left behind in ${language}`, async () => {
      const file = join(newFolder(), "children");
      await costsOneCheck(language, child(JSON.stringify(file)), language === "python" ? "exits" : "hangs");
      const pids = readFileSync(file, "utf8").trim().split("\n").map(Number);
      assert.ok(pids.every((pid) => pid > 0));
      // Windows soon gives an id to another process, so each need be seen free only once.
      for (const pid of pids)
        await until(
          () => !isAlive(pid),
          () => `${pid} still runs`,
          60_000,
        );
    });
  }
}
