import { writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { childOf } from "../process/kill-tree.ts";
import { type Command, HANDED_DESCRIPTOR, type Sandbox } from "../process/launch.ts";
import type { Anchor } from "../process/left-files.ts";
import { compiledHost, PYTHON_HOST } from "./bytecode.ts";
import { type JobUser, namespacedUser, openToAll, unusedUser } from "./job-user.ts";
import { SANDBOX_LIMITS } from "./limits.ts";
import { mountArguments } from "./mounts.ts";
import { systemCallFilter } from "./seccomp.ts";
import { checkReadableByAll, libraryPath, viewOf } from "./view.ts";

/** The programs that make a sandbox, by their full paths. */
export interface Tools {
  readonly bwrap: string;
  readonly prlimit: string;
  /** Only root needs it. */
  readonly setpriv?: string;
}

export const SYSTEM_PATH = ["/usr/local/bin", "/usr/bin", "/bin"];

const SUBMISSION = "/submission";
const JOB = "/tmp/toolgrade-job";
const FILES = `${JOB}/files`;
const SCRATCH = `${JOB}/scratch`;
const SETTINGS = "/settings";
const HOSTNAME = "sandbox";

// The program may write beside itself, as it may outside. Should the machine run out of memory, it is the first to go.
const START = `echo 1000 >/proc/self/oom_score_adj; /bin/cp -R ${SUBMISSION} ${FILES} && cd "$1" && shift && exec "$@"`;

const bytes = (megabytes: number): string => String(megabytes * 2 ** 20);

export function bubblewrap({ bwrap, prlimit, setpriv }: Tools, hide: readonly string[]): Sandbox {
  const filter = systemCallFilter();
  return (command, workspace) => {
    const user = setpriv === undefined ? namespacedUser() : unusedUser(setpriv);
    const view = viewOf(command, hide);
    const settings = Object.entries(settingsFor(user));
    for (const [name, content] of settings) writeFileSync(join(workspace.scratch, name), content);
    const handed = filter && join(workspace.scratch, "filter");
    if (handed) writeFileSync(handed, filter);
    if (setpriv !== undefined) {
      checkReadableByAll(view);
      for (const folder of [workspace.files, workspace.scratch]) openToAll(folder);
    }
    const args = [
      ["--die-with-parent", "--unshare-pid", "--unshare-net", "--unshare-ipc", "--unshare-uts", "--unshare-cgroup-try"],
      ["--hostname", HOSTNAME, ...user.options],
      handed ? ["--seccomp", String(HANDED_DESCRIPTOR)] : [],
      // The first process is bubblewrap's own. Through /proc its memory could be written to.
      ["--proc", "/proc", "--tmpfs", "/proc/1", "--remount-ro", "/proc/1", "--dev", "/dev"],
      ["--perms", "1777", "--size", bytes(SANDBOX_LIMITS.sharedMemoryMegabytes), "--tmpfs", "/dev/shm"],
      ["--perms", "1777", "--size", bytes(SANDBOX_LIMITS.scratchMegabytes), "--tmpfs", "/tmp"],
      [JOB, SCRATCH].flatMap((folder) => ["--perms", "0777", "--dir", folder]),
      mountArguments(view),
      command.needs.includes(PYTHON_HOST) ? ["--ro-bind", compiledHost(command.program), PYTHON_HOST] : [],
      ["--ro-bind", workspace.files, SUBMISSION, "--ro-bind", workspace.scratch, SETTINGS],
      settings.flatMap(([name]) => ["--symlink", join(SETTINGS, name), join("/etc", name)]),
      ["--remount-ro", "/dev", "--remount-ro", "/", "--chdir", "/", "--"],
      user.becoming,
      [prlimit, ...limitsFor(command), "--"],
      ["/bin/sh", "-c", START, "sh", join(FILES, command.cwd), command.program, ...command.args],
    ];
    return { program: bwrap, args: args.flat(), env: environmentFor(command, SCRATCH), handed, anchor };
  };
}

/** The sandbox's files are in its own memory. They are reached through its first process, which the program can't touch. */
function anchor(bwrap: number): Anchor {
  let first: number | undefined;
  return (place) => {
    first ??= childOf(bwrap);
    return [`/proc/${first}/root`, ...JOB.split("/").slice(1), place];
  };
}

/** What stands in for the machine's /etc: enough for `localhost` and the user's own name to resolve. */
function settingsFor({ id }: JobUser): Record<string, string> {
  return {
    hosts: `127.0.0.1 localhost ${HOSTNAME}\n`,
    passwd: `student:x:${id}:${id}::${SCRATCH}:/bin/sh\n`,
    "nsswitch.conf": "hosts: files\npasswd: files\n",
  };
}

export function limitsFor({ runtime }: Command): string[] {
  // Node reserves far more addresses than it uses. Python doesn't, and its `mmap` gets past a limit on data alone.
  const memory = runtime === "python" ? "as" : "data";
  return [
    `--${memory}=${bytes(SANDBOX_LIMITS.memoryMegabytes)}`,
    `--nproc=${SANDBOX_LIMITS.processes}`,
    `--cpu=${SANDBOX_LIMITS.cpuSeconds}`,
    `--nofile=${SANDBOX_LIMITS.openFiles}`,
    "--core=0",
  ];
}

export function environmentFor({ program, env }: Command, scratch: string): Record<string, string> {
  const libraries = libraryPath().join(":");
  return {
    PATH: [...new Set([dirname(program), ...SYSTEM_PATH])].join(":"),
    ...(libraries && { LD_LIBRARY_PATH: libraries }),
    ...{ HOME: scratch, TMPDIR: scratch, TEMP: scratch, TMP: scratch },
    // Go, numerical libraries and malloc size themselves by the machine's cores, which would use up the limits.
    ...{ GOMAXPROCS: "2", OMP_NUM_THREADS: "1", MALLOC_ARENA_MAX: "1" },
    ...env,
  };
}
