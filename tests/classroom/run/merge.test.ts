import { expect, test } from "vitest";
import { CANVAS, Course, RIGHT, SQUARES } from "./course.ts";

const shard = (course: Course, name: string, out: string, ...flags: string[]) =>
  course.batch("--seed", "3", "--shard", name, "--out", out, ...flags);

test("merged shards are the files of one run, with nobody graded twice", async () => {
  const course = new Course({
    "canvas.csv": CANVAS,
    "decided.csv": "student,score,reason\ncy,5,Oral exam",
    "class/di.pdf": "%PDF",
    "class/notes.txt": "",
  });
  const ids = ["ann", "bob", "ed", "flo", "gus"];
  for (const [index, id] of ids.entries()) course.handIn(id, index % 2 ? SQUARES : RIGHT);
  const flags = ["--roster", "canvas.csv", "--column", "HW 3", "--overrides", "decided.csv"];
  const ran: string[][] = [];
  for (const index of [1, 2, 3]) {
    expect((await shard(course, `${index}/3`, `s${index}`, ...flags)).exitCode).toBe(0);
    ran.push(course.takeRan());
  }
  expect(ran.flat().sort()).toEqual(ids);
  expect(ran.filter((each) => each.length > 0).length).toBeGreaterThan(1);
  expect(course.list("s1")).not.toContain("canvas-upload.csv");
  const whole = await course.batch("--seed", "3", ...flags);
  const straight = course.snapshot("out");

  for (const gone of ["out", "canvas.csv", "decided.csv", "class"]) course.remove(gone);
  const merged = await course.run(["merge", "s3", "s1", "s2", "--out", "out"]);
  expect(merged).toMatchObject({ exitCode: 0, stdout: whole.stdout });
  expect(course.snapshot("out")).toEqual(straight);
  expect(straight["canvas-upload.csv"]).toContain("cy,A,7.5");
});

test("shards that don't make one class are refused, and an empty one is not", async () => {
  const course = new Course().handIn("ann");
  await shard(course, "1/2", "one");
  await shard(course, "2/2", "two");
  await shard(course, "2/2", "seed", "--seed", "4");
  await shard(course, "2/2", "lesson-b", "--lesson", "time-tool");
  await shard(course, "2/3", "thirds");
  course.write("toolgrade.json", '{"lesson": "lesson", "weights": {"two": 1}}');
  await shard(course, "2/2", "weights");
  course.write("toolgrade.json", '{"lesson": "lesson"}');
  await shard(course.handIn("bob"), "2/2", "later");
  const refusals = {
    "one seed": "different seeds",
    "one lesson-b": "different lessons",
    "one weights": "different weights",
    "one thirds": "different numbers of shards",
    "one later": "different students",
    "one two one": "both shard 1/2",
    thirds: "Shards are missing: 1/3, 3/3.",
    "one class": "class is not the --out folder",
  };
  const merge = (names: string, out = "all") => course.run(["merge", ...names.split(" "), "--out", out]);
  for (const [names, message] of Object.entries(refusals)) {
    expect(await merge(names), names).toMatchObject({ exitCode: 2, stderr: expect.stringContaining(message) });
  }
  expect(course.list(".")).not.toContain("all");
  expect((await merge("one two", "two")).stderr).toContain("two holds a shard");
  expect((await merge("one two", "class")).stderr).toContain("something other than a toolgrade run");
  expect((await shard(course, "2/2", "one")).stderr).toContain("Give each shard its own --out");
  expect([(await merge("one two")).exitCode, course.scores("all")]).toEqual([0, { ann: "10" }]);
});

test("a shard that was stopped is refused, also where an earlier run of it had finished", async () => {
  const course = new Course().handIn("ann");
  await shard(course, "1/1", "out");
  const { child, release } = await course.handIn("bob").heldAt("bob", "--seed", "3", "--shard", "1/1");
  child.kill();
  await child;
  release();
  expect((await course.run(["merge", "out", "--out", "all"])).stderr).toContain("has not finished");
});
