import { readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { packagePath } from "../../graders/base/package.ts";
import { gradeSubmission } from "../../graders/grade/grade.ts";
import { settle } from "../../graders/grade/settings.ts";
import { quoted } from "../../graders/practice/command-line.ts";
import { ticketsOf } from "../../graders/practice/ticket.ts";
import { decodeTicket, encodeTicket } from "../../graders/practice/ticket-code.ts";
import { tryScenario, tryTicket } from "../../graders/practice/try.ts";
import { explainedFailures } from "../../graders/report/style.ts";
import { renderTrial } from "../../graders/report/trial.ts";
import { contentsOf, faultAt, initialised, pythonFault, studentIn } from "../handout/repository.ts";
import { edited, folderWith, RIGHT_PYTHON, toolgrade } from "../support/grading.ts";

const UTC = '{"name":"get_time","arguments":{"location":"UTC"}}';
const RIGHT = packagePath("lessons/time-tool/solutions/python");
const options = await settle({ lang: "en" }, {});

test("a request's way is shown with the student's lines", async () => {
  const work = folderWith({
    "time_tool_lesson.py": [
      "import json",
      "def get_time(location):",
      "    return {'ok': False, 'error': 'no'}",
      "def dispatch(raw):",
      "    result = get_time(json.loads(raw)['arguments']['location'])",
      "    return result",
    ].join("\n"),
  });
  const { exitCode, stdout } = await toolgrade(["try", UTC, work]);
  expect(exitCode).toBe(1);
  const inOrder = ["1. Request", UTC, ".py:4", "2. Execution", 'get_time(location="UTC")', ".py:5", ".py:2"];
  const places = [...inOrder, "3. Result", '"error": "no"}\n', ".py:3", "FAIL"].map((part) => stdout.indexOf(part));
  expect(places).toEqual(places.filter((place) => place >= 0).sort((a, b) => a - b));
});

test("an argument, a file as Notepad saves it and standard input give the same", async () => {
  const file = join(folderWith({ "请求.json": `\uFEFF${UTC}\r\n` }), "请求.json");
  const typed = await toolgrade(["try", UTC, RIGHT]);
  expect(typed).toMatchObject({ exitCode: 0, stdout: expect.stringContaining("PASS") });
  expect(await toolgrade(["try", "--file", file, RIGHT])).toEqual(typed);
  expect(await toolgrade(["try"], { cwd: RIGHT, input: `${UTC}\n` })).toEqual(typed);
});

test.each([
  [["--file", "utf16.json"], "UTF-8"],
  [["--file", "large.json"], "> 1 MB"],
  [["--replay", encodeTicket({ check: "success-utc", steps: [UTC] }).slice(0, -3)], "Copy the whole command"],
  [["{name:", "get_time,", "arguments:{}}"], "split the request"],
  [["3", RIGHT], "There is no problem 3"],
])("try %j says what is wrong", async (args, reason) => {
  const cwd = folderWith({ "utf16.json": Buffer.from(`\uFEFF${UTC}`, "utf16le"), "large.json": " ".repeat(2 ** 21) });
  const { exitCode, stdout, stderr } = await toolgrade(["try", ...args], { cwd });
  expect([exitCode, stdout]).toEqual([2, ""]);
  expect(stderr).toContain(reason);
});

test("a request that lost its quotes gets a note", async () => {
  expect((await toolgrade(["try", UTC.replaceAll('"', ""), RIGHT])).stdout).toContain("changed this request's quotes");
});

test("nothing that a student wrote can steer the terminal", async () => {
  const source = "def dispatch(raw):  # \x1b[2J\n    raise ValueError('\\x1b[2J\\n::error::x ##[error]')\n";
  const trial = await tryScenario(folderWith({ "time_tool_lesson.py": source }), { steps: ["\x07", "\x9b"] }, options);
  const shown = renderTrial(trial, { colour: false, columns: 80 });
  expect(shown).toContain("ValueError: <U+001B>[2J<LF>");
  expect(shown.replaceAll("\n", " ")).not.toMatch(/\p{C}|##\[/u);
});

test("a program that doesn't load gets the report's explanation", async () => {
  const trial = await tryScenario(
    folderWith({ "time_tool_lesson.py": "def dispatch(raw)：" }),
    { steps: [UTC] },
    options,
  );
  expect(trial).toMatchObject({ kind: "unrunnable", fault: { location: { line: 1 } } });
});

test.each(readdirSync(faultAt("")))(
  "each problem of %s fails again when replayed, and not once mended",
  async (name) => {
    const report = await gradeSubmission(faultAt(name), options);
    const tickets = ticketsOf(report).map((ticket) => decodeTicket(encodeTicket(ticket)));
    expect(tickets.length).toBeGreaterThan(0);
    for (const [index, ticket] of tickets.entries()) {
      const { problem, counterexample } = explainedFailures(report)[index] ?? {};
      const trial = await tryTicket(faultAt(name), ticket, options);
      expect(trial).toMatchObject({ fault: { problem: expect.any(String) }, setupText: counterexample?.setupText });
      const shown = renderTrial(trial as Parameters<typeof renderTrial>[0], { colour: false, columns: 1000 });
      expect(shown, problem).toContain(counterexample?.actual.replace(/ was called$/, "()"));
      expect(await tryTicket(RIGHT, ticket, options)).toMatchObject({ kind: "ran", fault: undefined });
    }
  },
);

test("a ticket without steps finds them again, and a lesson without replay runs the check", async () => {
  const [work, check] = [faultAt("py-assumes-an-object"), "malformed-requests"];
  expect(await tryTicket(work, { check }, options)).toMatchObject({ steps: [{ outcome: { kind: "threw" } }] });
  const plain = { ...options, rubric: { ...options.rubric, replay: undefined } };
  expect(await tryTicket(work, { check, steps: ["1"] }, plain)).toMatchObject({ partial: true, passed: false });
  await expect(tryScenario(work, { steps: ["1"] }, plain)).rejects.toThrow("can't judge a request on its own");
});

test("a failure of a script run shows the line that printed, and no request", async () => {
  const { stdout } = await toolgrade(["grade", faultAt("ts-prints-fixed-time")]);
  expect(stdout).toContain("Run as a script");
  expect(stdout).toContain('console.log("2026-09-04 01:00 +0000")');
  expect(stdout).not.toMatch(/Request {2}|<EMPTY>/);
});

test("a wrong answer points at the line that returned it", async () => {
  const [failure] = explainedFailures(await gradeSubmission(faultAt("ts-locks-out"), options));
  expect(failure?.location?.code).toContain("Too many bad requests.");
});

describe("the printed command", () => {
  test("keeps any scenario in one plain word of bounded length", () => {
    const steps = fc.array(fc.oneof(fc.string({ unit: "binary" }), fc.constant("\uD800")));
    const property = fc.property(steps, fc.dictionary(fc.stringMatching(/^[a-z]+$/), fc.integer()), (steps, setup) => {
      const ticket = { check: "x", steps, setup };
      expect(encodeTicket(ticket)).toMatch(/^[a-zA-Z][\w-]{0,1000}$/);
      expect([ticket, { check: "x" }]).toContainEqual(decodeTicket(encodeTicket(ticket)));
    });
    fc.assert(property, { seed: 1 });
    const many = Array.from({ length: 2000 }, (_, index) => String(index ** 3));
    expect(decodeTicket(encodeTicket({ check: "x", steps: many }))).toEqual({ check: "x" });
  });

  test.each([
    ["C:\\课程\\work", "C:/课程/work"],
    ["my work (1)\\", '"my work (1)/"'],
    ["a,b", '"a,b"'],
    ["it's $1", "'it''s $1'"],
  ])("on Windows writes %s as %s", (word, expected) => expect(quoted(word, true)).toBe(expected));

  test.skipIf(process.platform === "win32").each(["作业 (1) #%", "it's $HOME `x` \"!\\", "-x"])(
    "replays the setup from a folder named %s when pasted into a shell",
    async (name) => {
      const cwd = folderWith({ [`${name}/time_tool_lesson.py`]: pythonFault("py-twelve-hour-clock") });
      const { stdout } = await toolgrade(["grade", "--seed", "7", "--lang", "zh-CN", "--", name], { cwd });
      const [command = ""] = /node .* --replay \S+/.exec(stdout) ?? [];
      const replayed = await execa(command, { shell: true, cwd, reject: false });
      expect(replayed.exitCode).toBe(1);
      expect(replayed.stdout).toMatch(new RegExp(`前提 +${/前提 +(.*)/.exec(stdout)?.[1]}`));
    },
  );
});

describe("in a course repository", () => {
  test("try 2 and explain 2 mean what the student last saw, and grading writes nothing there", async () => {
    const folder = await initialised();
    const npm = studentIn(folder);
    const anyName = edited(pythonFault("py-twelve-hour-clock"), '!= "get_time"', "is None");
    writeFileSync(join(folder, "time_tool_lesson.py"), anyName);
    const before = contentsOf(folder);
    const { stdout } = await npm(["grade", "--", "--lang", "zh-CN"]);
    expect(stdout).toMatch(/send_email[\s\S]*npm run try 1[\s\S]*npm run explain valid-requests\n.*npm run try 2/);
    const isOurCache = ([path]: [string, string]) => /^\.toolgrade\/.*(__pycache__|\.v8_cache)/.test(path);
    expect(Object.fromEntries(Object.entries(contentsOf(folder)).filter((each) => !isOurCache(each)))).toEqual(before);

    writeFileSync(join(folder, "time_tool_lesson.py"), pythonFault("py-twelve-hour-clock"));
    expect(await npm(["try", "1"])).toMatchObject({ exitCode: 0, stdout: expect.stringContaining("send_email") });
    expect(await npm(["try", "2"])).toMatchObject({ exitCode: 1, stdout: expect.stringContaining("前提") });
    expect((await npm(["explain", "2"])).stdout).toContain("（valid-requests，5 分）");
    writeFileSync(join(folder, "time_tool_lesson.py"), RIGHT_PYTHON);
    expect((await npm(["try", "2"])).exitCode).toBe(0);
  });

  test("where nothing can be remembered, the report prints the self-contained command", async () => {
    const notAFolder = join(folderWith({ file: "" }), "file");
    const { exitCode, stdout } = await studentIn(await initialised(), notAFolder)(["grade"]);
    expect(exitCode).toBe(1);
    expect(stdout).toContain(process.platform === "linux" ? "node .toolgrade/grader/dist/cli.cjs try --replay" : "try");
  });
});
