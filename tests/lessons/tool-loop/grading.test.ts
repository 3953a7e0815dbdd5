import { readFileSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { describe, expect, test } from "vitest";
import { LANGS } from "../../../graders/base/text.ts";
import { settle } from "../../../graders/grade/settings.ts";
import { WORLD } from "../../../graders/kit/model/environment.ts";
import { ticketOf } from "../../../graders/practice/ticket.ts";
import { tryTicket } from "../../../graders/practice/try.ts";
import { findPython } from "../../../graders/runtime/process/python.ts";
import { faultAt, faultsOf } from "../../support/faults.ts";
import { checkIn, edited, folderWith, notPassed, toolgrade } from "../../support/grading.ts";
import { hasSandbox } from "../../support/sandbox.ts";
import { CHOICES, gradeLoop, inLesson, PYTHON, TYPESCRIPT } from "./support.ts";

const FLAGS = ["--lesson", CHOICES.lesson, "--node-modules", CHOICES.nodeModules, "--lang", "en"];

test.for(["python", "typescript"])("the %s solution gets 100 under another seed", async (language) => {
  expect(await gradeLoop(inLesson("solutions", language), { seed: 77 })).toMatchObject({ score: 100, notes: [] });
});

test("the TypeScript starter gets 0 and says what to do first", async () => {
  const report = await gradeLoop(inLesson("starters/typescript"));
  expect(report.score).toBe(0);
  expect(report.checks[0]?.hint).toMatch(/^Start with/);
});

test("where openai is not installed, the Python starter gets 0 and says how to install it", async () => {
  const bare = folderWith();
  await execa((await findPython()).executable, ["-m", "venv", "--without-pip", bare]);
  const python = join(bare, process.platform === "win32" ? "Scripts/python.exe" : "bin/python");
  const report = await gradeLoop(inLesson("starters/python"), { python });
  expect(report.score).toBe(0);
  expect(report.checks[0]?.hint).toMatch(/import of openai failed.*pip install/);
});

// `verify --strict` grades every fault.
const REPLAYED = ["py-error-gives-a-time", "py-calls-any-global", "py-stops-where-the-chapter-does"];

test.for(faultsOf("tool-loop").filter(({ name }) => REPLAYED.includes(name)))(
  "$name fails just its checks, and each failure replays",
  async ({ path, fails }) => {
    const { checks } = await gradeLoop(path);
    const failed = checks.filter(({ status }) => status === "fail");
    expect(failed.map(({ id }) => id)).toEqual(fails);
    for (const check of failed) {
      expect(await tryTicket(path, ticketOf(check), await settle({ ...CHOICES, lang: "en" }, {}))).toMatchObject({
        fault: { problem: check.problem, hint: expect.stringContaining(String(check.hint).slice(-40)) },
        transcript: check.counterexample?.transcript,
      });
    }
  },
);

test("a failure is shrunk, and shown as a transcript", async () => {
  const source = edited(PYTHON, 'in message["tool_calls"]:', 'in message["tool_calls"][:2]:');
  const { mistake, counterexample } = checkIn(await gradeLoop({ "tool_loop.py": source }), "parallel-calls");
  expect(mistake).toBe("skips-parallel-call");
  expect(counterexample?.transcript?.map(({ speaker }) => speaker)).toEqual([
    ...["you, user", "you, tools", "model", "model", "model"],
    ...["tool ran", "tool ran", "you, tool", "you, tool", "service"],
  ]);
});

test.for([
  ["takes no question", "def run_conversation(question: str)", "def run_conversation()", "question-not-sent"],
  ["asks a question of its own", '"content": question', '"content": "What time is it in Rome?"', "question-not-sent"],
  ["offers no tool", ', "tools": TOOLS', "", "tool-not-offered"],
  ["does not parse the arguments", "get_current_time(location)\n", "get_current_time(arguments)\n", "wrong-argument"],
  ["sends a dict", '"content": result', '"content": json.loads(result)', "refused-result-not-text"],
  ["invents an id", 'call["id"]', '"call_1"', "refused-stray-result"],
  [
    "answers only up to the first error",
    'result = json.dumps({"error": repr(error)})',
    'messages.append({"role": "tool", "tool_call_id": call["id"], "content": f"Error: {error!r}"}); break',
    "skips-parallel-call",
  ],
  ["drops the output", '"content": result', '"content": "done"', "result-not-tool-output"],
  ["forgets the question", "messages.append(message)", "messages = [message]", "history-lost"],
  ["prints the answer", 'return str(message["content"])', 'return print(message["content"])', "answer-not-text"],
  ["forces a call", '"tools": TOOLS', '"tools": TOOLS, "tool_choice": "required"', "model-never-answers"],
  ["allows one round too many", "MAX_ROUNDS = 10", "MAX_ROUNDS = 51", "no-round-limit"],
  [
    "returns the last output",
    'raise RuntimeError("the model kept calling tools")',
    "return result",
    "tool-output-as-answer",
  ],
  ["exits at the limit", 'raise RuntimeError("the model kept calling tools")', "exit()", "neither-returns-nor-raises"],
  [
    "retries for ever",
    "message = ask_model(messages)",
    "while True:\n            try: message = ask_model(messages); break\n            except OSError: pass",
    "retries-for-ever",
  ],
] as const)("a program that %s is told so", async ([, passage, replacement, mistake]) => {
  const { checks } = await gradeLoop({ "tool_loop.py": edited(PYTHON, passage, replacement) });
  expect(checks.find(({ status }) => status === "fail")?.mistake).toBe(mistake);
});

test("a mistake on the way is not laid at the line that returns the answer", async () => {
  const source = edited(PYTHON, "messages.append(message)", "messages = [message]");
  const { location } = checkIn(await gradeLoop({ "tool_loop.py": source }), "returns-result");
  expect(location?.code).toBe("messages = [message]");
});

test.for([
  ["py-lists-the-places", '"enum"'],
  ["py-optional-location", '"properties"'],
  ["py-no-description", '"name": "get_current_time"'],
  ["py-cuts-the-question", '"role": "user"'],
  ["py-trims-argument", "return get_current_time(location"],
  ["py-cuts-the-output", '"tool_call_id"'],
  ["py-first-call-only", 'for call in message["tool_calls"]'],
  ["py-calls-any-global", "globals()"],
  ["py-one-round-too-many", "for _ in range"],
  ["py-four-requests", "for _ in range"],
  ["py-number-as-location", "return get_current_time(location)"],
  ["py-output-at-the-limit", "return result"],
  ["py-fallback-time", "except Exception"],
  ["py-tools-once", '"tools": TOOLS'],
  ["ts-twenty-calls", "for (const call of"],
] as const)("%s points at the line with %s", async ([fault, code]) => {
  const { checks } = await gradeLoop(faultAt(fault, "tool-loop"));
  expect(checks.find(({ status }) => status === "fail")?.location?.code).toContain(code);
});

test("a place in small letters costs one check, and the others are judged", async () => {
  expect(notPassed(await gradeLoop(faultAt("py-lowers-argument", "tool-loop")))).toEqual(["runs-tool"]);
});

test("a tool may be left to refuse an empty text that stands for a missing argument", async () => {
  const lenient = edited(PYTHON, 'json.loads(arguments)["location"]', 'json.loads(arguments).get("location", "")');
  const source = edited(
    lenient,
    "    hours = {",
    '    if not location:\n        raise ValueError("no location")\n    hours = {',
  );
  expect(notPassed(await gradeLoop({ "tool_loop.py": source }))).toEqual([]);
});

test("where two lines could be meant, neither is pointed at", async () => {
  const twice = 'messages.append({"role": "tool", "tool_call_id": call["id"], "content": result[:5]})';
  const source = edited(PYTHON, twice.replace("[:5]", ""), `${twice}\n            continue\n            ${twice}`);
  const { location } = checkIn(await gradeLoop({ "tool_loop.py": source }), "returns-result");
  expect(location?.code).not.toContain("tool_call_id");
});

test("a promise that never settles is noticed while the server listens", async () => {
  const source = edited(TYPESCRIPT, "return String(message.content);", "return new Promise(() => {});");
  const report = await gradeLoop({ "tool_loop.ts": source }, { only: ["direct-answer"] });
  expect(checkIn(report, "direct-answer").counterexample?.actual).toBe("a promise that never settles");
});

test("a tool behind a decorator that leaves no function is graded", async () => {
  const decorator = "def tool(function):\n    return {'run': function}\n\n\n@tool\ndef get_current_time";
  const decorated = edited(PYTHON, "def get_current_time", decorator);
  const source = edited(decorated, "return get_current_time(location)", "return get_current_time['run'](location)");
  expect(notPassed(await gradeLoop({ "tool_loop.py": source }))).toEqual([]);
});

test("the student's own key and address never reach the program", async () => {
  const folder = folderWith({
    "tool_loop.py":
      "import os\ndef run_conversation(question):\n    raise Exception([v for k, v in os.environ.items() if 'KEY' in k or 'URL' in k])\n",
  });
  const env = { OPENAI_API_KEY: "mine", ANTHROPIC_API_KEY: "mine", OTHER_KEY: "mine", OPENAI_BASE_URL: "mine" };
  const { stdout } = await toolgrade(["grade", folder, ...FLAGS, "--format", "json"], { env });
  const actual = JSON.parse(stdout).checks[0].counterexample.actual;
  expect(actual).toContain("not-a-real-key");
  expect(actual).not.toContain("mine");
});

test.for([
  ["What time is it in Oslo and New York?", /In Oslo it is [\d:]+\. In New York it is/],
  ["上海和东京现在几点？", /In 上海 it is [\d:]+\. In 东京 it is/],
  ["Hello", /I am a scripted model/],
] as const)("try plays the model for %s", async ([question, answer]) => {
  const { exitCode, stdout } = await toolgrade(["try", question, inLesson("solutions/python"), ...FLAGS]);
  expect(stdout).toMatch(answer);
  expect(exitCode).toBe(0);
});

test.for(LANGS)("the assignment in %s names only variables that are set", (lang) => {
  const assignment = readFileSync(inLesson(lang === "en" ? "ASSIGNMENT.md" : `ASSIGNMENT.${lang}.md`), "utf8");
  const names = assignment.match(/\b[A-Z]+(_[A-Z]+)+\b/g) ?? [];
  expect(names.length).toBeGreaterThan(20);
  expect(names.filter((name) => !Object.hasOwn(WORLD.variables, name))).toEqual([]);
});

describe.skipIf(!hasSandbox)("in the sandbox", () => {
  test.for([
    inLesson("solutions/python"),
    inLesson("solutions/typescript"),
    faultAt("py-stops-where-the-chapter-does", "tool-loop"),
  ])("%s gets the same report", async (sample) => {
    const { stdout } = await toolgrade(["grade", sample, ...FLAGS, "--format", "json", "--sandbox"]);
    expect(JSON.parse(stdout)).toEqual(await gradeLoop(sample));
  });
});
