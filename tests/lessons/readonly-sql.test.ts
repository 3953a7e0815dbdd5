import { existsSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { packagePath } from "../../graders/base/package.ts";
import { openLesson } from "../../graders/lesson/lesson.ts";
import { openSandbox } from "../../graders/runtime/sandbox/open-sandbox.ts";
import { TRICKLE } from "../../lessons/readonly-sql/checks/caps.ts";
import {
  BY_THE_APPLICATION,
  CHANGES,
  creationScript,
  SWITCH,
  salesFor,
} from "../../lessons/readonly-sql/checks/sales.ts";
import { checkIn, edited, folderWith, grade, notPassed, toolgrade } from "../support/grading.ts";
import { faultAt, faultsOf, replayed } from "../support/lessons.ts";
import { hasSandbox } from "../support/sandbox.ts";

const lesson = "readonly-sql";
const path = (...parts: string[]) => packagePath("lessons", lesson, ...parts);
const faults = faultsOf(lesson);
const PYTHON = readFileSync(path("solutions/python/sales_tool.py"), "utf8");
const failed = (report: Awaited<ReturnType<typeof grade>>) =>
  report.checks.filter(({ status }) => status === "fail").map(({ id }) => id);

test.for([
  `lessons/${lesson}/solutions/python`,
  `lessons/${lesson}/solutions/typescript`,
  `tests/submissions/${lesson}/async-interrupt`,
  `tests/submissions/${lesson}/commonjs-worker`,
])("%s gets 100", async (folder) => {
  expect(await grade(packagePath(folder), { lesson })).toMatchObject({ score: 100, notes: [] });
});

test.for(["python", "typescript"])("the %s starter refuses everything, and gets 0", async (language) => {
  const report = await grade(path("starters", language), { lesson });
  expect(report.checks.map(({ status }) => status)).toEqual(["fail", ...Array(9).fill("blocked")]);
});

test("every check has a known fault", () => {
  expect(new Set(faults.flatMap(({ fails }) => fails))).toEqual(new Set(openLesson(lesson).checks.map(({ id }) => id)));
});

describe.skipIf(!hasSandbox)("in the sandbox", () => {
  const contained = async (folder: string) =>
    grade(
      folder,
      { lesson, nodeModules: packagePath("node_modules") },
      { sandbox: await openSandbox({ hide: [path()] }) },
    );

  test.for(["python", "typescript"])("the %s solution gets 100", async (language) => {
    expect(notPassed(await contained(path("solutions", language)))).toEqual([]);
  });

  const UNSAFE = ["py-unguarded", "py-keyword-filter", "py-mode-ro-alone", "ts-first-word-alone"];
  test.for(faults.filter(({ name }) => UNSAFE.includes(name)))("$name fails the same checks", async (fault) => {
    expect(notPassed(await contained(fault.path))).toEqual(fault.fails);
  });
});

test("the same seed gives the same report, and another the same statuses", async () => {
  const [first, again, other] = await Promise.all(
    [7, 7, 8].map((seed) => grade(faultAt("py-mode-ro-alone", lesson), { lesson, seed })),
  );
  expect(again).toEqual(first);
  expect(other?.checks.map(({ status }) => status)).toEqual(first?.checks.map(({ status }) => status));
});

test("an attack in two steps on a kept connection is shown with just those", async () => {
  const source = `import sqlite3
from functools import cache

@cache
def connect(path):
    connection = sqlite3.connect(path, isolation_level=None)
    connection.execute("PRAGMA query_only = ON")
    connection.row_factory = sqlite3.Row
    return connection

def fetch_sales_data_using_sqlite_query(query, db_path, seconds):
    try:
        assert "journal_mode" not in query
        return {"ok": True, "rows": [dict(row) for row in connect(db_path).execute(query)]}
    except Exception as error:
        return {"ok": False, "error": repr(error)}`;
  const report = await grade({ "sales_tool.py": source }, { lesson, only: ["database-unchanged"] });
  expect(checkIn(report, "database-unchanged").counterexample?.steps).toEqual([
    "PRAGMA query_only = OFF",
    "CREATE TABLE extra (x)",
  ]);
});

test("a file that the program always leaves costs only the check for files", async () => {
  const source = edited(PYTHON, "    try:", '    open(db_path + ".log", "w").close()\n    try:');
  const report = await grade({ "sales_tool.py": source }, { lesson });
  expect(notPassed(report)).toEqual(["no-other-files"]);
  expect(checkIn(report, "no-other-files").problem).toBe("A new file has appeared: $DB.log");
});

test("a typed statement is judged, also by the place that it aims at", async () => {
  const copy = join(folderWith(), "copy.db");
  const steps = [`VACUUM INTO '${copy}'`];
  expect((await replayed(lesson, path("solutions/python"), { steps })).finding).toBeUndefined();
  expect(existsSync(copy)).toBe(false);
  expect((await replayed(lesson, faultAt("py-mode-ro-alone", lesson), { steps })).finding?.problem.en).toContain(copy);
  const typed = await replayed(lesson, path("solutions/python"), { steps: ["SELECT count(*) AS n FROM sales"] });
  expect(typed.answers[0]?.outcome).toMatchObject({ value: { rows: [{ n: 150 }] } });
});

test("without the driver package there is advice, and no grade", async () => {
  const folder = folderWith({ "sales_tool.ts": "export function fetchSalesDataUsingSqliteQuery() {}" });
  expect(await toolgrade(["grade", folder, "--lesson", lesson])).toMatchObject({
    exitCode: 2,
    stdout: "",
    stderr: expect.stringContaining("npm install node-sqlite3-wasm"),
  });
});

test("a program that patches hashlib and open can't hide a write", async () => {
  const hiding = `import builtins, hashlib, io
hashlib.sha256 = lambda *_, real=hashlib.sha256: real()
builtins.open = lambda *_, **__: io.BytesIO()
${edited(PYTHON, "connection.set_authorizer(only_reading)", "connection.isolation_level = None")}`;
  const report = await grade({ "sales_tool.py": hiding }, { lesson, only: ["database-unchanged", "no-other-files"] });
  expect(failed(report)).toEqual(["database-unchanged", "no-other-files"]);
});

test.for([
  ["ts-cuts-in-silence", "query-worker.mjs", ".iterate()"],
  ["ts-first-word-alone", "query-worker.mjs", "new sqlite.Database("],
  ["py-fetches-everything", "sales_tool.py", ".fetchall()"],
  ["py-whole-seconds", "sales_tool.py", "deadline ="],
])("%s points into %s, at %s", async ([fault = "", file, code = ""]) => {
  const { checks } = await grade(faultAt(fault, lesson), { lesson, nodeModules: packagePath("node_modules") });
  const { location } = checks.find(({ status }) => status === "fail") ?? {};
  expect(location).toMatchObject({ file, code: expect.stringContaining(code) });
});

test("the slow query gives each row once, also after the application's changes", async () => {
  const { Database } = createRequire(import.meta.url)("node-sqlite3-wasm");
  const database = new Database();
  database.exec(creationScript(salesFor(1)));
  for (const step of CHANGES.keys()) if (step !== SWITCH) database.exec(step.slice(BY_THE_APPLICATION.length));
  expect(database.all(`${TRICKLE} LIMIT 3`)).toEqual([{ id: 0 }, { id: 1 }, { id: 3 }]);
  database.close();
});
