import { type ChildProcess, spawnSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

const TASKKILL_MS = 3000;

/**
 * Ends a process and its descendants by force. It is synchronous, because it also runs as the grader exits.
 * `mark` is a text in the environment of these processes and no others.
 */
export function killTree(child: ChildProcess, mark?: string): void {
  const { pid } = child;
  if (pid === undefined) return;
  if (process.platform === "win32") {
    // Windows finds a tree only through its living root, and soon gives a dead one's id to another process.
    if (child.exitCode === null && child.signalCode === null) tryTaskkill(pid);
    child.kill("SIGKILL");
    return;
  }
  ifStillThere(() => process.kill(-pid, "SIGKILL"));
  if (process.platform === "linux" && mark !== undefined) killThoseThatLeftTheGroup(pid, mark);
}

/** A school's PC may forbid it. The children of a Node process end with it even so, unless they are detached. */
function tryTaskkill(pid: number): void {
  const taskkill = join(process.env.SYSTEMROOT ?? "C:\\Windows", "System32", "taskkill.exe");
  spawnSync(taskkill, ["/pid", String(pid), "/t", "/f"], { stdio: "ignore", timeout: TASKKILL_MS, windowsHide: true });
}

function killThoseThatLeftTheGroup(leader: number, mark: string): void {
  const pids = readdirSync("/proc").map(Number).filter(Boolean);
  const newest = Number(readFileSync("/proc/loadavg", "latin1").split(" ")[4]);
  // Only a younger process can be a descendant. Ids wrap around.
  const isYounger = (pid: number): boolean => pid > leader || (newest < leader && pid <= newest);
  for (const pid of pids.filter(isYounger)) {
    ifStillThere(() => readFileSync(`/proc/${pid}/environ`).includes(mark) && process.kill(pid, "SIGKILL"));
  }
}

/** On Linux, the id of a process's only child. Not every kernel lists `children`. */
export function childOf(parent: number): number | undefined {
  let child: number | undefined;
  for (const pid of readdirSync("/proc").map(Number).filter(Boolean).reverse()) {
    ifStillThere(() => {
      if (readFileSync(`/proc/${pid}/status`, "latin1").includes(`\nPPid:\t${parent}\n`)) child = pid;
    });
    if (child !== undefined) break;
  }
  return child;
}

export function ifStillThere(action: () => void): void {
  try {
    action();
  } catch {
    // It has ended, or is someone else's.
  }
}
