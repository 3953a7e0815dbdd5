// Programs that hand work to other threads, and race it against a timer.
import { expect, test } from "vitest";
import { type Files, withGrading } from "../support/grading.ts";

const PAUSES: Files = {
  "time_tool_lesson.py":
    "import time\ndef dispatch(raw):\n    start = time.monotonic()\n    time.sleep(0.2)\n    return time.monotonic() - start > 0.15",
  "time_tool_lesson.mjs":
    "async function dispatch() { const start = Date.now(); await new Promise((done) => setTimeout(done, 200)); return Date.now() - start > 150; }",
};

test.for(Object.keys(PAUSES))("with realTime, a pause in %s is not cut short", (file) =>
  withGrading({ [file]: PAUSES[file] ?? "" }, async (grading) => {
    const program = await grading.load({ realTime: true });
    expect((await program.call("dispatch", "")).outcome).toMatchObject({ value: true });
  }),
);

test("a worker finds the submission's packages", () =>
  withGrading(
    {
      "time_tool_lesson.mjs": `import { once } from "node:events"; import { Worker } from "node:worker_threads";
        const dispatch = () => once(new Worker(new URL("./worker.cjs", import.meta.url)), "message");`,
      "worker.cjs": 'require("node:worker_threads").parentPort.postMessage(require("answer"));',
      "node_modules/answer/index.js": "module.exports = 42;",
    },
    async (grading) => {
      expect((await (await grading.load()).call("dispatch", "")).outcome).toMatchObject({ value: [42] });
    },
  ));

test("the next load ends a program's workers", () =>
  withGrading(
    {
      "time_tool_lesson.mjs": `import { Worker } from "node:worker_threads";
        function dispatch(what) {
          if (what === "start") process.kept = new Worker("setInterval(() => {}, 1000)", { eval: true });
          else return process.kept.threadId === -1 || new Promise((done) => process.kept.once("exit", () => done(true)));
        }`,
    },
    async (grading) => {
      await (await grading.load()).call("dispatch", "start");
      expect((await (await grading.load()).call("dispatch", "wait")).outcome).toMatchObject({ value: true });
    },
  ));
