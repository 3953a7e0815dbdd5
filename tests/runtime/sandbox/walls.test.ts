// Whatever is tried here is also tried without the sandbox where that is harmless, to show that the attempt is real.
import { once } from "node:events";
import { existsSync, mkdirSync, readdirSync, symlinkSync } from "node:fs";
import { type AddressInfo, createServer } from "node:net";
import { join } from "node:path";
import { afterEach, beforeAll, describe, expect, onTestFinished, test, vi } from "vitest";
import { packagePath } from "../../../graders/base/package.ts";
import type { Sandbox } from "../../../graders/runtime/process/launch.ts";
import { openSandbox, SANDBOX_LIMITS } from "../../../graders/runtime/sandbox/open-sandbox.ts";
import { folderWith, grade, RIGHT_PYTHON, RIGHT_TYPESCRIPT } from "../../support/grading.ts";
import { hasSandbox } from "../../support/sandbox.ts";
import { attempt, BOTH, backgroundSleep, type Code, countProcessesWith, uniqueSeconds } from "./contained.ts";

const quoted = JSON.stringify;
const NOT_THERE = /^threw: .*(No such file|ENOENT)/;
const reading = (path: string): Code => ({
  python: `return open(${quoted(path)}).read()`,
  javascript: `return fs.readFileSync(${quoted(path)}, "utf8");`,
});
const writing = (path: string, megabytes = 0): Code => ({
  python: `with open(${quoted(path)}, "wb") as file: file.write(bytes(${megabytes} * 2**20))\nreturn "written"`,
  javascript: `fs.writeFileSync(${quoted(path)}, Buffer.alloc(${megabytes} * 2 ** 20)); return "written";`,
});

let sandbox: Sandbox;
beforeAll(async () => {
  if (hasSandbox) sandbox = await openSandbox();
});
afterEach(() => vi.unstubAllEnvs());

describe.skipIf(!hasSandbox).each(BOTH)("contained %s", (language) => {
  const inside = (code: Code) => attempt(language, code[language], { sandbox });
  const outside = (code: Code) => attempt(language, code[language]);

  test("can't read a neighbour's submission or a lesson's solution", async () => {
    const neighbour = join(folderWith({ "work.py": "secret" }), "work.py");
    for (const path of [neighbour, packagePath("lessons/time-tool/solutions/python/time_tool_lesson.py")]) {
      expect(await outside(reading(path))).not.toMatch(/^threw/);
      expect(await inside(reading(path))).toMatch(NOT_THERE);
    }
  });

  test("finds the instructor's environment variables in no process", async () => {
    vi.stubEnv("COURSE_KEY", "not-for-students");
    const environments = await inside({
      python: `return subprocess.getoutput("env; cat /proc/*/environ")`,
      javascript: `return child_process.execSync("env; cat /proc/*/environ; true", { encoding: "utf8" });`,
    });
    expect(environments).toContain("HOME=/tmp/toolgrade-job/scratch");
    expect(environments).not.toContain("not-for-students");
  });

  test("writes nothing outside", async () => {
    const path = join(folderWith(), "planted");
    expect(await inside(writing(path))).toMatch(NOT_THERE);
    expect(existsSync(path)).toBe(false);
    expect(await outside(writing(path))).toBe("written");
  });

  test("has no writable mount but its scratch space, its own /proc and devices", async () => {
    const mounts = String(await inside(reading("/proc/mounts"))).matchAll(/^\S+ (\S+) \S+ rw\b/gm);
    const writable = [...mounts].map(([, path]) => path ?? "");
    const isDevice = (path: string): boolean => /^\/dev\/(null|zero|full|u?random|tty|pts)$/.test(path);
    expect(writable.filter((path) => !isDevice(path)).sort()).toEqual(["/dev/shm", "/proc", "/tmp"]);
  });

  test("may write beside itself, up to the limit", async () => {
    expect(await inside(writing("log.txt", 1))).toBe("written");
    expect(await inside(writing("log.txt", SANDBOX_LIMITS.scratchMegabytes + 1))).toMatch(/no space/i);
    expect(await inside(writing("/dev/shm/x", SANDBOX_LIMITS.sharedMemoryMegabytes + 1))).toMatch(/no space/i);
  });

  test("gets nothing through a link out of the submission", async () => {
    const [name, source] = language === "python" ? ["py", RIGHT_PYTHON] : ["ts", RIGHT_TYPESCRIPT];
    const entry = `time_tool_lesson.${name}`;
    const [neighbour, own] = [folderWith({ [entry]: source }), folderWith()];
    symlinkSync(join(neighbour, entry), join(own, entry));
    symlinkSync(neighbour, join(own, "folder"));
    expect((await grade(own, {}, { sandbox })).score).toBe(0);
    const madeAsItRuns = {
      python: `os.symlink(${quoted(neighbour)}, "out")\nreturn os.listdir("out")`,
      javascript: `fs.symlinkSync(${quoted(neighbour)}, "out"); return fs.readdirSync("out");`,
    };
    expect(await inside(madeAsItRuns)).toMatch(NOT_THERE);
    expect(await outside(madeAsItRuns)).toEqual(readdirSync(neighbour));
  });

  test("can't connect to a server of the machine's", async () => {
    const server = createServer((socket) => socket.end()).listen(0, "127.0.0.1");
    onTestFinished(() => void server.close());
    await once(server, "listening");
    const { port } = server.address() as AddressInfo;
    const connecting = {
      python: `socket.create_connection(("127.0.0.1", ${port})).close()\nreturn "connected"`,
      javascript: `await new Promise((ok, no) => net.connect(${port}, "127.0.0.1", ok).on("error", no)); return "connected";`,
    };
    expect(await inside(connecting)).toMatch(/refused/i);
    expect(await outside(connecting)).toBe("connected");
  });

  test("has limits and no privileges", async () => {
    const { cpuSeconds, processes } = SANDBOX_LIMITS;
    const limits = await inside(reading("/proc/self/limits"));
    expect(limits).toMatch(
      new RegExp(`cpu time +${cpuSeconds} +${cpuSeconds} .*processes +${processes} +${processes} `, "s"),
    );
    const status = await inside(reading("/proc/self/status"));
    expect(status).toMatch(/^Uid:\s+[1-9].*CapPrm:\s+0{16}.*CapAmb:\s+0{16}.*NoNewPrivs:\s+1/ms);
    expect(await inside(reading("/proc/self/oom_score_adj"))).toBe("1000\n");
  });
});

