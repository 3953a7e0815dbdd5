import { writeFileSync } from "node:fs";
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

const DAMAGE = `import builtins, os
compile = builtins.compile
def damaged(source, name, *rest, **named):
    if os.path.abspath(name).startswith(os.getcwd()): raise MemoryError("damaged")
    return compile(source, name, *rest, **named)
builtins.compile = damaged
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
  const folder = folderWith();
  execaSync("python3", ["-m", "venv", "--without-pip", folder]);
  const python = join(folder, "bin/python");
  const packages = execaSync(python, ["-c", "import site; print(site.getsitepackages()[0])"]).stdout;
  writeFileSync(join(packages, "damage.pth"), "import damage\n");
  writeFileSync(join(packages, "damage.py"), DAMAGE);
  const graded = grade({ "time_tool_lesson.py": RIGHT_PYTHON }, { python });
  await expect(graded.then(({ score }) => score)).rejects.toThrow(/no fault of the submission.*damaged/);
});
