import { chmodSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { langOfLocale } from "../../graders/base/lang.ts";
import { packagePath } from "../../graders/base/package.ts";
import { findPython } from "../../graders/runtime/process/python.ts";
import { faultAt } from "../support/faults.ts";
import { folderWith, RIGHT_PYTHON, toolgrade } from "../support/grading.ts";

const RIGHT = packagePath("lessons/time-tool/solutions/python");
const WRONG = faultAt("py-assumes-an-object");
const json = async (args: string[], cwd?: string) =>
  JSON.parse((await toolgrade(["grade", "--format", "json", ...args], { cwd })).stdout);

test("exit codes tell passed from not passed, and a pipe gets no colour", async () => {
  const [right, wrong] = await Promise.all([toolgrade(["grade", RIGHT]), toolgrade(["grade", WRONG])]);
  expect(right).toMatchObject({ exitCode: 0, stdout: expect.stringContaining("100/100"), stderr: "" });
  expect(wrong).toMatchObject({ exitCode: 1, stdout: expect.stringContaining("90/100"), stderr: "" });
  expect(wrong.stdout).not.toContain("\x1b");
});

test("NO_COLOR beats FORCE_COLOR", async () => {
  expect((await toolgrade(["grade", RIGHT], { env: { FORCE_COLOR: "1", NO_COLOR: undefined } })).stdout).toContain(
    "\x1b[",
  );
  expect((await toolgrade(["grade", RIGHT], { env: { FORCE_COLOR: "1", NO_COLOR: "1" } })).stdout).not.toContain(
    "\x1b",
  );
});

test.for([
  [["no/such/path"], /no file or folder/],
  [[RIGHT, "--seed", "x"], /whole number/],
  [[RIGHT, "--format", "pdf"], /pretty/],
  [[RIGHT, "--lesson", "nothing"], /time-tool/],
  [[RIGHT, "--only", "nothing"], /valid-requests/],
  [[RIGHT, "--python", "no-such-python"], /Python was not found/],
  [[RIGHT, "--python", "no-such-python", "--lang", "zh-TW"], /找不到 Python.*直譯器/],
  [[RIGHT, "--colour"], /unknown option/],
] as const)("grade %j gives exit 2, one line and no score", async ([args, message]) => {
  const { exitCode, stdout, stderr } = await toolgrade(["grade", ...args]);
  expect({ exitCode, stdout, lines: stderr.split("\n").length }).toEqual({ exitCode: 2, stdout: "", lines: 1 });
  expect(stderr).toMatch(message);
});

describe.skipIf(process.platform === "win32")("finding Python", () => {
  const pathWith = (commands: Record<string, string>) => {
    const folder = folderWith(
      Object.fromEntries(Object.entries(commands).map(([name, body]) => [name, `#!/bin/sh\n${body}\n`])),
    );
    for (const name of Object.keys(commands)) chmodSync(join(folder, name), 0o755);
    return { env: { PATH: folder } };
  };
  const OLD = "echo '[[3, 8, 1], [47], [47], [47]]'";

  test("a stub and an old version give way to py", async () => {
    const commands = { python3: "exit 49", python: OLD, py: `exec '${(await findPython()).executable}' "$@"` };
    expect((await toolgrade(["grade", RIGHT], pathWith(commands))).exitCode).toBe(0);
  });

  test("an old version alone is named", async () => {
    expect(await toolgrade(["grade", RIGHT], pathWith({ python: OLD }))).toMatchObject({
      exitCode: 2,
      stderr: expect.stringMatching(/3\.8\.1.*too old/),
    });
  });

  test("TypeScript needs none", async () => {
    expect(
      (await toolgrade(["grade", packagePath("lessons/time-tool/solutions/typescript")], pathWith({}))).exitCode,
    ).toBe(0);
  });
});

test("the default is the current folder, and a file can be named", async () => {
  const folder = folderWith({ "time_tool_lesson.py": "", "mine.py": RIGHT_PYTHON });
  expect(await json([], folder)).toMatchObject({ entry: "mine.py", score: 100 });
  expect(await json(["time_tool_lesson.py"], folder)).toMatchObject({ entry: "time_tool_lesson.py", score: 0 });
});

test("--only gives a partial report", async () => {
  const report = await json([WRONG, "--only", "success-utc"]);
  expect(report).toMatchObject({ partial: true, score: 8, maxScore: 8 });
  expect(report.checks[0]).toMatchObject({ status: "skipped", maxPoints: 0 });
});

test("several reports come from one run", async () => {
  const cwd = folderWith();
  await toolgrade(["grade", WRONG, "--report", "json=out/r.json", "--report", "junit=r.xml"], { cwd });
  expect(JSON.parse(readFileSync(join(cwd, "out/r.json"), "utf8")).score).toBe(90);
  expect(readFileSync(join(cwd, "r.xml"), "utf8")).toContain("<failure");
});

describe("toolgrade.json", () => {
  const config = { lang: "zh-CN", weights: { "malformed-requests": "off", "success-utc": 20 } };

  test("the course's reweights and switches off, also when saved with a BOM", async () => {
    const report = await json([WRONG], folderWith({ "toolgrade.json": `\uFEFF${JSON.stringify(config)}` }));
    expect(report).toMatchObject({ passed: true, score: 102, maxScore: 102, lang: "zh-CN" });
    expect(report.partial).toBeUndefined();
  });

  test("one inside a submission elsewhere is not read", async () => {
    const work = folderWith({ "toolgrade.json": JSON.stringify(config), "time_tool_lesson.py": RIGHT_PYTHON });
    expect(await json([work])).toMatchObject({ maxScore: 100, lang: "en" });
  });

  test.for([
    ['{"weights": {"success": 1}}', /toolgrade\.json.*\/weights\/success/],
    ['{"lang": "fr"}', /toolgrade\.json.*\/lang/],
    ['{"leson": "x"}', /toolgrade\.json.*leson/],
    ['{"formatVersion": 2}', /toolgrade\.json.*formatVersion/],
    ["{", /toolgrade\.json.*JSON/],
  ] as const)("%s is refused by file and field", async ([content, message]) => {
    const result = await toolgrade(["grade", RIGHT], { cwd: folderWith({ "toolgrade.json": content }) });
    expect(result).toMatchObject({ exitCode: 2, stderr: expect.stringMatching(message) });
  });
});

test.for([
  ["zh_CN.UTF-8", "zh-CN"],
  ["zh_TW.Big5", "zh-TW"],
  ["zh-Hans-HK", "zh-CN"],
  ["zh_HK", "zh-TW"],
  ["de_DE", "en"],
])("the locale %s gives %s", ([LANG, lang]) => expect(langOfLocale({ LANG })).toBe(lang));
