import { execa, execaSync } from "execa";
import { describe, expect, test } from "vitest";
import { findPython } from "../../../graders/runtime/process/python.ts";
import { CLI } from "../../support/grading.ts";
import { BATCH, Course, SQUARES } from "./course.ts";

const classOfFour = (): Course => new Course().handIn("ann").handIn("bob", SQUARES).handIn("cy").handIn("di", SQUARES);

test("a rerun keeps the seed, grades only changed work, and drops who has left", async () => {
  const course = classOfFour();
  await course.batch();
  const first = course.snapshot("out");
  expect(course.takeRan()).toEqual(["ann", "bob", "cy", "di"]);
  course.handIn("ann");
  expect((await course.batch("--jobs", "7")).stdout).toContain("Unchanged, and not graded again: 4.");
  expect([course.takeRan(), course.snapshot("out")]).toEqual([[], first]);

  course.handIn("bob").remove("class/cy");
  course.write("out/students/ann.pdf", "the instructor's own");
  await course.batch();
  expect([course.takeRan(), course.scores()]).toEqual([["bob"], { ann: "10", bob: "10", di: "6" }]);
  expect(course.list("out/students").join(" ")).toBe("ann.html ann.json ann.pdf bob.html bob.json di.html di.json");
  expect(course.list("out/state/reports")).toHaveLength(3);

  await course.batch("--out", "other");
  const seedIn = (out: string): number => JSON.parse(course.read(`${out}/students/ann.json`)).seed;
  expect(seedIn("other")).not.toBe(seedIn("out"));
});

test("whatever bears on the grade has work graded again, and nothing else does", async () => {
  const course = new Course().handIn("ann");
  const flags: string[] = [];
  const regrades = async (change: () => unknown): Promise<boolean> => {
    await change();
    expect((await course.batch(...flags)).exitCode).toBe(0);
    return course.takeRan().length > 0;
  };
  const makeVenv = async () => {
    await execa((await findPython()).executable, ["-m", "venv", "--without-pip", course.path("venv")]);
    flags.push("--python", course.path(process.platform === "win32" ? "venv/Scripts/python" : "venv/bin/python"));
  };
  const install = () => {
    const script = "import sysconfig; open(sysconfig.get_path('purelib') + '/new.py', 'w')";
    return execa(flags.at(-1) ?? "", ["-c", script]);
  };
  const changes = {
    first: () => {},
    seed: () => flags.push("--seed", "5"),
    language: () => flags.push("--lang", "zh-TW"),
    limits: () => flags.push("--time-scale", "2"),
    weights: () => course.write("toolgrade.json", '{"lesson": "lesson", "weights": {"two": 16}}'),
    fixture: () => course.write("lesson/fixtures.json", "[]"),
    import: () => course.write("shared.ts", "export const FACTOR = 1 + 1;"),
    data: () => course.write("class/ann/data.txt", "1"),
    interpreter: makeVenv,
    packages: install,
    damage: () => course.write(`out/state/reports/${course.list("out/state/reports")[0]}`, ""),
  };
  for (const [name, change] of Object.entries(changes)) expect(await regrades(change), name).toBe(true);
  const harmless = () => {
    for (const file of ["lesson/ASSIGNMENT.md", "lesson/solutions/python/work.py", "class/ann/.git/HEAD"]) {
      course.write(file, "new");
    }
  };
  expect(await regrades(harmless)).toBe(false);
  expect(course.scores()).toEqual({ ann: "20" });
});

test("the grader's own failure is retried", async () => {
  const course = new Course().handIn("ann");
  const checks = course.read("lesson/checks.ts");
  course.write(
    "lesson/checks.ts",
    checks.replace("const { outcome }", 'if (process.env.BROKEN) throw Error("ours");$&'),
  );
  expect((await course.run(BATCH, { env: { BROKEN: "1" } })).exitCode).toBe(2);
  expect(course.grades().ann).toMatchObject({ score: "", note: expect.stringContaining("ours") });
  expect([(await course.batch()).exitCode, course.scores()]).toEqual([0, { ann: "10" }]);
});

