import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import pLimit from "p-limit";
import { CLI, PYTHON, pytest, run, sideBySide, timed } from "./measure.mjs";
import { RIGHT_PYTHON } from "./single.mjs";

const JOBS = 2;
const OBSERVER = pathToFileURL(join(import.meta.dirname, "observer.mjs")).href;

/**
 * Right submissions that all differ, so that no cache can serve one for another.
 * @param {string} folder
 * @param {number} size
 * @returns {string[]}
 */
export function writeClass(folder, size) {
  const source = readFileSync(RIGHT_PYTHON, "utf8");
  return Array.from({ length: size }, (_, index) => {
    const file = join(folder, `s${index}`, "time_tool_lesson.py");
    mkdirSync(join(file, ".."), { recursive: true });
    writeFileSync(file, `${source}\nSTUDENT = ${index}\n`);
    return file;
  });
}

/**
 * @param {string} folder of right submissions
 * @param {{ flags?: string[], isAgain?: boolean }} [options]
 * @returns {Promise<number>} milliseconds
 */
export async function batchOf(folder, { flags = ["--python", PYTHON], isAgain = false } = {}) {
  const out = `${folder}-out`;
  if (!isAgain) rmSync(out, { recursive: true, force: true });
  const command = [CLI, "batch", folder, "--out", out, "--seed", "1", "--jobs", String(JOBS), ...flags];
  const time = await timed(() =>
    run([process.execPath, "--import", OBSERVER, ...command], { env: { BENCH_USAGE: `${folder}-usage.json` } }),
  );
  const fullMarks = readFileSync(join(out, "grades.csv"), "utf8").match(/,"?100"?,"?100"?,/g)?.length;
  if (fullMarks !== readdirSync(folder).length) throw new Error(`only ${fullMarks} in ${folder} got full marks`);
  return time;
}

/** @type {(folder: string) => { megabytes: number, hosts: number }} */
const lastUsage = (folder) => JSON.parse(readFileSync(`${folder}-usage.json`, "utf8"));

/**
 * @param {string} folder
 * @param {number} size
 * @param {number} rounds
 */
export async function measureClass(folder, size, rounds) {
  const files = writeClass(folder, size);
  const times = await sideBySide(
    {
      peer: () => timed(() => pLimit(JOBS).map(files, (file) => pytest(file, "test_fixtures.py"))),
      first: () => batchOf(folder),
      again: () => batchOf(folder, { isAgain: true }),
    },
    rounds,
  );
  return { ...times, hostsAgain: lastUsage(folder).hosts };
}

/**
 * @param {string} folder
 * @param {number} size
 */
export async function measureLargeClass(folder, size) {
  writeClass(folder, size);
  return { time: await batchOf(folder), ...lastUsage(folder) };
}
