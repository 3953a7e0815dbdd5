import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import {
  checkIn,
  edited,
  type Files,
  folderWith,
  grade,
  notPassed,
  RIGHT_PYTHON,
  RIGHT_TYPESCRIPT,
} from "../support/grading.ts";

const python = (source: string | Uint8Array): Files => ({ "time_tool_lesson.py": source });
const typescript = (source: string | Uint8Array): Files => ({ "time_tool_lesson.ts": source });
const GBK_SHANGHAI = Buffer.from([0xc9, 0xcf, 0xba, 0xa3]);
const inGbk = (source: string) =>
  Buffer.concat(source.split("上海").flatMap((part, index) => [...(index ? [GBK_SHANGHAI] : []), Buffer.from(part)]));
const inUtf16 = (source: string) => Buffer.from(`\uFEFF${source}`, "utf16le");

describe("a program that can't be graded blocks every check, and says why", () => {
  const CASES: [string, Files, string, RegExp, number?][] = [
    ["an empty folder", {}, "no-entry", /time_tool_lesson.*empty/],
    ["other files", { "notes.md": "", "a.py": "", "b.py": "" }, "no-entry", /What is there: a\.py, b\.py, notes\.md/],
    ["a hidden ending", { "time_tool_lesson.py.txt": RIGHT_PYTHON }, "hidden-ending", /really ends in \.txt/],
    ["no dispatch", python("x = 1"), "missing-dispatch", /no top-level dispatch/],
    ["indentation", python("def dispatch(raw):\nreturn 1"), "indentation", /IndentationError/, 2],
    ["full-width punctuation in Python", python("x = 1\nprint（x)"), "full-width-punctuation", /（ \(U\+FF08\)/, 2],
    ["a full-width space", python("if 1:\n\u3000x = 1"), "full-width-punctuation", /U\+3000/, 2],
    [
      "full-width punctuation in TypeScript",
      typescript('type A = 1;\nf("上海"，1);'),
      "full-width-punctuation",
      /，/,
      2,
    ],
    [
      "full-width punctuation in JavaScript",
      { "time_tool_lesson.js": "\nlet a = 1；" },
      "full-width-punctuation",
      /；/,
      2,
    ],
    ["a syntax error", python("x = (1,\ndef"), "syntax", /SyntaxError/],
    ["Python in GBK", python(inGbk(RIGHT_PYTHON)), "wrong-encoding", /UTF-8/, 5],
    ["Python in UTF-16", { "work.py": inUtf16(RIGHT_PYTHON), "other.py": "" }, "wrong-encoding", /work\.py.*UTF-8/],
    ["TypeScript in UTF-16", typescript(inUtf16(RIGHT_TYPESCRIPT)), "wrong-encoding", /UTF-8/],
    ["a missing module", python(`\nimport no_such_thing\n${RIGHT_PYTHON}`), "missing-import", /no_such_thing/, 2],
    ["a missing file", typescript(`\nimport "./gone.js";\n${RIGHT_TYPESCRIPT}`), "missing-import", /gone\.js/, 2],
    [
      "a missing package before a hoisted dispatch",
      { "time_tool_lesson.js": 'require("gone");\nfunction dispatch() {}' },
      "missing-import",
      /gone/,
      1,
    ],
    [
      "a forgotten import",
      python(edited(RIGHT_PYTHON, "from datetime import datetime, timedelta, timezone", "")),
      "load-error",
      /import missing/,
      4,
    ],
    [
      "a shadowed module",
      { ...python(`from json import loads\n${RIGHT_PYTHON}`), "json.py": "" },
      "shadows-standard-module",
      /Rename json\.py/,
    ],
    ["an exit before the names", python(`raise SystemExit\n${RIGHT_PYTHON}`), "load-exited", /exited/],
    [
      "a long sleep before the names",
      python(`import time\ntime.sleep(60)\n${RIGHT_PYTHON}`),
      "load-stalled",
      /never ended/,
      2,
    ],
    ["a broken notebook", { "work.ipynb": "{" }, "unreadable-entry", /notebook/],
  ];

  test.for(CASES)("%s", async ([, files, mistake, message, line]) => {
    const report = await grade(files);
    expect(report.checks.map(({ status }) => status)).toEqual(Array(10).fill("blocked"));
    expect(report.checks[0]).toMatchObject({
      mistake,
      message: expect.stringMatching(message),
      ...(line && { location: { line } }),
    });
  });
});