test.skipIf(process.platform === "win32").each(["SIGINT", "SIGKILL"] as const)(
  "after %s the same command goes on, and ends with the same files",
  async (signal) => {
    const course = classOfFour();
    const { child, release } = await course.heldAt("cy");
    child.kill(signal);
    const stopped = await child;
    release();
    expect(stopped.signal).toBe(signal);
    expect(course.list("tmp")).toHaveLength(signal === "SIGKILL" ? 1 : 0);
    if (signal === "SIGINT") expect(stopped.stderr).toContain("Run the same command");
    expect(course.takeRan()).toEqual(["ann", "bob", "cy"]);
    const { seed } = JSON.parse(course.read("out/toolgrade-run.json"));

    expect((await course.batch()).exitCode).toBe(0);
    expect([course.takeRan(), course.list("tmp")]).toEqual([["cy", "di"], []]);
    await course.batch("--out", "straight", "--seed", String(seed));
    expect(course.snapshot("out")).toEqual(course.snapshot("straight"));
  },
);

test("a second run in the same folder is refused, and the first is not disturbed", async () => {
  const course = classOfFour();
  const { child, release } = await course.heldAt("bob", "--time-scale", "20");
  expect(await course.batch()).toMatchObject({ exitCode: 2, stderr: expect.stringContaining("Another run is using") });
  release();
  expect([(await child).exitCode, course.scores()]).toEqual([0, { ann: "10", bob: "6", cy: "10", di: "6" }]);
});

test.each([
  [{ "out/grades.csv": "last term's" }, "something other than a toolgrade run"],
  [{ "out/toolgrade-run.json": '{"formatVersion": 2}' }, "format version 2"],
  [{ "out/toolgrade-run.json": "{" }, "can't be read as JSON"],
])("%j is left as it is", async (files, message) => {
  const course = new Course(files).handIn("ann");
  const before = course.snapshot("out");
  expect(await course.batch()).toMatchObject({ exitCode: 2, stderr: expect.stringContaining(message) });
  expect([course.snapshot("out"), course.list("out").length]).toEqual([before, 1]);
});

// The mount is in a namespace of its own, and goes with the shell.
const PRIVATE_MOUNTS = ["--map-root-user", "--mount"];
const canMount = !execaSync("unshare", [...PRIVATE_MOUNTS, "mount", "-t", "tmpfs", "small", "/mnt"], { reject: false })
  .failed;

describe.skipIf(!canMount)("on a full disk", () => {
  const SCRIPT = `
    disk=$1; pages=$2; shift 2
    mkdir -p $disk && mount -t tmpfs -o size=$((pages * 4))k small $disk || exit
    [ $disk = out ] || cat /dev/zero > tmp/filler
    "$@"; echo $? > first-exit; cp -r out first
    mount -o remount,size=2m $disk && "$@" && cp -r out second`;

  async function runTwice(course: Course, disk: "out" | "tmp", pages: number): Promise<string> {
    const command = [process.execPath, CLI, ...BATCH, "--seed", "1"];
    const { stderr } = await execa(
      "unshare",
      [...PRIVATE_MOUNTS, "sh", "-c", SCRIPT, "sh", disk, `${pages}`, ...command],
      {
        cwd: course.folder,
        env: { TMPDIR: course.path("tmp"), LC_ALL: "C.UTF-8" },
      },
    );
    await course.batch("--seed", "1", "--out", "straight");
    expect(course.read("first-exit")).toBe("2\n");
    expect(course.snapshot("second")).toEqual(course.snapshot("straight"));
    return stderr;
  }

  test.each([
    ["while grading", 3],
    ["in the middle of a page", 14],
    ["in the middle of the dashboard", 30],
  ])("%s, no file is left half written and the next run finishes", async (_, pages) => {
    const course = classOfFour();
    expect(await runTwice(course, "out", pages)).toMatch(/Cannot write .*ENOSPC.*Free some space/);
    const whole = Object.entries(course.snapshot("first")).filter(([name]) => !name.endsWith(".tmp"));
    expect(course.snapshot("straight")).toMatchObject(Object.fromEntries(whole));
  });

  test("for temporary files, nobody gets a zero", async () => {
    const course = classOfFour();
    await runTwice(course, "tmp", 1);
    expect(Object.values(course.scores("first"))).toEqual(["", "", "", ""]);
  });
});
