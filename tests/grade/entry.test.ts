import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { NeedsPerson } from "../../graders/base/errors.ts";
import { settle } from "../../graders/grade/settings.ts";
import { findWork } from "../../graders/grade/work.ts";
import { starterSources } from "../../graders/lesson/lesson.ts";
import { edited, type Files, folderWith, grade, RIGHT_PYTHON, RIGHT_TYPESCRIPT } from "../support/grading.ts";

const { lesson } = await settle({}, {});
const STARTER = starterSources(lesson).find((source) => source.includes("def dispatch")) ?? "";
const WRONG = edited(RIGHT_PYTHON, "    try:", '    if raw == "[]": return None\n    try:');
const OTHER = `${RIGHT_PYTHON}\nprint("another")\n`;

const notebook = (source: string, output = "") =>
  JSON.stringify({
    nbformat: 4,
    metadata: {},
    cells: [{ cell_type: "code", source, outputs: [{ output_type: "stream", name: "stdout", text: output }] }],
  });

test.for<[string, Files, string[]]>([
  ["a test", { "work.py": RIGHT_PYTHON, "test_work.py": "import pytest\ndef dispatch(): ...\n" }, ["work.py"]],
  ["work named like a test", { "test.py": RIGHT_PYTHON, "notes.py": "print(1)" }, ["test.py"]],
  ["a compiler's output", { "src/a.ts": RIGHT_TYPESCRIPT, "dist/a.js": "function dispatch() {}" }, ["src/a.ts"]],
  ["an empty file of the right name", { "time_tool_lesson.py": "# later\n", "a.py": RIGHT_PYTHON }, ["a.py"]],
  ["an identical copy", { "a.py": RIGHT_PYTHON, "a (1).py": RIGHT_PYTHON.replaceAll("\n", "\r\n") }, ["a (1).py"]],
  ["a part", { "main.py": "from core import dispatch as d\ndispatch = d\n", "core.py": RIGHT_PYTHON }, ["main.py"]],
  ["an old version", { "main_old.py": OTHER, "main.py": WRONG }, ["main.py", "main_old.py"]],
  ["a backup", { "备份/time_tool_lesson.py": OTHER, "作业/a.py": WRONG }, ["作业/a.py", "备份/time_tool_lesson.py"]],
  ["a copy", { "hw.ipynb": notebook(WRONG), "hw-Copy1.ipynb": notebook(OTHER) }, ["hw-Copy1.ipynb", "hw.ipynb"]],
  [
    "a touched starter",
    { "time_tool_lesson.py": `${STARTER}print(1)\n`, "a.py": WRONG },
    ["a.py", "time_tool_lesson.py"],
  ],
])("the candidates beside %s", ([, files, candidates]) => {
  expect(findWork(folderWith(files), lesson).entries.map(({ file }) => file)).toEqual(candidates);
});

test("the best candidate counts, and the report names the others and what could not be read", async () => {
  const report = await grade({ "main.py": WRONG, "main_old.py": RIGHT_PYTHON, "draft.ipynb": '{"cells": [' });
  expect(report).toMatchObject({ score: 100, entry: "main_old.py", otherEntries: ["main.py"] });
  expect(report.notes).toEqual([
    expect.stringContaining("main_old.py was graded"),
    expect.stringContaining("draft.ipynb"),
  ]);
});

test("a tie goes to the likelier", async () => {
  expect((await grade({ "a_old.py": `${WRONG}print(1)\n`, "b.py": WRONG })).entry).toBe("b.py");
});

test("a notebook that is large with outputs is graded, and one past the limit goes to a person", async () => {
  const folder = folderWith({ "hw.ipynb": notebook(RIGHT_PYTHON, "x".repeat(40 * 2 ** 20)) });
  expect((await grade(folder)).score).toBe(100);
  writeFileSync(join(folder, "hw.ipynb"), notebook(RIGHT_PYTHON, "x".repeat(64 * 2 ** 20)));
  const refusal = await grade(folder).catch((error) => error);
  expect(refusal).toBeInstanceOf(NeedsPerson);
  expect(refusal.message).toMatch(/hw\.ipynb.*64 MB/);
});

test("work for another lesson is told which names it lacks", async () => {
  const { notes } = await grade({ "sales_tool.py": "def run_query(query):\n    return {}\n" });
  expect(notes.join()).toMatch(/sales_tool\.py lacks .*dispatch, get_time, reference/);
});
