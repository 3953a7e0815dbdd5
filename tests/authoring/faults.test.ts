import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { knownFaults, writeFaults } from "../../graders/authoring/faults/known-faults.ts";
import { openLesson } from "../../graders/lesson/lesson.ts";
import { type Files, folderWith } from "../support/grading.ts";

const SOLUTION = "def a(n):\n    if n:\n        return 1\n\n    return 0\n\ndef b(n):\n    return 0\n";
const HEAD = "why: It is wrong: see below.\nfails: valid-requests\n\nfile: python/main.py\n";

const lessonWith = (fault: string | Uint8Array, files: Files = {}) => ({
  ...openLesson("time-tool"),
  folder: folderWith({ "solutions/python/main.py": SOLUTION, "faults/one.diff": fault, ...files }),
});
const mainOf = (...args: Parameters<typeof lessonWith>) => knownFaults(lessonWith(...args))[0]?.changed.get("main.py");

test.for([
  ["replaces a line", "-        return 1\n+        return 2\n", SOLUTION.replace("1", "2")],
  ["adds after a line", " def b(n):\n+    n += 1\n", SOLUTION.replace("b(n):\n", "b(n):\n    n += 1\n")],
  ["is placed by its neighbour", " def b(n):\n-    return 0\n+    pass\n", SOLUTION.replace(/return 0\n$/, "pass\n")],
  ["spans an empty line", "-        return 1\n\n-    return 0\n+  x\n", SOLUTION.replace(/ +return 1\n\n.*/, "\n  x")],
  [
    "has parts",
    "-def a(n):\n+def c(n):\n@@\n-def b(n):\n+def d(n):\n",
    SOLUTION.replace("a(", "c(").replace("b(", "d("),
  ],
  ["follows a line that was indented since", "-return 1\n+return 2\n", SOLUTION.replace("1", "2")],
])("an edit %s", ([, edit, expected]) => expect(mainOf(HEAD + edit)).toBe(expected));

test("a byte-order mark, CRLF and spaces at the ends of lines make no difference", () => {
  const windows = (source: string): string => `\uFEFF${source.replaceAll("\n", "\r\n")}`;
  const fault = windows(`${HEAD}-        return 1  \n+        return 2\n\n\n`);
  expect(mainOf(fault, { "solutions/python/main.py": windows(SOLUTION) })).toBe(SOLUTION.replace("1", "2"));
});

test.for<[string | Uint8Array, RegExp]>([
  [`${HEAD}-        return 11\n`, /one\.diff:5: .*no line " +return 11".*main\.py:3, " +return 1"/],
  [`${HEAD}-    return 0\n`, /one\.diff:5: .*at lines 5, 8/],
  [`${HEAD}-def a(n):\n-def b(n):\n`, /no longer follow one another/],
  [`${HEAD}+import os\n`, /only adds lines/],
  [`${HEAD} def a(n):\n`, /changes nothing/],
  [`${HEAD}def a(n):\n`, /one\.diff:5: A line must begin/],
  [HEAD, /no edit/],
  ["why: No.\nfails: valid-requests\n-def a(n):\n", /names the file/],
  ["why: No.\nfile: python/main.py\n-def a(n):\n", /no "fails:" line/],
  [`why: Twice.\n${HEAD}-def a(n):\n`, /second "why:"/],
  [`${HEAD.replace("valid-requests", "valid-request")}-def a(n):\n`, /no check "valid-request".*valid-requests/],
  [`${HEAD.replace("main", "gone")}-def a(n):\n`, /solutions\/python\/gone\.py can't be edited/],
  [`${HEAD.replace("main", "../python/main")}-def a(n):\n`, /can't be edited/],
  [Buffer.from(`\uFEFF${HEAD}`, "utf16le"), /one\.diff can't be read as text saved in UTF-8/],
])("a broken fault says what is wrong: %#", ([fault, message]) => expect(() => mainOf(fault)).toThrow(message));

test("faults of both forms are written as submissions, over nothing", () => {
  const lesson = lessonWith(`${HEAD}-def a(n):\n+def c(n):\n`, {
    "solutions/python/data.json": "[]",
    "faults/whole/main.py": "pass\n",
    "faults/whole/fault.json": '{"fails": ["valid-requests"], "why": "Empty."}',
  });
  const out = folderWith();
  expect(writeFaults(lesson, out)).toEqual([join(out, "one"), join(out, "whole")]);
  const written = ["one/main.py", "one/data.json", "whole/main.py"].map((file) =>
    readFileSync(join(out, file), "utf8"),
  );
  expect(written).toEqual([SOLUTION.replace("a(", "c("), "[]", "pass\n"]);
  expect(() => writeFaults(lesson, out)).toThrow(/already exists/);
});
