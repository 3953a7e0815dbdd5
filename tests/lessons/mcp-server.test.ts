import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { packagePath } from "../../graders/base/package.ts";
import { openLesson } from "../../graders/lesson/lesson.ts";
import { checkIn, edited, grade, notPassed, RIGHT_PYTHON } from "../support/grading.ts";
import { expectToReplay, faultAt, faultsOf } from "../support/lessons.ts";
import { SDK_PYTHON, SDKS } from "../support/sdks.ts";

const lesson = "mcp-server";
const choices = { lesson, ...SDKS };
const RIGHT = readFileSync(packagePath("lessons", lesson, "solutions/typescript/time_server.ts"), "utf8");

test("every check has a known fault", () => {
  const failed = faultsOf(lesson).flatMap(({ fails }) => fails);
  expect(new Set(failed)).toEqual(new Set(openLesson(lesson).checks.map(({ id }) => id)));
});

test("a plain dispatcher is told that it is no server", async () => {
  const report = await grade({ "time_server.py": RIGHT_PYTHON }, choices);
  expect([report.score, report.checks[0]?.mistake]).toEqual([0, "not-serving"]);
});

test("a server whose tool answers {} gets nothing", async () => {
  const report = await grade({ "time_server.ts": edited(RIGHT, "JSON.stringify(getTime(location))", '"{}"') }, choices);
  expect(report.score).toBe(0);
});

test.for([
  ["only the current revision", edited(RIGHT, "return server;\n});", 'return server;\n}, { legacy: "reject" });')],
  [
    "a demo that runs the tool first",
    edited(RIGHT, "serveStdio(() => {", 'getTime("UTC");\ngetTime("UTC");\nserveStdio(() => {'),
  ],
  [
    "a handler that works out both places",
    edited(RIGHT, "getTime(location))", '{ 上海: getTime("上海"), UTC: getTime("UTC") }[location])'),
  ],
  [
    "the older SDK",
    `${RIGHT.replace('modelcontextprotocol/server"', 'modelcontextprotocol/sdk/server/mcp.js"').replace(
      /import \{ serveStdio.*/,
      'import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";',
    )}
    async function serveStdio(make) { await make().connect(new StdioServerTransport()); }`,
  ],
])("a right server with %s passes", async ([, source]) => {
  expect(notPassed(await grade({ "time_server.ts": source as string }, choices))).toEqual([]);
});

test.skipIf(!SDK_PYTHON)("a right Python server with a self-test passes", async () => {
  const right = readFileSync(packagePath("lessons", lesson, "solutions/python/time_server.py"), "utf8");
  const source = edited(right, "server.run()", 'assert get_time("UTC") == get_time("UTC")\nserver.run()');
  expect(notPassed(await grade({ "time_server.py": source }, choices))).toEqual([]);
});

test.skipIf(!SDK_PYTHON).for([
  ["py-greets", "clean-output", 'print("Server started")'],
  ["ts-logs-calls", "clean-output", "console.log(location);"],
  ["ts-moves-reference", "valid-requests", "time: `"],
  ["ts-any-letter-case", "invalid-requests", "const inputSchema"],
  ["py-twelve-hour-clock", "valid-requests", "%I"],
] as const)("%s costs only %s, is shown at its line, and replays", async ([fault, check, code]) => {
  const report = await grade(faultAt(fault, lesson), choices);
  expect(notPassed(report)).toEqual([check]);
  expect(checkIn(report, check).location?.code).toContain(code);
  await expectToReplay(faultAt(fault, lesson), report);
});
