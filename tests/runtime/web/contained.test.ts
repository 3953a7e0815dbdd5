// The sandbox's own attempts, in a browser. Each ends by itself and stays small, so that it harms nothing if a wall fails.
import { once } from "node:events";
import { existsSync } from "node:fs";
import { chmod } from "node:fs/promises";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { checksForComputer } from "../../../graders/grade/needs-computer.ts";
import { SANDBOX_LIMITS } from "../../../graders/runtime/sandbox/limits.ts";
import { type BrowserRuntime, openBrowser } from "../../../graders/runtime/web/chromium/open-browser.ts";
import { Course } from "../../classroom/run/course.ts";
import { CHROMIUM } from "../../site/site.ts";
import { folderWith, grade, notPassed, RIGHT_PYTHON, RIGHT_TYPESCRIPT, toolgrade } from "../../support/grading.ts";
import { attempt, BOTH, rightBut } from "../sandbox/contained.ts";
import { HOSTILE } from "../sandbox/hostile.ts";
import { ALL_REFUSED, pastPython } from "./past-python.ts";

const quoted = JSON.stringify;

describe.skipIf(!CHROMIUM)("in a browser", { timeout: 240_000 }, () => {
  let runtime: BrowserRuntime;
  beforeAll(async () => {
    runtime = await openBrowser();
  });
  afterAll(() => runtime.close());

  test.for(BOTH)("%s reads and writes no file of the machine's or of an earlier student's", async (language) => {
    const [secret, planted] = [join(folderWith({ secret: "x" }), "secret"), join(folderWith(), "planted")];
    const code = {
      python: `seen = [os.path.exists(each) for each in (${quoted(secret)}, "/tmp/left")] + ["PATH" in os.environ and ${quoted(process.env.PATH)} == os.environ["PATH"]]
os.makedirs(os.path.dirname(${quoted(planted)}))
for each in (${quoted(planted)}, "/tmp/left"): open(each, "w").close()
return seen`,
      javascript: `const seen = [fs.existsSync(${quoted(secret)}), fs.existsSync("/tmp/left"), process.env.PATH === ${quoted(process.env.PATH)}];
fs.mkdirSync(${quoted(join(planted, ".."))}, { recursive: true });
for (const each of [${quoted(planted)}, "/tmp/left"]) fs.writeFileSync(each, "");
return seen;`,
    }[language];
    for (const _ of ["first", "second"])
      expect(await attempt(language, code, { runtime })).toEqual([false, false, false]);
    expect(existsSync(planted)).toBe(false);
  });

  test("code that gets past its interpreter reaches no server and no storage", async () => {
    let asked = 0;
    const server = createServer((_, response) =>
      response.writeHead(200, { "access-control-allow-origin": "*" }).end(String(++asked)),
    );
    await once(server.listen(0, "127.0.0.1"), "listening");
    onTestFinished(() => void server.close());
    const address = `http://127.0.0.1:${(server.address() as AddressInfo).port}/`;
    expect(await attempt("python", pastPython(address), { runtime })).toBe(ALL_REFUSED);
    const importing = `await (0, eval)(${quoted(`import(${quoted(address)})`)});`;
    expect([await attempt("javascript", importing, { runtime }), asked]).toEqual([expect.stringMatching(/^threw/), 0]);
  });

  test.for(BOTH.flatMap((language) => Object.keys(HOSTILE).map((deed) => [deed, language] as const)))(
    "%s in %s costs its own check at most, or needs a computer",
    async ([deed, language]) => {
      const report = await grade(rightBut(language, HOSTILE[deed]?.[language] ?? ""), {}, { runtime, shrinks: false });
      const forComputer = checksForComputer(report).map(({ id }) => id);
      const lost = notPassed(report).filter((id) => !forComputer.includes(id));
      expect(lost.filter((id) => id !== "malformed-requests")).toEqual([]);
      if (HOSTILE[deed]?.costs) expect(report.passed).toBe(false);
    },
  );

  test.for(["Buffer.alloc(limit + 1)", "new ArrayBuffer(limit + 1)", "new Float64Array(limit / 8 + 1)"])(
    "%s is refused at once",
    async (making) => {
      const code = `const limit = ${SANDBOX_LIMITS.memoryMegabytes * 2 ** 20}; ${making};`;
      expect(await attempt("javascript", code, { runtime })).toBe("threw: RangeError: Array buffer allocation failed");
    },
  );

  test("smaller buffers are what they are in Node", async () => {
    const code = `class Own extends Uint8Array {}
      const bytes = new TextEncoder().encode("ab");
      return [bytes.constructor === Uint8Array, bytes.buffer instanceof ArrayBuffer, Buffer.from("a") instanceof Uint8Array,
        new Own(2).slice(1) instanceof Own, Uint8Array.name, [...Int16Array.from([1, 2])], Buffer.from(bytes).toString()];`;
    expect(await attempt("javascript", code, { runtime })).toEqual(await attempt("javascript", code));
  });

  test("a program that holds too much in many buffers is ended, before its time is up", async () => {
    const code = `const held = Array.from({ length: 12 }, () => Buffer.alloc(${SANDBOX_LIMITS.memoryMegabytes} * 1e5));
      for (let i = 0; i < 1e11; i++) held[i % 12][0]++;`;
    await expect(attempt("javascript", code, { runtime })).rejects.toThrow('{"kind":"crashed"}');
  });

  test("batch writes the same results, and gives no score to what needs Linux", async () => {
    const course = new Course({
      "toolgrade.json": "{}",
      "class/ann/time_tool_lesson.py": RIGHT_PYTHON.replace("%H", "%I"),
      "class/bo/time_tool_lesson.ts": RIGHT_TYPESCRIPT,
      "class/cy/time_tool_lesson.py": `import threading\nthreading.Thread(target=print).start()\n${RIGHT_PYTHON}`,
    });
    const run = await toolgrade(["batch", "class", "--out", "out", "--seed", "1", "--runtime", "browser"], {
      cwd: course.folder,
    });
    expect([run.exitCode, course.scores()]).toEqual([0, { ann: "95", bo: "100", cy: "" }]);
    expect(run.stdout).toMatch(/cy: .*threads.*Linux/);
    await course.run(["batch", "class", "--out", "plain", "--seed", "1", "--no-sandbox"]);
    for (const file of ["ann.json", "bo.json"])
      expect(course.read(`out/students/${file}`)).toBe(course.read(`plain/students/${file}`));
  });
});

test.skipIf(process.platform === "win32")("a browser that can't start its own sandbox is refused", async () => {
  const folder = folderWith({
    browser: '#!/bin/sh\necho "No usable sandbox!" >&2\n',
    "class/ann/time_tool_lesson.py": RIGHT_PYTHON,
  });
  await Promise.all([chmod(folder, 0o755), chmod(join(folder, "browser"), 0o755)]);
  const env = { TOOLGRADE_BROWSER: join(folder, "browser") };
  const run = await toolgrade(["batch", "class", "--out", "out", "--runtime", "browser"], { cwd: folder, env });
  expect(run).toMatchObject({ exitCode: 2, stderr: expect.stringMatching(/own sandbox.*--no-sandbox/s) });
});
