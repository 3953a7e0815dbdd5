import { existsSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { runBatch } from "../../../graders/classroom/run/run-batch.ts";
import { packAs, writeDownload } from "../../support/lms.ts";
import { zipOf } from "../../support/zip.ts";
import { BATCH, CANVAS, Course, RIGHT, SQUARES } from "./course.ts";

const RIGHT_JS = "function double(n) { return 2 * n; }";

test("every student gets a row, and what needs a person has no score", async () => {
  const course = new Course({
    "class/ann/work.py": RIGHT,
    "class/bob.py": SQUARES,
    "class/cy.zip": zipOf({ "hw/work.js": RIGHT_JS, "hw/old.rar": "Rar!" }),
    "class/di.pdf": "%PDF",
    "class/ed/work.py": "def double(:",
    "class/notes.txt": "nobody's",
  });
  const { exitCode, stdout, stderr } = await course.batch();
  expect(exitCode).toBe(0);
  expect(course.scores()).toEqual({ ann: "10", bob: "6", cy: "10", di: "", ed: "0" });
  expect(course.grades().bob).toMatchObject({ max_score: "10", passed: "false", two: "6", three: "0", note: "" });
  expect(course.grades().cy?.note).toContain("old.rar was not opened");
  expect(JSON.parse(course.read("out/students/bob.json"))).toMatchObject({ score: 6, lesson: "doubling" });
  expect(course.list("out/students").filter((name) => name.startsWith("di"))).toEqual(["di.html"]);
  expect(course.read("out/index.html")).toContain("Graded without the sandbox.");
  expect(stdout).toContain("Students: 5. With a score: 4. Passed: 2. Mean: 6.5/10.");
  expect(stdout).toMatch(/Need a person \(2\)\n {2}di: .*di\.pdf.*\n {2}ed: The work did not load. .*syntax/i);
  expect(stdout).toContain("Files that belong to nobody (1)\n  notes.txt");
  expect(stderr).toMatch(/^(Graded \d\/5.*\n)+Graded 5\/5$/);
  expect(course.list("tmp")).toEqual([]);
});

test("a Moodle team's grade goes to its members, not to the participant who has the team's number", async () => {
  const course = new Course({
    "class/1_2_assignsubmission_file/work.py": RIGHT,
    "class/2_1_assignsubmission_file/work.py": SQUARES,
    "worksheet.csv": [
      "Identifier,Full name,Group,Grade,Maximum Grade",
      ...["1,Ann,1", "2,Bo,2", "3,Cy,1", "4,Di,Team C"].map((line) => `Participant ${line},,10`),
    ].join("\n"),
  });
  await course.batch("--roster", "worksheet.csv");
  expect(course.scores()).toEqual({ 1: "10", 2: "6", 3: "10", 4: "" });
  expect(course.read("out/moodle-upload.csv")).toContain("Participant 2,Bo,2,6,10");
});

test("the library's entry tells its progress, and returns the rows", async () => {
  const course = new Course().handIn("ann").handIn("bob", SQUARES);
  const done: number[] = [];
  const { assignments } = await runBatch({
    input: course.path("class"),
    out: course.path("out"),
    config: course.path("toolgrade.json"),
    sandbox: false,
    onProgress: (progress) => done.push(progress.done),
  });
  expect(assignments[0]?.results.rows.map(({ score }) => score)).toEqual([10, 6]);
  expect(done).toEqual([0, 1, 2]);
});

test("a Canvas download and gradebook give late marks, names and a file to upload", async () => {
  const course = new Course({ "canvas.csv": CANVAS });
  const work = [
    { id: "101", name: "Ann", files: { "work.py": RIGHT } },
    { id: "102", name: "Bob", files: { "work.py": SQUARES }, late: true },
    { id: "999", name: "Guest", files: { "work.py": RIGHT } },
  ];
  writeDownload(course.path("class"), packAs("canvas", work));
  const { stdout } = await course.batch("--roster", "canvas.csv", "--column", "HW 3");
  expect(course.grades()).toMatchObject({
    102: { name: "王小明", score: "6", late: "true" },
    103: { score: "", note: "Nothing was handed in." },
    999: { score: "10", note: expect.stringMatching(/^Not on the roster. .* 103 \(Cy Ruiz\)/) },
  });
  expect(course.read("out/canvas-upload.csv")).toMatch(/\n"Doe, Ann",101,007,ann,A,15\r\n王小明,102,008,bob,A,9\r\n$/);
  expect(stdout).toContain("Not handed in (1)\n  103 (Cy Ruiz)");
  expect(stdout).toMatch(/not in the file to upload \(1\)\n {2}999/);

  await course.batch();
  expect(course.list("out")).not.toContain("canvas-upload.csv");
});

test("work that a check cannot judge is scored out of the other checks", async () => {
  const course = new Course({ "canvas.csv": CANVAS })
    .handIn("ann", 'def double(n):\n    return 4 if n == 2 else "not judged"\n')
    .handIn("bob", 'def double(n):\n    return "not judged"\n');
  await course.batch("--roster", "canvas.csv", "--column", "12");
  expect(course.grades()).toMatchObject({ ann: { score: "6", max_score: "6", passed: "true" }, bob: { score: "" } });
  expect(course.read("out/canvas-upload.csv")).toMatch(/ann,A,15\r\n$/);
});

test("names in another encoding stop the run until the flags name it", async () => {
  const zhang = Buffer.from("d5c5c8fd", "hex");
  const course = new Course({
    "class.zip": zipOf([{ name: Buffer.concat([zhang, Buffer.from(".py")]), content: RIGHT }]),
    "roster.csv": Buffer.concat([Buffer.from("id,name\n7,"), zhang]),
  });
  const run = (...flags: string[]) => course.run(["batch", "class.zip", "--out", "out", "--no-sandbox", ...flags]);
  expect(await run()).toMatchObject({ exitCode: 2, stderr: expect.stringMatching(/--zip-encoding.*张三|张三.*--zip/) });
  expect(existsSync(course.path("out"))).toBe(false);
  await run("--zip-encoding", "gb18030", "--roster", "roster.csv", "--roster-encoding", "gb18030");
  expect(course.grades()).toMatchObject({ 张三: { score: "10" }, 7: { name: "张三" } });
});

describe("overrides", () => {
  const header = "student,score,replacement,reason\n";

  test("stand in reruns without the flag, and after their file has gone", async () => {
    const course = new Course({
      "class/di.rar": "Rar!",
      "by-hand/di/work.py": RIGHT,
      "roster.csv": "id,email\nann,a@example.edu\ndi,\nzoe,",
      "decided.csv": `${header}A@example.edu,8.5,,Appeal\ndi,,by-hand/di,Unpacked\nzoe,7,,Oral exam`,
    }).handIn("ann", SQUARES);
    const rerun = async () => [(await course.batch("--roster", "roster.csv")).exitCode, course.scores()];
    await course.batch("--roster", "roster.csv", "--overrides", "decided.csv");
    expect(course.grades()).toMatchObject({
      ann: { score: "8.5", two: "6", note: "Appeal" },
      di: { score: "10", note: "Unpacked" },
      zoe: { score: "7", note: "Oral exam" },
    });
    course.write("decided.csv", course.read("decided.csv").replace("8.5", "9"));
    expect(await rerun()).toEqual([0, { ann: "9", di: "10", zoe: "7" }]);
    course.remove("decided.csv");
    expect(await rerun()).toEqual([0, { ann: "9", di: "10", zoe: "7" }]);
    expect((await course.batch("--lesson", "time-tool")).stderr).toContain("keeps overrides for the lesson doubling");
    course.write("decided.csv", header);
    expect(await rerun()).toEqual([0, { ann: "6", di: "", zoe: "" }]);
  });

  test("each member of a group gets the grade, and a decision is about one of them", async () => {
    const members = ["1", "2", "3"].map((id) => `  - :name: Member ${id}\n    :sid: '${id}'\n`).join("");
    const course = new Course({
      "class/submission_1/work.py": SQUARES,
      "class/submission_metadata.yml": `submission_1:\n  :submitters:\n${members}`,
      "decided.csv": `${header}2,0,,Took no part`,
    });
    await course.batch("--overrides", "decided.csv");
    expect(course.scores()).toEqual({ 1: "6", 2: "0", 3: "6" });
  });

  test.each([
    ["anne,5,,Typo", 'line 2: there is no student "anne"'],
    ["ann,11,,Bonus", "above the maximum of 10"],
    ["ann,-1,,Penalty", '"-1" is not a score'],
    ["ann,5,,One\nANN,6,,Two", "the same student as on line 2"],
  ])("%j is refused before any grading", async (line, message) => {
    const course = new Course({ "decided.csv": header + line }).handIn("ann");
    const result = await course.batch("--overrides", "decided.csv");
    expect(result).toMatchObject({ exitCode: 2, stdout: "", stderr: expect.stringContaining(message) });
    expect(course.takeRan()).toEqual([]);
  });
});

test.each([
  ["--jobs 0", "--jobs must be 1 or more"],
  ["--shard 1/2", "--shard needs --seed"],
  ["--shard 3/2 --seed 1", "K from 1 to N, not 3/2"],
  ["--shard half", "Give K/N"],
  ["--column HW", "--column needs --roster"],
  ["--python ./no-such-python", "Python was not found"],
])("%s is refused in one line", async (flags, message) => {
  const course = new Course().handIn("ann");
  const { exitCode, stderr } = await course.batch(...flags.split(" "));
  expect([exitCode, stderr.split("\n")]).toEqual([2, [expect.stringContaining(message)]]);
  expect(existsSync(course.path("out"))).toBe(false);
});

test("where there is no sandbox, nothing runs", async () => {
  const course = new Course().handIn("ann");
  const { exitCode, stderr } = await course.run(["batch", "class", "--out", "out"], { env: { PATH: course.folder } });
  expect([exitCode, course.takeRan()]).toEqual([2, []]);
  expect(stderr).toMatch(/Add --runtime browser .*The sandbox needs .*--no-sandbox goes ahead/);
});

test("a machine without Python gives no zeros, and loses no reports", async () => {
  const course = new Course({ "class/bob.js": RIGHT_JS }).handIn("ann");
  await course.batch();
  const { exitCode, stdout, stderr } = await course.run(BATCH, { env: { PATH: course.folder } });
  expect([exitCode, course.scores()]).toEqual([2, { ann: "", bob: "10" }]);
  expect(stdout).toMatch(/Grader failed \(1\)\n {2}ann: Python was not found/);
  expect(stderr).toContain("The grader failed on 1 of the students");
  course.takeRan();
  expect([(await course.batch()).exitCode, course.scores()]).toEqual([0, { ann: "10", bob: "10" }]);
  expect(course.takeRan()).toEqual([]);
});

test("a student's toolgrade.json changes nothing, also where the command is run in their folder", async () => {
  const course = new Course({
    "class/bob/toolgrade.json": '{"lesson": "../../lesson", "weights": {"three": "off"}, "lang": "zh-CN"}',
    "class/bob/json.py": 'raise SystemExit("imported by the grader")',
  }).handIn("bob", SQUARES);
  await course.batch("--seed", "1");
  await course.run(["batch", "..", "--out", "../../inside", "--no-sandbox", "--seed", "1"], {
    cwd: course.path("class/bob"),
  });
  expect(course.grades("inside").bob).toMatchObject({ score: "6", max_score: "10" });
  expect(course.snapshot("inside")).toEqual(course.snapshot("out"));
});
