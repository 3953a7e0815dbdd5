import { existsSync, readFileSync } from "node:fs";
import { expect, onTestFinished, test } from "vitest";
import { serveReview } from "../../graders/review/server.ts";
import { RIGHT } from "../classroom/run/course.ts";
import { hasSandbox } from "../support/sandbox.ts";
import { GRADES, gradeAgain, gradedCourse, KEY, startReview } from "./desk.ts";

const edit = (student: string, ...rulings: object[]) => ({ lesson: "doubling", students: [student], rulings });
const FULL_MARKS = edit("bo", { kind: "score", score: 15 });

test("only whoever has the address gets in, from this machine, and only to the results", async () => {
  const course = await gradedCourse();
  const { url, ask } = await startReview(course);
  expect(url.href).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/[\w-]{32}\/$/);
  if (process.platform === "linux") {
    const port = Number(url.port).toString(16).toUpperCase().padStart(4, "0");
    expect(readFileSync("/proc/net/tcp", "utf8")).toContain(` 0100007F:${port} 00000000:0000 0A`);
  }
  const page = await ask("");
  expect([page.status, page.headers["content-security-policy"]]).toEqual([200, "frame-ancestors 'none'"]);

  const nearly = url.pathname.replace(/.\/$/, "/");
  for (const path of ["/", "/api/class", "/doubling/grades.csv", nearly, `${nearly}api/class`])
    expect((await ask(path)).status, path).toBe(403);
  expect((await ask(`${nearly}api/decide`, { body: FULL_MARKS })).status).toBe(403);
  const foreign = [
    { Host: `rebound.example:${url.port}` },
    { Host: "127.0.0.1" },
    { Origin: "https://elsewhere.example" },
    { Origin: "http://127.0.0.1" },
    { Origin: "null" },
  ];
  for (const headers of foreign) {
    const answers = [await ask("api/class", { headers }), await ask("api/decide", { headers, body: FULL_MARKS })];
    expect(
      answers.map(({ status }) => status),
      JSON.stringify(headers),
    ).toEqual([403, 403]);
  }

  const outside = [
    "../roster.csv",
    "..%2Froster.csv",
    "pages/..%2F..%2F/index.html",
    "pages/doubling/students/..%2F..%2F..%2Froster.csv",
  ];
  for (const path of [...outside, "api/student?lesson=doubling&id=../../roster.csv"])
    expect((await ask(path)).status, path).toBeGreaterThanOrEqual(400);
  const named = await ask("api/decide", { body: edit("bo", { kind: "replacement", path: course.path("class/ann") }) });
  expect(named.status).toBe(400);
  for (const name of ["/../../escaped.py", "/a\\..\\..\\escaped.py", "escaped.py"]) {
    const body = new FormData();
    body.set("about", JSON.stringify({ lesson: "doubling", students: ["bo"] }));
    body.set(name, new Blob([RIGHT]));
    expect((await fetch(new URL("api/replace", url), { method: "POST", body })).status, name).toBe(400);
  }
  expect([course.scores(GRADES).bo, existsSync(course.path("out/replacements"))]).toEqual(["", false]);

  for (const path of [
    "api/student?lesson=doubling&id=ann",
    "pages/doubling/index.html",
    "pages/doubling/students/ann.html",
  ]) {
    const { text } = await ask(path);
    expect(
      ["sk-0****", KEY, "kept-at-home"].map((each) => text.includes(each)),
      path,
    ).toEqual([true, false, false]);
  }
  expect((await ask("pages/index.html")).text).toContain("Falling behind");

  const taken = await course.run(["review", "out", "--no-open", "--port", url.port]);
  expect([taken.exitCode, taken.stderr]).toEqual([2, expect.stringContaining("Give another --port")]);

  const own = await serveReview(course.path("out"), { by: "" });
  onTestFinished(own.close);
  const [first, second] = [await fetch(own.ticketUrl), await fetch(own.ticketUrl)];
  expect([first.url, second.status]).toEqual([own.url, 403]);
  expect(new URL(own.url).pathname).not.toBe(url.pathname);
});

test("what was answered as saved survives a kill, a second desk and a batch run; a bad edit changes nothing", async () => {
  const course = await gradedCourse();
  const [one, other] = await Promise.all([startReview(course), startReview(course)]);
  const points = (student: string, points: number) => ({
    body: edit(student, { kind: "manual", item: "explains", points }),
  });
  const tooMany = await one.ask("api/decide", points("ann", 6));
  expect([tooMany.status, tooMany.text]).toEqual([400, expect.stringMatching(/explains.*maximum of 5/)]);

  const [, ...answers] = await Promise.all([
    gradeAgain(course),
    one.ask("api/decide", points("ann", 5)),
    other.ask("api/decide", points("bo", 2)),
  ]);
  answers.push(await one.ask("api/decide", points("cy", 4)));
  one.child.kill("SIGKILL");
  expect(answers.map(({ status }) => status)).toEqual([200, 200, 200]);
  expect(course.scores(GRADES)).toEqual({ ann: "15", bo: "8", cy: "9" });

  const undone = await other.ask("api/undo", { body: { lesson: "doubling", ...JSON.parse(answers[2]?.text ?? "") } });
  expect([undone.status, course.scores(GRADES).cy]).toEqual([200, ""]);
  other.child.kill("SIGINT");
  expect((await other.child).exitCode).toBe(0);
});

test.skipIf(!hasSandbox)("a replacement runs in the sandbox, even where the class was graded without", async () => {
  const course = await gradedCourse();
  const { url, ask } = await startReview(course);
  const peeks = `import os\ndef double(n):\n    return 0 if os.path.exists(${JSON.stringify(course.path("roster.csv"))}) else 2 * n\n`;
  const body = new FormData();
  body.set("about", JSON.stringify({ lesson: "doubling", students: ["bo"], reason: "Sent by mail." }));
  body.set("/mailed/work.py", new Blob([peeks]));
  body.set("/mailed/notes.txt", new Blob(["Sorry."]));
  const answer = await fetch(new URL("api/replace", url), { method: "POST", body });
  expect(answer.status, await answer.text()).toBe(200);
  expect(course.grades(GRADES).bo?.auto_score).toBe("10");
  expect((await ask("api/student?lesson=doubling&id=bo")).text).toContain("Sorry.");
});
