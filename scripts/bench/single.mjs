import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { execa } from "execa";
import { root } from "../checkout.mjs";
import { CLI, ENV, PEERS, PYTHON, pytest, run, sideBySide, timed } from "./measure.mjs";

const LESSON = join(root, "lessons/time-tool");
export const RIGHT_PYTHON = process.env.BENCH_SUBMISSION ?? join(LESSON, "solutions/python/time_tool_lesson.py");
const RIGHT_TYPESCRIPT = join(LESSON, "solutions/typescript/time_tool_lesson.ts");
const node = process.execPath;
const SDK_PYTHON = process.env.TOOLGRADE_TEST_SDK_PYTHON ?? PYTHON;

/**
 * @param {string} path
 * @param {number} [exitCode]
 * @returns {() => Promise<number>}
 */
const grading = (path, exitCode) => () =>
  timed(() => run([node, CLI, "grade", path, "--python", PYTHON], { exitCode }));

/**
 * @param {string} scratch
 * @returns {Promise<{ save(): Promise<number>, stop(): Promise<unknown> }>}
 */
async function startWatch(scratch) {
  const file = join(scratch, "watched", "time_tool_lesson.py");
  const source = readFileSync(RIGHT_PYTHON, "utf8");
  // Written, because a copy of a read-only file could not be saved again.
  mkdirSync(dirname(file));
  writeFileSync(file, source);
  const watcher = execa(node, [CLI, "grade", file, "--watch", "--python", PYTHON], { env: ENV, reject: false });
  let onVerdict = () => {};
  watcher.stdout.on("data", (chunk) => String(chunk).includes("100/100") && onVerdict());
  const verdict = () =>
    new Promise((resolve, reject) => {
      onVerdict = () => resolve(undefined);
      void watcher.then(({ stderr }) => reject(new Error(`the watch ended: ${stderr}`)));
    });
  await verdict();
  let saves = 0;
  const save = () => {
    writeFileSync(file, `${source}\n# save ${++saves}\n`);
    return verdict();
  };
  return { save: () => timed(save), stop: () => (watcher.kill("SIGINT") ? watcher : Promise.resolve()) };
}

/**
 * One submission at a time.
 * @param {string} scratch
 * @param {number} rounds
 */
export async function measureSingle(scratch, rounds) {
  const faults = join(scratch, "faults");
  await run([node, CLI, "verify", "time-tool", "--faults-to", faults]);
  const watch = await startWatch(scratch);
  const vitest = [node, join(root, "node_modules/vitest/vitest.mjs"), "run"];
  const npm = [node, String(process.env.npm_execpath), "run", "grade", "--", RIGHT_PYTHON, "--python", PYTHON];
  try {
    return await sideBySide(
      {
        floor: async () =>
          (await timed(() => run([node, "-e", "0"]))) + (await timed(() => run([PYTHON, RIGHT_PYTHON]))),
        python: grading(RIGHT_PYTHON),
        wrong: grading(join(faults, "py-assumes-an-object"), 1),
        typescript: grading(RIGHT_TYPESCRIPT),
        wrongSequence: grading(join(faults, "ts-locks-out"), 1),
        watch: watch.save,
        npm: () => timed(() => run(npm)),
        hypothesis: () => timed(() => pytest(RIGHT_PYTHON, "test_fixtures.py", "test_generated.py")),
        fixtures: () => timed(() => pytest(RIGHT_PYTHON, "test_fixtures.py")),
        vitest: () => timed(() => run(vitest, { cwd: PEERS, env: { SUBMISSION: RIGHT_TYPESCRIPT } })),
      },
      rounds,
    );
  } finally {
    await watch.stop();
  }
}

/**
 * A right solution to each lesson.
 * @param {string[]} lessons
 * @param {string} language
 * @param {number} rounds
 */
export function measureLessons(lessons, language, rounds) {
  const jobs = lessons.map((id) => {
    const command = [
      node,
      CLI,
      "grade",
      join(root, "lessons", id, "solutions", language),
      "--lesson",
      id,
      "--python",
      id === "mcp-server" ? SDK_PYTHON : PYTHON,
      "--node-modules",
      join(root, "node_modules"),
    ];
    return /** @type {const} */ ([id, () => timed(() => run(command))]);
  });
  const sdkImport =
    language === "python"
      ? [SDK_PYTHON, "-c", "import mcp.server.fastmcp"]
      : [node, "--input-type=module", "-e", 'import "@modelcontextprotocol/server"; import "zod"'];
  return sideBySide(Object.fromEntries([...jobs, ["the MCP SDK's import", () => timed(() => run(sdkImport))]]), rounds);
}
