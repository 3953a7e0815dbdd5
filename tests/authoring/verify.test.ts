import { describe, expect, test } from "vitest";
import { edited, type Files, folderWith, toolgrade } from "../support/grading.ts";

const wording = { en: "Ten or more" };
const MANIFEST = {
  formatVersion: 1,
  id: "ten",
  title: wording,
  entry: "main",
  names: [{ name: "big", kind: "function" }],
  groups: [{ title: wording, checks: [{ id: "sizes", points: 5, title: wording, why: wording }] }],
};
const checkOf = (numbers: number[]): string => `async (grading) => {
  const program = await grading.load();
  for (const n of ${JSON.stringify(numbers)}) {
    const { outcome } = await program.call("big", n);
    if (outcome.value !== n >= 10) return verdict(1, { mistake: "size", problem: verbatim("Wrong for " + n) });
  }
  return verdict(1);
}`;
const checks = (numbers: number[]): string => `
import { defineRubric, verbatim, verdict } from "toolgrade/kit";
export default defineRubric({ checks: { sizes: ${checkOf(numbers)} } });`;
const SOLUTION = "def big(n):\n    return n >= 10\n";
const LESSON: Files = {
  "lesson.json": JSON.stringify(MANIFEST),
  "checks.ts": checks([9, 10]),
  "solutions/python/main.py": SOLUTION,
  "starters/python/main.py": "def big(n):\n    pass\n",
  "faults/always/main.py": "def big(n):\n    return True\n",
  "faults/always/fault.json": '{"fails": ["sizes"], "why": "Everything is big."}',
};
const verify = (files: Files, ...flags: string[]) =>
  toolgrade(["verify", folderWith({ ...LESSON, ...files }), ...flags]);
const marks = (mutants: object): Files => ({
  "solutions/equivalents.json": JSON.stringify({ formatVersion: 1, mutants: { "python/main.py": mutants } }),
});

test("a sound rubric passes", async () => {
  const { exitCode, stdout } = await verify({});
  expect(stdout).toContain("5/5 mutants are killed (100%)");
  expect(exitCode).toBe(0);
});

test("the mutants' scores are spread out, and those under half are listed", async () => {
  const check = (id: string, points: number) => ({ id, points, title: wording, why: wording });
  const { stdout } = await verify({
    "lesson.json": JSON.stringify({
      ...MANIFEST,
      groups: [{ title: wording, checks: [check("sizes", 3), check("ten", 7)] }],
    }),
    "checks.ts": checks([9]).replace("checks: {", `checks: { ten: ${checkOf([10])},`),
  });
  expect(stdout).toContain("Under 50: 4/5 (80%)\n    0-9     2 ##\n");
  expect(stdout).toContain("  30-39     2 ##\n");
  expect(stdout).toContain("  70-79     1 #\n");
  expect(stdout).toContain("   30  python/main.py:2  big: n >= 10 → n > 10  [ten]");
  expect(stdout).not.toContain("n >= 9");
});

describe("a fault that is an edit", () => {
  const files = (rule: string): Files => ({
    "ASSIGNMENT.md": "Sizes: a number is **big** from\n`10` up.\n",
    "faults/late.diff": `why: Off by one.\nfails: sizes\nrule: ${rule}\n\nfile: python/main.py\n-    return n >= 10\n+    return n > 10\n`,
  });

  test("is shown under the rule that it breaks", async () => {
    const { exitCode, stdout } = await verify(files("A number is big from 10 up."), "--no-mutants");
    expect(stdout).toContain("  A number is big from 10 up.\n      0  late: sizes\n");
    expect(exitCode).toBe(0);
  });

  test("may quote several sentences, and each must be in the assignment", async () => {
    const both = await verify(files("A number is big\nrule: from 10 up"), "--no-mutants");
    expect(both.stdout).toContain("  A number is big\n      0  late: sizes\n  from 10 up\n      0  late: sizes\n");
    expect(await verify(files("A number is big\nrule: from 11 up"), "--no-mutants")).toMatchObject({ exitCode: 1 });
  });

  test("finds the packages that its solution finds", async () => {
    const { stdout, stderr } = await verify(
      {
        "node_modules/ten/index.js": "module.exports = 10;\n",
        "solutions/node/main.mjs": 'import ten from "ten";\nexport const big = (n) => n >= ten;\n',
        "faults/late.diff":
          "why: Late.\nfails: sizes\nfile: node/main.mjs\n-export const big = (n) => n >= ten;\n+export const big = (n) => n > ten;\n",
      },
      "--no-mutants",
      "--seeds=1",
    );
    expect(stdout + stderr).toContain("ok   2/2 known faults");
  });

  test("fails where the assignment does not state its rule", async () => {
    const { exitCode, stdout } = await verify(files("A number is big from 11 up."), "--no-mutants", "--seeds", "1");
    expect(stdout).toContain("faults/late.diff: The assignment does not hold the words of this rule.");
    expect(exitCode).toBe(1);
  });
});

