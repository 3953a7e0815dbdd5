import { chmodSync } from "node:fs";
import { join } from "node:path";
import { execaSync } from "execa";
import { expect, test } from "vitest";
import { folderWith, grade, RIGHT_PYTHON } from "../support/grading.ts";

const FORGED = "##[error]no space left on device";
/** Finds the host's channel as a student could, and has it report a failure of its own. */
const FORGE = `import gc
channel = next(each for each in gc.get_objects() if type(each).__name__ == "Channel")
channel.send({"type": "failed", "reason": "${FORGED}"})
`;

test("a failure that the program forged is its own result, and its words are not the grader's", async () => {
  const report = await grade({ "time_tool_lesson.py": FORGE });
  expect(report).toMatchObject({ score: 0, loaded: false });
  expect(report.attention?.[0]).toMatchObject({ kind: "reaches-inside", location: { line: 2 } });
  expect(JSON.stringify(report)).not.toContain("no fault of the submission");
});

test("a program that wrecks the JavaScript host gets a report", async () => {
  const wrecking = "JSON.stringify = null; Array.prototype[Symbol.iterator] = null; export function dispatch() {}";
  expect(await grade({ "time_tool_lesson.mjs": wrecking })).toMatchObject({ score: 0 });
});

test("where no program can load, there is no score", async () => {
  const real = execaSync("python3", ["-c", "import sys; print(sys.executable)"]).stdout;
  const folder = folderWith({
    "sitecustomize.py": "import ast\ndef parse(*_, **__): raise MemoryError('damaged')\nast.parse = parse\n",
    python: `#!/bin/sh\nPYTHONPATH="$(dirname "$0")" exec "${real}" "$@"\n`,
  });
  chmodSync(join(folder, "python"), 0o755);
  const graded = grade({ "time_tool_lesson.py": RIGHT_PYTHON }, { python: join(folder, "python") });
  await expect(graded).rejects.toThrow(/no fault of the submission.*damaged/);
});
