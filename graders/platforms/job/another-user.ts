// A platform's container starts as root but may make no namespaces. There, file permissions are the sandbox.
import { randomInt } from "node:crypto";
import { chmodSync, lchownSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { ifStillThere } from "../../runtime/process/kill-tree.ts";
import type { Sandbox } from "../../runtime/process/launch.ts";
import type { Workspace } from "../../runtime/process/workspace.ts";
import { environmentFor, limitsFor } from "../../runtime/sandbox/bubblewrap.ts";

/** No distribution gives these to people, and they lie within the 65536 ids that a container may be limited to. */
const IDS = [61_184, 65_520] as const;
const MOST_ROUNDS = 1000;

// Should the container run out of memory, the program is the first to go. The folder is entered again without root's
// rights, because the program may have made it a link.
const START = 'echo 1000 >/proc/self/oom_score_adj; cd "$1" && shift && exec "$@"';

export function asAnotherUser(): Sandbox {
  const id = unusedId();
  const handedOver = new WeakSet<Workspace>();
  return (command, workspace) => {
    // Only once: after the program has run, root must follow none of its paths.
    if (!handedOver.has(workspace)) handOver(workspace, id);
    handedOver.add(workspace);
    return {
      program: "prlimit",
      args: [
        [...limitsFor(command), "--"],
        ["setpriv", `--reuid=${id}`, `--regid=${id}`, "--clear-groups", "--inh-caps=-all", "--no-new-privs", "--"],
        ["/bin/sh", "-c", START, "sh", join(workspace.files, command.cwd), command.program, ...command.args],
      ].flat(),
      env: { USER: "student", ...environmentFor(command, workspace.scratch) },
      release: () => endProcessesOf(id),
    };
  };
}

function unusedId(): number {
  const accounts = readFileSync("/etc/passwd", "utf8");
  for (;;) {
    const id = randomInt(...IDS);
    if (!accounts.includes(`:${id}:`) && processesOf(id).length === 0) return id;
  }
}

function handOver({ files, scratch }: Workspace, id: number): void {
  chmodSync(dirname(files), 0o711);
  const inside = readdirSync(files, { recursive: true, encoding: "utf8" }).map((name) => join(files, name));
  for (const path of [scratch, files, ...inside]) lchownSync(path, id, id);
}

/** A process can leave its group and clear its environment, but not change its user. */
function endProcessesOf(id: number): void {
  for (let round = 0; round < MOST_ROUNDS; round++) {
    const pids = processesOf(id);
    if (pids.length === 0) return;
    for (const pid of pids) ifStillThere(() => process.kill(pid, "SIGKILL"));
  }
}

function processesOf(id: number): number[] {
  const pids: number[] = [];
  for (const pid of readdirSync("/proc").map(Number).filter(Boolean)) {
    ifStillThere(() => {
      const status = readFileSync(`/proc/${pid}/status`, "latin1");
      // A container may have no init to collect the dead.
      const isDead = /^State:\s+Z/m.test(status) && /^Threads:\s+1$/m.test(status);
      if (status.includes(`\nUid:\t${id}\t`) && !isDead) pids.push(pid);
    });
  }
  return pids;
}