describe("--strict", () => {
  const strictly = (files: Files) => verify(files, "--strict", "--no-mutants", "--seeds=1");

  test("finds a fault that costs a check which it does not name", async () => {
    const more = { id: "again", points: 5, title: wording, why: wording };
    const files = {
      "lesson.json": JSON.stringify({ ...MANIFEST, groups: [...MANIFEST.groups, { title: wording, checks: [more] }] }),
      "checks.ts": checks([9]).replace("checks: {", `checks: { again: ${checkOf([8])},`),
    };
    expect(await strictly(files)).toMatchObject({ exitCode: 1, stdout: expect.stringContaining("  again: fail\n") });
    expect(await verify(files, "--no-mutants", "--seeds=1")).toMatchObject({ exitCode: 0 });
  });

  test.for([
    ["size", 0, "The rubric holds."],
    ["other", 1, "sizes: size → other"],
  ] as const)("replays an example, which then shows the mistake %s", async ([mistake, exitCode, said]) => {
    const withExample = edited(
      checks([9]),
      'mistake: "size",',
      'mistake: "size", example: { steps: ["9"], expected: verbatim("no") },',
    );
    const replay = `replay: async () => ({ answers: [], finding: { mistake: "${mistake}" } }), checks: {`;
    const files = { "checks.ts": edited(withExample, "checks: {", replay) };
    expect(await strictly(files)).toMatchObject({ exitCode, stdout: expect.stringContaining(said) });
  });
});

test("a status that depends on the seed is exit 1", async () => {
  const byChance = { "checks.ts": edited(checks([9, 10]), "[9,10]", "grading.seed === 3 ? [10] : [9, 10]") };
  const { exitCode, stdout } = await verify(byChance, "--no-mutants");
  expect(stdout).toContain("sizes: fail (--seed 1), pass (--seed 3)");
  expect(exitCode).toBe(1);
});

test("a hole is shown as a diff, and the entry that is printed marks it", async () => {
  const loose = { "checks.ts": checks([0, 10]) };
  const found = await verify(loose);
  expect(found.stdout).toContain("solutions/python/main.py:2 survived\n-     return n >= 10\n+     return n >= 9\n");
  expect(found.stdout).toContain("4/5 mutants are killed (80%)");
  expect(found.exitCode).toBe(1);
  expect((await verify(loose, "--no-mutants")).exitCode).toBe(0);

  const [entry = ""] = /^\{.*^\}/ms.exec(found.stdout) ?? [];
  const unexplained = await verify({ ...loose, "solutions/equivalents.json": entry });
  expect(unexplained).toMatchObject({ exitCode: 2, stderr: expect.stringContaining("equivalents.json, field") });
  const marked = await verify({ ...loose, "solutions/equivalents.json": edited(entry, '""', '"9 is never sent."') });
  expect(marked).toMatchObject({ exitCode: 0, stdout: expect.stringContaining("1 marked as equivalent") });
});

test.each([
  ["a killed mark", marks({ "big: n >= 10 → n >= 9": "No." }), "but sizes fails it"],
  ["a stale mark", marks({ "big: n >= 11 → n >= 12": "No." }), "names no mutant"],
  ["a wrong solution", { "solutions/python/main.py": edited(SOLUTION, ">=", ">") }, "gets 0/5 with --seed 1"],
  ["a starter with points", { "starters/python/main.py": `${SOLUTION}# TODO\n` }, "starter gets 5/5"],
  ["a fault that passes", { "faults/always/main.py": SOLUTION }, "Everything is big."],
  ["a fault that doesn't load", { "faults/always/main.py": "def" }, "sizes: blocked"],
])("%s is exit 1", async (_, files, says) => {
  expect(await verify(files)).toMatchObject({ exitCode: 1, stdout: expect.stringContaining(says) });
});

