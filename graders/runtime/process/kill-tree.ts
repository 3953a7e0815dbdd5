import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { execaSync } from "execa";

/**
 * Ends a process and its descendants by force. It is synchronous, because it also runs as the grader exits.
 * `mark` is a text in the environment of these processes and no others.
 */
export function killTree(pid: number, mark: string | undefined): void {
  if (process.platform === "win32") {
    const taskkill = join(process.env.SYSTEMROOT ?? "C:\\Windows", "System32", "taskkill.exe");
    execaSync(taskkill, ["/pid", String(pid), "/t", "/f"], { reject: false, stdio: "ignore" });
    return;
  }
  ifStillThere(() => process.kill(-pid, "SIGKILL"));
  if (process.platform === "linux" && mark !== undefined) killThoseThatLeftTheGroup(pid, mark);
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