test.for([
  ["TypeScript in GBK", typescript(inGbk(RIGHT_TYPESCRIPT)), "wrong-encoding"],
  ["a coding line that lies", python(`# coding: latin-1\n${RIGHT_PYTHON}`), "wrong-encoding"],
  ["a shadowed module that loads", { ...python(RIGHT_PYTHON), "json.py": "" }, "shadows-standard-module"],
  [
    "a string of JSON",
    python(`${RIGHT_PYTHON}\nhandle = dispatch\ndispatch = lambda raw: json.dumps(handle(raw))`),
    "returns-string",
  ],
] as const)("%s fails with the real cause", async ([, files, mistake]) => {
  expect(checkIn(await grade(files), "success-shanghai")).toMatchObject({ status: "fail", mistake });
});

test("a file with a standard module's name that nothing imports is harmless", async () => {
  const files = { ...python(RIGHT_PYTHON), "random.py": "raise SystemExit", "ast.py": "raise SystemExit" };
  expect((await grade(files)).score).toBe(100);
});

test("litter and wrapping folders are looked through", async () => {
  const litter = [
    "__MACOSX/time_tool_lesson.py",
    "hw/._time_tool_lesson.py",
    ".git/time_tool_lesson.py",
    "env/time_tool_lesson.py",
    "env/pyvenv.cfg",
  ];
  const report = await grade({
    ...Object.fromEntries(litter.map((name) => [name, "?"])),
    "hw/x/time_tool_lesson.py": RIGHT_PYTHON,
  });
  expect(report).toMatchObject({ score: 100, entry: "hw/x/time_tool_lesson.py" });
});

test.skipIf(process.platform === "win32")("a link out of the submission is not followed", async () => {
  const folder = folderWith();
  symlinkSync(join(folderWith(python(RIGHT_PYTHON)), "time_tool_lesson.py"), join(folder, "time_tool_lesson.py"));
  expect((await grade(folder)).checks[0]?.mistake).toBe("no-entry");
});

test.for([
  ["reference", RIGHT_PYTHON.replaceAll("reference", "start"), ["no-fabricated-success", "valid-requests"]],
  ["the tool", RIGHT_PYTHON.replaceAll("get_time(", "clock("), ["no-fabricated-success", "rejects-before-running"]],
] as const)("without %s, only the checks that need it are blocked", async ([, source, ids]) => {
  const report = await grade(python(`${source}\ninput()`));
  expect(notPassed(report)).toEqual(ids);
  expect(ids.map((id) => checkIn(report, id).status)).toEqual(["blocked", "blocked"]);
});

test.for([
  ["time_tool_lesson.py", edited(RIGHT_PYTHON, "isinstance(value, dict) and ", ""), "return value.keys() == keys"],
  ["time_tool_lesson.ts", edited(RIGHT_TYPESCRIPT, " || value === null", ""), "return Object.keys(value).length"],
] as const)("an exception in %s is shown at the student's own line", async ([file, source, code]) => {
  const line = source.split("\n").findIndex((each) => each.includes(code)) + 1;
  const { location, counterexample } = checkIn(await grade({ [file]: source }), "malformed-requests");
  expect(location).toEqual({ file, line, code: expect.stringContaining(code) });
  expect(counterexample?.actual).toMatch(new RegExp(`^\\w+Error: [^/]* \\(${file}:${line}\\)$`));
  expect(counterexample?.request.length).toBeLessThanOrEqual(4);
});

test("a notebook's error is shown at its cell", async () => {
  const cells = [
    { cell_type: "markdown", source: "# 1" },
    { cell_type: "code", source: "x = 1\ndispatch = 1 / 0" },
  ];
  const report = await grade({ "work.ipynb": JSON.stringify({ cells }) });
  expect(report.checks[0]?.location).toMatchObject({ file: "work.ipynb[2]", line: 2 });
});