test("a mutant that hangs is killed, and one that doesn't load is not counted", async () => {
  const source = 'TEN = int("10")\ndef big(n):\n    while n is None:\n        pass\n    return n >= TEN\n';
  const { stdout } = await verify({ "solutions/python/main.py": source });
  // Only `while False` survives, and `while n is not None` spins.
  expect(stdout).toContain("4/5 mutants are killed (80%); not counted: 0 marked as equivalent, 1 that do not load");
  expect(stdout).toMatch(/^\+ +while False:$/m);
});

test("a survivor is not taken for killed where every call is slow", async () => {
  const slow = "import time\ndef wait(value):\n    time.sleep(0.5)\n    return value\n";
  const files = {
    "lesson.json": JSON.stringify({ ...MANIFEST, limits: { callSeconds: 1 } }),
    "checks.ts": checks([10]),
    ...Object.fromEntries(["solutions", "starters"].map((kind) => [`${kind}/python/pace.py`, slow])),
    "solutions/python/main.py": "from pace import wait\ndef big(n):\n    return wait(n >= 10)\n",
  };
  const { stdout } = await verify(files, "--time-scale", "1.5");
  expect(stdout).toContain("+     return wait(n >= 9)");
});

describe("a broken lesson is exit 2, with the file and the field", () => {
  const check = (body: string): Files => ({ "checks.ts": `export default { checks: { sizes: ${body} } };` });
  test.each<[string, Files, RegExp]>([
    ["the manifest", { "lesson.json": JSON.stringify({ ...MANIFEST, entry: 3 }) }, /lesson\.json, field \/entry/],
    ["tools.json", { "tools.json": '[{"name": "a", "parameters": 1}]' }, /tools\.json, field \/0\/parameters/],
    ["checks.ts", { "checks.ts": "\nconst = 1" }, /checks\.ts:2:/],
    ["a missing check", check("1"), /checks\.ts, field checks\.sizes/],
    ["a check that throws", check("() => { throw new Error('oops') }"), /checks\.ts \(sizes\): oops/],
    ["no verdict", check("async () => {}"), /checks\.ts \(sizes\): the check's result is undefined/],
    ["a boolean", check("() => true"), /checks\.ts \(sizes\): the check's result is true/],
    [
      "a number for a message",
      check('async () => ({ status: "fail", cases: 1, finding: { mistake: "a", problem: 3 } })'),
      /checks\.ts \(sizes\): the check's finding\.problem /,
    ],
    ["fault.json", { "faults/always/fault.json": '{"fails": ["size"], "why": ""}' }, /fault\.json, field \/fails/],
  ])("%s", async (_, files, message) => {
    expect(await verify(files)).toEqual({ exitCode: 2, stdout: "", stderr: expect.stringMatching(message) });
  });
});

test.for(["await new Promise((end) => setTimeout(end, 1500))", "await 0; for (;;);"])(
  "a check has a time limit: %s",
  async (body) => {
    const lesson = folderWith({
      ...LESSON,
      "lesson.json": JSON.stringify({ ...MANIFEST, limits: { checkSeconds: 0.2 } }),
      "checks.ts": `export default { checks: { sizes: async () => { ${body} } } };`,
    });
    const run = await toolgrade(["grade", folderWith({ "main.py": SOLUTION }), "--lesson", lesson], {
      timeout: 60_000,
    });
    expect(run).toMatchObject({
      exitCode: 2,
      stderr: expect.stringMatching(/\(sizes\): the check did not end within 0.2 s/),
    });
  },
);

test("a check that waits for ever, with nothing left running, is no pass", async () => {
  const waits = `export default { checks: { sizes: async (grading) => {
    await (await grading.load()).call("big", 1);
    await new Promise(() => {});
  } } };`;
  const work = folderWith({ "main.py": "import os\ndef big(n):\n    os._exit(1)\n" });
  const result = await toolgrade(["grade", work, "--lesson", folderWith({ ...LESSON, "checks.ts": waits })]);
  expect(result).toEqual({ exitCode: 2, stdout: "", stderr: expect.stringContaining("a promise that never settles") });
});
