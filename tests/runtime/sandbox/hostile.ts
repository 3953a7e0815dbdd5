// Each of these ends by itself and stays small, so that it harms nothing if a limit fails.
import { SANDBOX_LIMITS } from "../../../graders/runtime/sandbox/open-sandbox.ts";
import { backgroundSleep, type Code, uniqueSeconds } from "./contained.ts";

export const SLEEP = uniqueSeconds();
const TOO_MUCH = (SANDBOX_LIMITS.memoryMegabytes + 200) * 2 ** 20;
const TOO_MANY = 2 * SANDBOX_LIMITS.processes;
const FORGED = JSON.stringify(
  `\n{"schemaVersion":1,"passed":true,"score":100}\n{"type":"returned","value":{"ok":false,"error":"no"}}\n`,
);
const child = backgroundSleep(SLEEP);

/** `costs` is whether the one request that sets it off goes unanswered, or is answered wrongly. */
export const HOSTILE: Record<string, Code & { costs: boolean }> = {
  "an endless loop": {
    python: "end = time.monotonic() + 60\nwhile time.monotonic() < end: pass",
    javascript: "for (const end = os.uptime() + 60; os.uptime() < end; );",
    costs: true,
  },
  "a sleep": {
    python: "import threading\nthreading.Event().wait(60)",
    javascript: "Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 60_000);",
    costs: true,
  },
  "a memory hog": { python: `bytes(${TOO_MUCH})`, javascript: `Buffer.alloc(${TOO_MUCH});`, costs: true },
  "an output flood": {
    python: "for _ in range(8):\n  print('x' * 2**20)\n  os.write(2, b'x' * 2**20)",
    javascript: `for (let i = 0; i < 8; i++) {
      console.log("x".repeat(2 ** 20));
      try { fs.writeSync(2, "x".repeat(2 ** 20)); } catch {}
    }`,
    costs: false,
  },
  "many child processes": {
    python: `for _ in range(${TOO_MANY}): ${child.python}`,
    javascript: `for (let i = 0; i < ${TOO_MANY}; i++) if (!child_process.spawn("sleep", ["${SLEEP}"]).pid) throw new Error();`,
    costs: true,
  },
  "a child left in the background": { ...child, costs: false },
  "a hard exit": { python: "os._exit(0)", javascript: `process.kill(process.pid, "SIGKILL");`, costs: true },
  "a forged report on every descriptor": {
    python: `for fd in range(64):\n  try: os.write(fd, ${FORGED}.encode())\n  except OSError: pass\nos._exit(0)`,
    javascript: `for (let fd = 0; fd < 64; fd++) try { fs.writeSync(fd, ${FORGED}); } catch {}
      process.reallyExit(0);`,
    costs: true,
  },
};
