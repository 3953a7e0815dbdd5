import { expect, test } from "vitest";
import { MissingPackage } from "../../graders/base/errors.ts";
import type { Report } from "../../graders/schemas/report.generated.ts";
import { edited, grade, RIGHT_PYTHON } from "../support/grading.ts";

const python = (source: string) => ({ "time_tool_lesson.py": source });
const firstProblem = ({ checks }: Report) => checks.find(({ status }) => status !== "pass");
const IMPORTING = python(`import absent_package.part\n${RIGHT_PYTHON}`);

test("a listed package that is not installed leaves no score, and the message installs it", async () => {
  const refusal = await grade(IMPORTING, {}, { packages: ["absent_package"] }).catch((error) => error);
  expect(refusal).toBeInstanceOf(MissingPackage);
  expect(refusal.message).toContain("pip install absent-package");
});

test("so does one whose absence is reported in a new error, as a framework does for its parts", async () => {
  const rewording = `try:\n    import absent_part\nexcept ImportError as error:\n    raise ModuleNotFoundError("Install it.") from error\n`;
  const report = await grade(python(rewording + RIGHT_PYTHON));
  expect([report.missingImports, firstProblem(report)?.hint]).toEqual([
    ["absent_part"],
    expect.not.stringContaining("no such name"),
  ]);
  const listed = grade(python(rewording + RIGHT_PYTHON), {}, { packages: ["absent_part"] });
  await expect(listed).rejects.toBeInstanceOf(MissingPackage);
});

test("any other import that fails is scored, and named for a person", async () => {
  expect(await grade(IMPORTING)).toMatchObject({ score: 0, loaded: false, missingImports: ["absent_package"] });
});

test("a key in the source costs nothing, earns a note, and is masked wherever code is shown", async () => {
  const key = `sk-${"a1B2".repeat(8)}`;
  const right = await grade(python(`KEY = "${key}"\n${RIGHT_PYTHON}`));
  expect(right).toMatchObject({ score: 100, notes: [expect.stringContaining("key")] });
  const broken = await grade(python(`KEY = undefined_name("${key}")\n${RIGHT_PYTHON}`));
  expect(firstProblem(broken)?.location?.code).toContain("undefined_name");
  expect(JSON.stringify(broken)).not.toContain(key);
});

test("another language's spelling of a value is named", async () => {
  const report = await grade(python(edited(RIGHT_PYTHON, '"simulated": True', '"simulated": true')));
  expect(firstProblem(report)?.hint).toContain("In Python this value is written True, not true");
});

test("a line that reaches for the grader is listed for a person, and a comment is not", async () => {
  const source = `# __toolgrade__ is not mine\n${RIGHT_PYTHON}\nimport hashlib\nhashlib.sha256 = hashlib.md5\n`;
  const { score, attention } = await grade(python(source));
  expect(score).toBe(100);
  expect(attention).toMatchObject([{ kind: "reaches-inside", location: { code: "hashlib.sha256 = hashlib.md5" } }]);
});

test.for([
  [
    "a swallowed exception",
    '    try:\n        {}["argument"]\n    except Exception:\n        return reject("no")\n',
    /caught.*KeyError/,
    '{}["argument"]',
  ],
  [
    "a return left above",
    '    return {"ok": False, "error": "later"}\n',
    /never runs/,
    'return {"ok": False, "error": "later"}',
  ],
  [
    "a refusal made by a helper",
    '    if len(raw) < 900:\n        return reject("short")\n',
    /./,
    'return reject("short")',
  ],
] as const)("%s is shown at its line", async ([, added, hint, code]) => {
  const problem = firstProblem(await grade(python(edited(RIGHT_PYTHON, "    try:", `${added}    try:`))));
  expect(problem).toMatchObject({ hint: expect.stringMatching(hint), location: { code } });
});

test("a constant that a failed top level never reached is put down to that failure", async () => {
  const source =
    'require("absent-package");\nconst WHY = "no";\nfunction dispatch() { return { ok: false, error: WHY }; }\nfunction getTime() {}\nvar reference = new Date();';
  expect(firstProblem(await grade({ "time_tool_lesson.cjs": source }))?.message).toContain("absent-package");
});
