// `npm run bench [-- single lessons class large browser]`: prints the tables of docs/performance.md.
import { existsSync, mkdtempSync, readdirSync, rmSync } from "node:fs";
import { cpus, tmpdir } from "node:os";
import { join } from "node:path";
import { ensureBuilt, root } from "../checkout.mjs";

await ensureBuilt();
const { measureLessons, measureSingle } = await import("./single.mjs");
const { measureClass, measureLargeClass } = await import("./class.mjs");
const { measureBrowser, STUDENTS } = await import("./browser.mjs");

/** @typedef {import("./measure.mjs").Spread} Spread */

const ROUNDS = { single: 15, lessons: 5, class: 3, browser: 7 };
/** @type {(milliseconds: number) => string} */
const duration = (milliseconds) =>
  milliseconds < 5000 ? `${milliseconds.toFixed(0)} ms` : `${(milliseconds / 1000).toFixed(1)} s`;
/** @type {(first: Spread, second: Spread) => string} */
const ratio = (first, second) => (first.median / second.median).toFixed(1);

/** @param {[work: string, time: Spread, comparison?: string][]} rows */
function printTable(rows) {
  console.log("\n| Work | Median | Range | Compared |\n| --- | --- | --- | --- |");
  for (const [work, { median, low, high }, comparison = ""] of rows) {
    console.log(
      `| ${work} | ${duration(median)} | ${low === high ? "one run" : `${duration(low)} to ${duration(high)}`} | ${comparison} |`,
    );
  }
}

/** @type {Record<string, (scratch: string) => Promise<void>>} */
const PARTS = {
  async single(scratch) {
    const times = await measureSingle(scratch, ROUNDS.single);
    const { floor, python, typescript } = times;
    printTable([
      ["The floor: `node -e 0` plus `python3` on the submission", floor],
      ["pytest, five fixtures", times.fixtures],
      ["pytest with Hypothesis, 1,000 requests", times.hypothesis],
      ["vitest with fast-check, 1,000 requests", times.vitest],
      [
        "toolgrade, Python",
        python,
        `${ratio(times.hypothesis, python)}× as fast as Hypothesis; ${ratio(python, floor)}× the floor`,
      ],
      ["toolgrade, TypeScript", typescript, `${ratio(times.vitest, typescript)}× as fast as vitest`],
      ["toolgrade, wrong Python (one request shrunk)", times.wrong, `${ratio(times.wrong, python)}× a right one`],
      [
        "toolgrade, wrong TypeScript (a sequence shrunk)",
        times.wrongSequence,
        `${ratio(times.wrongSequence, typescript)}× a right one`,
      ],
      ["`--watch`, save to verdict, Python", times.watch, `${ratio(times.watch, floor)}× the floor`],
      ["`npm run grade`, Python", times.npm],
    ]);
  },
  async lessons() {
    const ids = readdirSync(join(root, "lessons")).filter((id) => existsSync(join(root, "lessons", id, "lesson.json")));
    for (const language of ["python", "typescript"]) {
      const times = await measureLessons(ids, language, ROUNDS.lessons);
      const base = /** @type {Spread} */ (times["time-tool"]);
      printTable(
        Object.entries(times).map(([id, time]) => [`\`${id}\`, ${language}`, time, `${ratio(time, base)}× time-tool`]),
      );
    }
  },
  async class(scratch) {
    for (const size of [60, 200]) {
      const { peer, first, again, hostsAgain } = await measureClass(join(scratch, `${size}`), size, ROUNDS.class);
      printTable([
        [`pytest, five fixtures, ${size} students, two at a time`, peer],
        [`\`batch\`, ${size} students, sandboxed`, first, `${ratio(peer, first)}× as fast as pytest`],
        ["The same class again", again, `${hostsAgain} student processes`],
      ]);
    }
  },
  async large(scratch) {
    const { time, megabytes, hosts } = await measureLargeClass(join(scratch, "2000"), 2000);
    const usage = `${hosts} student processes; the grader's peak memory ${megabytes} MB`;
    printTable([["`batch`, 2,000 students", { median: time, low: time, high: time }, usage]]);
  },
  async browser(scratch) {
    const { bare, editor, first, later, commandLine, bubblewrap, inBrowser } = await measureBrowser(
      scratch,
      ROUNDS.browser,
    );
    const each = (inBrowser.median / STUDENTS / bare.median).toFixed(2);
    printTable([
      ["A bare Pyodide's start", bare],
      ["The site, until one can type", editor],
      ["The site, until the first grade", first, `${ratio(first, bare)}× a bare Pyodide`],
      ["A later grade", later, `${ratio(later, commandLine)}× the command line`],
      ["The command line", commandLine],
      [`\`batch\`, ${STUDENTS} students, bubblewrap`, bubblewrap],
      ["The same with `--runtime browser`", inBrowser, `${each}× a bare Pyodide for each student`],
    ]);
  },
};

const chosen = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(PARTS);
const scratch = mkdtempSync(join(tmpdir(), "toolgrade-bench-"));
console.log(`${cpus().length} × ${cpus()[0]?.model}, Node ${process.versions.node}`);
try {
  for (const name of chosen) {
    const part = PARTS[name];
    if (!part) throw new Error(`There is no part "${name}". The parts are: ${Object.keys(PARTS).join(", ")}.`);
    await part(scratch);
  }
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
