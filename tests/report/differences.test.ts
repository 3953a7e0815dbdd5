import fc from "fast-check";
import { expect, test } from "vitest";
import { differencesOf } from "../../graders/base/differences.ts";
import { FORMATS } from "../../graders/report/formats.ts";
import { safeReason } from "../../graders/report/log-safe.ts";
import { renderTrial } from "../../graders/report/trial.ts";
import { edited, grade, RIGHT_PYTHON } from "../support/grading.ts";
import { CONTEXT, checkOf, reportOf } from "./reports.ts";

const marks = (expected: string, actual: string): string[] =>
  differencesOf(expected, actual).map((each) => `${each.path ?? ""}|${each.expected.marked}|${each.actual.marked}`);

test.each([
  ['{"ok": true, "time": "09:00 +0800"}', '{"time": "09:00  +0800", "ok": true}', ["time|| "]],
  ['{"ok": true, "n": 1}', '{"ok": true, "n": "1"}', ['n|1|"1"']],
  ['{"ok": true, "n": 1}', '{"ok": true, "extra": 2}', ["n|1|"]],
  ['{"ok": true}', '{"ok": true, "constructor": 2}', ["constructor||2"]],
  ['a success with {"rows": [{"a": 10}]}', '{"ok": true, "rows": [{"a": 11}]}', ["rows[0].a|10|11"]],
  ['"It is noon."', '"It is noon. "', ["|| "]],
  ['a success with {"rows": []}', '{"ok": true, "rows": [1]}', ["rows[0]||1"]],
  ['"caf\u00e9"', '"cafe\u0301"', ["|\u00e9|e\u0301"]],
  ['get_time(location="UTC")', 'get_time(location="utc")', ["|UTC|utc"]],
  ["a  b  c", "a b c", ["| b |b"]],
  ['{"ok": true, "time": "09:00"}', '{"ok": false, "error": "no"}', []],
  ['a rejection: {"ok": false, "error": "<the reason>"}', '{"ok": false, "error": ""}', []],
  ["no success unless the tool ran", '{"ok": true}', []],
])("%s against %s", (expected, actual, found) => {
  expect(marks(expected, actual)).toEqual(found);
});

test("short strings that differ are marked, and each excerpt is its own text", () => {
  const short = fc.string({ unit: fc.constantFrom("a", "1", " ", "上", "😀", "\u0301"), maxLength: 10 });
  const property = fc.property(short, short, (one, other) => {
    fc.pre(one !== other);
    const texts = [one, other].map((each) => JSON.stringify(each));
    const [difference] = differencesOf(texts[0] ?? "", texts[1] ?? "");
    const sides = [difference?.expected, difference?.actual];
    expect(sides.map((side) => `${side?.before}${side?.marked}${side?.after}`)).toEqual(texts);
  });
  fc.assert(property, { seed: 1 });
});

const [expected, actual] = ['{"ok": true, "at": "上海 09:00"}', '{"ok": true, "at": "上海  09:00"}'];
const CARETS = /( +)got {6}"上海 <SPACE>09:00"\n\1 {15}\^{7}(?!\^)/;

test("every format that shows a result marks a doubled space", async () => {
  const report = reportOf([checkOf("a", "fail", { counterexample: { request: "{}", expected, actual } })]);
  const rendered = async (name: keyof typeof FORMATS): Promise<string> => (await FORMATS[name]())(report, CONTEXT);
  expect(await rendered("html")).toContain("&quot;上海 <mark>&lt;SPACE&gt;</mark>09:00");
  const texts = [
    await rendered("pretty"),
    await rendered("markdown"),
    (await rendered("junit")).replaceAll("&lt;", "<").replaceAll("&gt;", ">").replaceAll("&quot;", '"'),
    decodeURIComponent(await rendered("github")),
    JSON.parse(await rendered("gradescope")).tests[0].output,
    JSON.parse(await rendered("classroom50")).tests[0].message,
    JSON.parse(await rendered("prairielearn")).tests[0].message,
    renderTrial({ kind: "ran", lang: "en", steps: [], expected, actual, fault: { problem: "Wrong." } }, CONTEXT.style),
  ];
  for (const each of texts) expect(each).toMatch(CARETS);
});

test("the JSON report holds the differences", async () => {
  const { checks } = await grade({ "time_tool_lesson.py": edited(RIGHT_PYTHON, "%d %H", "%d  %H") });
  const [difference] = checks.flatMap(({ counterexample }) => counterexample?.differences ?? []);
  expect(difference).toMatchObject({ path: "time", expected: { marked: "" }, actual: { marked: " " } });
});

test("a reason that quotes a student is one short, harmless line", () => {
  const reason = safeReason(`::error::a\n##[error]b\x1b[2J${"\0".repeat(3e6)}`);
  expect(reason).toMatch(/^<U\+003A>:error::a<LF>##<U\+005B>error\]b<U\+001B>\[2J[^\n]*…$/);
  expect(reason.length).toBeLessThan(2100);
});
