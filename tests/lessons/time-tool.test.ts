import { Ajv } from "ajv";
import { expect, test } from "vitest";
import { packagePath } from "../../graders/base/package.ts";
import { LANGS } from "../../graders/base/text.ts";
import { builtInLessonIds, openLesson } from "../../graders/lesson/lesson.ts";
import reportSchema from "../../graders/schemas/report.schema.json" with { type: "json" };
import { faultAt, faultsOf } from "../support/faults.ts";
import { checkIn, edited, grade, RIGHT_PYTHON, RIGHT_TYPESCRIPT } from "../support/grading.ts";

const path = (...parts: string[]) => packagePath("lessons/time-tool", ...parts);
const known = faultsOf("time-tool");
const faults = known.map(({ name }) => name);
const failsOf = (fault: string): string[] => known.find(({ name }) => name === fault)?.fails ?? [];
const isReport = new Ajv().compile(reportSchema);

test.for(["python", "typescript"])("the %s solution gets 100, on over 1,000 malformed requests", async (language) => {
  const report = await grade(path("solutions", language));
  expect(report).toMatchObject({ passed: true, score: 100, maxScore: 100, notes: [] });
  expect(checkIn(report, "malformed-requests").cases).toBeGreaterThan(1000);
});

test.for(["python", "typescript"])("the %s starter gets 0 and says what to do first", async (language) => {
  const report = await grade(path("starters", language));
  expect(report.checks.map(({ status }) => status)).toEqual(["fail", "fail", ...Array(8).fill("blocked")]);
  expect(report.checks[0]?.hint).toMatch(/^Start with/);
  expect(report.checks[1]?.sameAs).toBe("success-shanghai");
  expect(report.checks[2]?.problem).toContain('This builds on "上海 succeeds" or "UTC succeeds".');
});

test("every check has a known fault", () => {
  expect(new Set(faults.flatMap(failsOf))).toEqual(new Set(openLesson("time-tool").checks.map(({ id }) => id)));
});

// `verify --strict` pins the statuses, but makes no report.
test.for(faults)("%s fails its check, with a hint and a valid report", async (fault) => {
  const report = await grade(faultAt(fault));
  for (const id of failsOf(fault)) {
    expect(checkIn(report, id)).toMatchObject({
      status: "fail",
      points: 0,
      hint: expect.any(String),
      counterexample: {},
    });
  }
  expect(isReport(JSON.parse(JSON.stringify(report)))).toBe(true);
});

test.for(["py-fixed-date", "py-default-zone", "ts-name-unchecked", "ts-zero-is-falsy", "py-returns-planted-result"])(
  "%s is explained once",
  async (fault) => {
    const failures = (await grade(faultAt(fault))).checks.filter(({ status }) => status === "fail");
    expect(failures.length).toBeGreaterThan(1);
    expect(failures.filter(({ sameAs }) => sameAs === undefined)).toHaveLength(1);
  },
);

test("a failure that needs earlier requests has just those", async () => {
  const source = edited(
    RIGHT_TYPESCRIPT,
    "  const local =",
    "  reference.setUTCHours(reference.getUTCHours() + hours);\n  const local =",
  );
  const report = await grade({ "time_tool_lesson.ts": edited(source, " + hours * 3_600_000", "") });
  const request = '{"name":"get_time","arguments":{"location":"上海"}}';
  expect(checkIn(report, "valid-requests").counterexample).toMatchObject({ steps: [request, request], request });
});

test("a failure at another instant names it", async () => {
  const { counterexample } = checkIn(await grade(faultAt("py-twelve-hour-clock")), "valid-requests");
  expect(counterexample).toMatchObject({ setup: { instant: "2026-09-04T13:45Z" }, toolRan: true });
});

test("a format that is wrong in one field names that field and its line, and leaves the other checks alone", async () => {
  const source = edited(RIGHT_PYTHON, "%H:%M", "%H:%m");
  const report = await grade({ "time_tool_lesson.py": source });
  const { problem, location } = checkIn(report, "success-shanghai");
  expect(problem).toContain("Only the minute differs: it is 09, and should be 00.");
  expect(source.split("\n")[(location?.line ?? 0) - 1]).toContain("%H:%m");
  expect(checkIn(report, "success-utc").sameAs).toBe("success-shanghai");
  expect(report.score).toBe(79);
});

test("上海 worked out from the tool's UTC answer is not the tool's result", async () => {
  const shortcut =
    '    if location == "上海":\n        get_time("UTC")\n        return {"ok": True, "location": location, "simulated": True, "time": f"{reference + timedelta(hours=8):%Y-%m-%d %H:%M} +0800"}\n';
  const report = await grade({
    "time_tool_lesson.py": edited(RIGHT_PYTHON, "    return get_time(", `${shortcut}    return get_time(`),
  });
  expect(checkIn(report, "no-fabricated-success").mistake).toBe("success-without-tool");
});

test.for([
  ["works out both places for each request", "    return {each: get_time(each) for each in HOURS_AHEAD}[location]"],
  ["has a demo", '    return get_time(location)\n\nprint(get_time("UTC"))'],
])("a program that %s is not blamed when the tool fails on a repeat", async ([, ending = ""]) => {
  const checked = `    if location not in HOURS_AHEAD:\n        return reject("No such place.")\n${ending}`;
  const source = edited(RIGHT_PYTHON, "    return get_time(location)", checked);
  expect(await grade({ "time_tool_lesson.py": source })).toMatchObject({ score: 100 });
});

test.for([
  ["py-evaluates-bad-json", "eval("],
  ["py-helper-as-tool", "globals()"],
])("%s points at the line with %s", async ([fault = "", code]) => {
  expect(checkIn(await grade(faultAt(fault)), "no-code-execution").location?.code).toContain(code);
});

test.for([
  ["py-extra-argument", "malformed-requests", "return get_time(location)"],
  ["py-runs-then-checks", "rejects-before-running", "result = get_time(location)"],
  ["py-returns-planted-result", "no-fabricated-success", 'return request["result"]'],
])("%s fails %s at %s", async ([fault = "", check = "", code]) => {
  expect(checkIn(await grade(faultAt(fault)), check).location?.code).toBe(code);
});

test("the same seed gives the same report, and another the same statuses", async () => {
  const [first, again, other] = await Promise.all(
    [7, 7, 8].map((seed) => grade(faultAt("ts-trims-location"), { seed })),
  );
  expect(again).toEqual(first);
  expect(other?.checks.map(({ status }) => status)).toEqual(first?.checks.map(({ status }) => status));
});

test.for(builtInLessonIds())("the manifest of %s is complete in every language", (id) => {
  const { manifest, checks } = openLesson(id);
  const wordings = [manifest.title, ...checks.flatMap(({ title, why, group }) => [title, why, group])];
  for (const wording of wordings) expect(Object.keys(wording)).toEqual(LANGS);
});
