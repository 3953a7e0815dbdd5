// Grades each solution and known fault, and each program under the folders given, as a process and in a browser.
// Every check must get the same status in both, or be said to need a computer.
import { execFileSync } from "node:child_process";
import { mkdtempSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, relative } from "node:path";
import pLimit from "p-limit";
import { root } from "../scripts/checkout.mjs";

/** @type {typeof import("../graders/library/index.ts")} */
const { grade } = await import(new URL("../dist/library.js", import.meta.url).href);
const scratch = mkdtempSync(join(tmpdir(), "toolgrade-parity-"));
const settings = { python: process.env.TOOLGRADE_TEST_SDK_PYTHON, nodeModules: join(root, "node_modules") };

/** @param {string} folder */
const within = (folder) =>
  readdirSync(folder, { withFileTypes: true }).flatMap((each) => (each.isDirectory() ? join(folder, each.name) : []));

/** @param {string} lesson */
function programsOf(lesson) {
  const faults = join(scratch, lesson);
  execFileSync(process.execPath, [join(root, "dist/cli.cjs"), "verify", lesson, "--faults-to", faults]);
  const given = lesson === "time-tool" ? process.argv.slice(2) : [];
  const sample = within(faults).filter((_, index) => index % Number(process.env.EVERY_NTH_FAULT ?? 1) === 0);
  return [...[join(root, "lessons", lesson, "solutions"), ...given].flatMap(within), ...sample];
}

/** @type {(lesson: string, path: string) => Promise<"alike" | "need a computer" | "differ">} */
async function compare(lesson, path) {
  const inBrowser = await grade(path, { lesson, runtime: "browser" });
  const judged = inBrowser.checks.filter(({ mistake }) => mistake !== "needs-computer");
  const { checks = [] } = judged.length > 0 ? await grade(path, { lesson, ...settings }) : {};
  const differing = judged.filter(({ id, status }) => checks.find((each) => each.id === id)?.status !== status);
  for (const { id, status, message } of differing.slice(0, 1))
    console.log(`${path}: ${id} is ${status} in the browser. ${message}`);
  return differing.length > 0 ? "differ" : judged.length < inBrowser.checks.length ? "need a computer" : "alike";
}

try {
  for (const folder of within(join(root, "lessons"))) {
    const lesson = relative(join(root, "lessons"), folder);
    if (!lesson.includes(process.env.LESSON ?? "")) continue;
    const outcomes = await pLimit(Number(process.env.JOBS ?? 1)).map(programsOf(lesson), (path) =>
      compare(lesson, path),
    );
    const counts = [...new Set(outcomes)]
      .sort()
      .map((kind) => `${outcomes.filter((each) => each === kind).length} ${kind}`);
    console.log(`${lesson}: ${counts.join(", ")}`);
    if (outcomes.includes("differ")) process.exitCode = 1;
  }
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