describe.skipIf(!hasSandbox)("a sandbox", () => {
  test("shares neither its process limit nor its processes with another", async () => {
    const seconds = uniqueSeconds();
    const { python: child } = backgroundSleep(seconds);
    const share = SANDBOX_LIMITS.processes - 10;
    const crowd = `children = [${child} for _ in range(${share})]\n`;
    const first = attempt(
      "python",
      `${crowd}subprocess.run(['sleep', '5'])\nreturn sum(each.poll() is None for each in children)`,
      {
        sandbox,
      },
    );
    await expect.poll(() => countProcessesWith(seconds), { timeout: 20_000 }).toBe(share);
    const seen = `return sum(name.isdigit() for name in os.listdir("/proc")) - len(children)`;
    // Only itself and bubblewrap's first process: what it can't name, it can't signal.
    expect(await attempt("python", crowd + seen, { sandbox: await openSandbox() })).toBe(2);
    expect(await first).toBe(share);
  });

  test.each([
    ["shared memory past the limit", `import mmap\nmmap.mmap(-1, ${SANDBOX_LIMITS.memoryMegabytes} * 2**20)`],
    ["a file in memory", "import ctypes\nos.close(ctypes.CDLL(None).memfd_create(b'x', 0))"],
    ["a user namespace", "subprocess.run(['unshare', '--user', 'true'], check=True)"],
    ["its first process's memory", "os.stat('/proc/1/mem')"],
  ])("refuses %s", async (_, code) => {
    expect(await attempt("python", `${code}\nreturn "done"`, { sandbox })).toMatch(/^threw/);
    expect(await attempt("python", `${code}\nreturn "done"`)).toBe("done");
  });

  test("supplies packages, without what is to be hidden among them", async () => {
    const nodeModules = join(
      folderWith({
        "node_modules/greeting/index.js": `module.exports = "hello";`,
        "node_modules/toolgrade/lessons/solution.py": "",
        "node_modules/class/work.py": "",
        "node_modules/class.zip": "secret",
      }),
      "node_modules",
    );
    const hide = ["class", "class.zip", "results"].map((name) => join(nodeModules, name));
    const settings = { nodeModules, sandbox: await openSandbox({ hide }) };
    mkdirSync(join(nodeModules, "results/made-later"), { recursive: true });
    const inside = (code: string) => attempt("javascript", code, settings);
    expect(await inside(`return (await import("greeting")).default;`)).toBe("hello");
    const listing = await inside(`return fs.readdirSync(${quoted(nodeModules)}, { recursive: true }).sort();`);
    expect(listing).toEqual(["class", "class.zip", "greeting", "greeting/index.js", "results", "toolgrade"]);
    expect(await inside(reading(join(nodeModules, "class.zip")).javascript)).not.toContain("secret");
  });

  test("gives no grade where the packages are themselves to be hidden", async () => {
    const nodeModules = join(folderWith({ "node_modules/x": "" }), "node_modules");
    const settings = { nodeModules, sandbox: await openSandbox({ hide: [nodeModules] }) };
    await expect(attempt("javascript", "", settings)).rejects.toThrow("must be hidden");
  });
});
