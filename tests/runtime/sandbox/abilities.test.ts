// What a right program does outside, it can do inside.

import { chmodSync, mkdirSync, readdirSync, symlinkSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { execa } from "execa";
import { afterEach, beforeAll, describe, expect, onTestFinished, test, vi } from "vitest";
import { packagePath } from "../../../graders/base/package.ts";
import type { Sandbox } from "../../../graders/runtime/process/launch.ts";
import { findPython } from "../../../graders/runtime/process/python.ts";
import { openSandbox } from "../../../graders/runtime/sandbox/open-sandbox.ts";
import { faultsOf } from "../../support/faults.ts";
import { folderWith, grade, RIGHT_PYTHON } from "../../support/grading.ts";
import { hasSandbox } from "../../support/sandbox.ts";
import { attempt, type LanguageId } from "./contained.ts";

const ABILITIES: readonly (readonly [LanguageId, string, string, unknown])[] = [
  [
    "python",
    "zoneinfo",
    "import datetime, zoneinfo\nreturn str(datetime.datetime(2026, 1, 1, tzinfo=zoneinfo.ZoneInfo('Asia/Tokyo')).utcoffset())",
    "9:00:00",
  ],
  ["python", "sqlite3", "import sqlite3\nreturn sqlite3.connect('x.db').execute('select 2').fetchone()[0]", 2],
  ["python", "ssl", "import ssl\nreturn ssl.create_default_context().check_hostname", true],
  [
    "python",
    "32 threads at once",
    `import threading, concurrent.futures as futures
barrier = threading.Barrier(32)
with futures.ThreadPoolExecutor(32) as pool: return len(set(pool.map(lambda _: barrier.wait(20), range(32))))`,
    32,
  ],
  [
    "python",
    "multiprocessing",
    "import multiprocessing\nwith multiprocessing.Pool(2) as pool: return pool.map(abs, [-1])",
    [1],
  ],
  [
    "python",
    "its own interpreter",
    "return subprocess.check_output([sys.executable, '-c', 'print(1)'], text=True)",
    "1\n",
  ],
  ["python", "its user's name", "import getpass\nreturn len(getpass.getuser()) > 0", true],
  [
    "python",
    "an asyncio server on localhost",
    `import asyncio
async def main():
    server = await asyncio.start_server(lambda _, writer: writer.write(b"hi"), "127.0.0.1", 0)
    reader, writer = await asyncio.open_connection("localhost", server.sockets[0].getsockname()[1])
    return (await reader.readexactly(2)).decode()
return asyncio.run(main())`,
    "hi",
  ],
  [
    "javascript",
    "fetch from a server on localhost",
    `const server = (await import("node:http")).createServer((_, response) => response.end("hi"));
    await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
    return (await fetch("http://localhost:" + server.address().port)).text();`,
    "hi",
  ],
  ["javascript", "WebAssembly", "return new WebAssembly.Memory({ initial: 16 }).buffer.byteLength;", 2 ** 20],
  [
    "javascript",
    "a worker",
    `const { Worker } = await import("node:worker_threads");
    return new Promise((resolve) => new Worker("process.exit(7)", { eval: true }).on("exit", resolve));`,
    7,
  ],
  ["javascript", "its temporary folder", "return fs.readdirSync(fs.mkdtempSync(os.tmpdir() + '/x'));", []],
];

describe.skipIf(!hasSandbox)("inside the sandbox", () => {
  let sandbox: Sandbox;
  beforeAll(async () => {
    sandbox = await openSandbox();
  });
  afterEach(() => vi.unstubAllEnvs());

  test.each(ABILITIES)("%s has %s", async (language, _, code, expected) => {
    expect(await attempt(language, code, { sandbox })).toEqual(expected);
  });

  const lesson = packagePath("lessons/time-tool");
  const faults = faultsOf("time-tool").slice(0, 3);
  test.each(["solutions/python", "solutions/typescript", "starters/typescript", ...faults.map(({ path }) => path)])(
    "%s gets the report that it gets outside",
    async (folder) => {
      expect(await grade(resolve(lesson, folder), {}, { sandbox })).toEqual(await grade(resolve(lesson, folder)));
    },
  );

  test("Python's host is compiled already", async () => {
    const code =
      "return os.path.exists(next(f.f_globals['__cached__'] for f, _ in __import__('traceback').walk_stack(None) if f.f_globals['__name__'] == 'toolgrade_host.server'))";
    expect(await attempt("python", code, { sandbox })).toBe(true);
  });

  test("a strict umask keeps nothing from a program", async () => {
    const before = process.umask(0o077);
    onTestFinished(() => void process.umask(before));
    const report = await grade({ "inner folder/time_tool_lesson.py": RIGHT_PYTHON }, {}, { sandbox });
    expect(report.score).toBe(100);
  });

  test("a virtual environment in a private home folder works, and shows nothing around it", async () => {
    const home = folderWith({ ".ssh/key": "", "course/grades.csv": "" });
    const [base, course] = [join(home, "links/python3"), join(home, "course")];
    mkdirSync(join(home, "links"));
    symlinkSync((await findPython()).executable, base);
    await execa(base, ["-m", "venv", "--without-pip", course]);
    const [version = ""] = readdirSync(join(course, "lib"));
    writeFileSync(join(course, "lib", version, "site-packages/greeting.py"), "word = 'hello'");
    chmodSync(course, 0o700);
    vi.stubEnv("HOME", home);
    const code = `import greeting\nreturn [greeting.word, *os.listdir(${JSON.stringify(home)}), *os.listdir(sys.prefix)]`;
    const seen = await attempt("python", code, { sandbox, python: join(course, "bin/python") });
    expect(seen).toEqual(expect.arrayContaining(["hello", "course", "pyvenv.cfg"]));
    expect(seen).not.toContain(".ssh");
    expect(seen).not.toContain("grades.csv");
  });
});
