import { readFileSync } from "node:fs";
import { parse } from "csv-parse/sync";
import { strFromU8, unzipSync } from "fflate";
import { expect, test } from "vitest";
import { CANVAS, Course, RIGHT, SQUARES } from "../run/course.ts";

const entries = (course: Course, name: string) =>
  Object.fromEntries(
    Object.entries(unzipSync(readFileSync(course.path(name)))).map(([file, bytes]) => [file, strFromU8(bytes)]),
  );

test("Moodle gets a page under each participant's number, and the comment column", async () => {
  const course = new Course({
    "class/Ann Lee_11_assignsubmission_file/work.py": RIGHT,
    "class/Bo Li_12_assignsubmission_file/work.py": SQUARES,
    "sheet.csv":
      "Identifier,Full name,Status,Grade,Maximum grade,Feedback comments\nParticipant 11,Ann Lee,Submitted for grading,,10,\nParticipant 12,Bo Li,Submitted for grading,,10,\n",
  });
  await course.batch("--roster", "sheet.csv");
  const files = entries(course, "out/moodle-feedback.zip");
  expect(Object.keys(files)).toEqual([
    "Ann Lee_11_assignsubmission_file_feedback.html",
    "Bo Li_12_assignsubmission_file_feedback.html",
  ]);
  expect(Object.values(files).map((page) => [page.includes("Not doubled"), page.includes("Ann Lee")])).toEqual([
    [false, true],
    [true, false],
  ]);
  const rows = parse<Record<string, string>>(course.read("out/moodle-upload.csv"), { bom: true, columns: true });
  expect(rows[1]?.["Feedback comments"]).toContain("6/10");
});

test("Canvas gets each feedback under the name of the student's own file", async () => {
  const course = new Course({
    "class/doeann_101_5001_work.py": SQUARES,
    "class/cyruiz_LATE_103_5003_work.py": RIGHT,
    "canvas.csv": CANVAS,
  });
  await course.batch("--roster", "canvas.csv", "--column", "HW 3");
  const files = entries(course, "out/canvas-feedback.zip");
  expect(Object.keys(files).sort()).toEqual(["cyruiz_LATE_103_5003_work.py", "doeann_101_5001_work.py"]);
  expect(files["doeann_101_5001_work.py"]).toContain("Not doubled");
});

test("a git clone gets a Markdown file to commit", async () => {
  const course = new Course({
    "class/hw-ann/work.py": SQUARES,
    "class/hw-ann/.git/HEAD": "ref: refs/heads/main\n",
    "class/hw-bo/work.py": RIGHT,
    "class/hw-bo/.git/HEAD": "ref: refs/heads/main\n",
  });
  await course.batch();
  const [first = ""] = course.list("out/feedback");
  expect([first, course.read(`out/feedback/${first}`)]).toEqual([
    expect.stringMatching(/ann\.md$/),
    expect.stringContaining("Not doubled"),
  ]);
});
