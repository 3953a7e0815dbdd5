import { readdirSync, readFileSync } from "node:fs";
import type { Json } from "../../../graders/base/json.ts";
import { HostedRunner, type RunSettings } from "../../../graders/runtime/hosted/hosted-runner.ts";
import { findEntries } from "../../../graders/runtime/submission/entry.ts";
import { openSubmission } from "../../../graders/runtime/submission/submission.ts";
import { edited, type Files, folderWith, RIGHT_PYTHON, RIGHT_TYPESCRIPT } from "../../support/grading.ts";

export const BOTH = ["python", "javascript"] as const;
export type LanguageId = (typeof BOTH)[number];
/** The same statements in each language. They may use the modules that `IMPORTS` names. */
export type Code = Readonly<Record<LanguageId, string>>;

const IMPORTS: Code = {
  python: "import os, socket, subprocess, sys, time\n",
  javascript: ["fs", "net", "os", "child_process"].map((name) => `import ${name} from "node:${name}";\n`).join(""),
};

const indented = (code: string): string => code.replace(/^/gm, "        ");

/** A right submission that also does this when it is sent one particular malformed request. */
export function rightBut(language: LanguageId, code: string): Files {
  const start = language === "python" ? "(raw: str) -> dict[str, object]:\n" : "(raw: string): Result {\n";
  const act = language === "python" ? `    if raw == "[]":\n${indented(code)}\n` : `if (raw === "[]") {${code}}\n`;
  const source =
    IMPORTS[language] + edited(language === "python" ? RIGHT_PYTHON : RIGHT_TYPESCRIPT, start, start + act);
  return { [`time_tool_lesson.${language === "python" ? "py" : "ts"}`]: source };
}

/** Runs statements as a student's function. The answer is what they return, or `threw: …`. */
export async function attempt(language: LanguageId, code: string, settings: RunSettings = {}): Promise<Json> {
  const files: Files =
    language === "python"
      ? { "work.py": `${IMPORTS.python}def run():\n${indented(code)}\n` }
      : { "work.mjs": `${IMPORTS.javascript}export async function run() {${code}}\n` };
  const submission = openSubmission(folderWith(files));
  const [entry] = findEntries(submission, { stem: "work", defines: "run", starters: [] }).entries;
  if (!entry) throw new Error("there is no entry");
  const limits = { loadSeconds: 30, callSeconds: 30 };
  const runner = new HostedRunner(submission, entry, { names: [{ name: "run", kind: "function" }], limits }, settings);
  try {
    const { outcome } = await (await runner.load({})).call("run");
    if (outcome.kind === "returned") return outcome.value;
    if (outcome.kind === "threw") return `threw: ${outcome.error.name}: ${outcome.error.message}`;
    throw new Error(JSON.stringify(outcome));
  } finally {
    await runner.close();
  }
}

/** A length of sleep that tells one test's processes from all others, and that ends them if nothing else does. */
export function uniqueSeconds(): string {
  return (40 + Math.random()).toFixed(12);
}

export function countProcessesWith(argument: string): number {
  const hasIt = (pid: string): boolean => {
    try {
      return readFileSync(`/proc/${pid}/cmdline`, "utf8").split("\0").includes(argument);
    } catch {
      return false;
    }
  };
  return readdirSync("/proc").filter(Number).filter(hasIt).length;
}

/** Starts a process in a session of its own, and doesn't wait for it. */
export function backgroundSleep(seconds: string): Code {
  return {
    python: `subprocess.Popen(["sleep", "${seconds}"], start_new_session=True)`,
    javascript: `child_process.spawn("sleep", ["${seconds}"], { detached: true }).on("error", () => {}).unref();`,
  };
}
