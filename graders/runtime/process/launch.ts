import { closeSync, openSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Duplex, Readable, Writable } from "node:stream";
import { execa, type Options } from "execa";
import { onExit } from "signal-exit";
import type { LeftFiles } from "../program.ts";
import { killTree } from "./kill-tree.ts";
import { type Anchor, leftFiles } from "./left-files.ts";
import type { Workspace } from "./workspace.ts";

/** A process that will run student code. */
export interface Command {
  readonly runtime: "python" | "node" | "other";
  readonly program: string;
  readonly args: readonly string[];
  readonly env: Readonly<Record<string, string>>;
  /** Relative to the submission. */
  readonly cwd: string;
  /** The files and folders outside the submission that it can't run without. */
  readonly needs: readonly string[];
  /** Where it talks to the grader: on standard input and output, or on descriptors 3 and 4. */
  readonly channel: "standard" | "extra";
}

interface Invocation {
  readonly program: string;
  readonly args: readonly string[];
  readonly env: Readonly<Record<string, string>>;
  /** A file that the process finds open for reading, on `HANDED_DESCRIPTOR`. */
  readonly handed?: string;
  /** Ends what the process has left behind, where the sandbox does not go down with it. */
  release?(): void;
  /** Where the process's folders are, if not in the workspace. */
  anchor?(pid: number): Anchor;
}

export const HANDED_DESCRIPTOR = 5;

/** Turns a command into one that runs it contained. */
export type Sandbox = (command: Command, workspace: Workspace) => Invocation;

export interface StudentProcess {
  readonly input: Writable;
  readonly output: Readable;
  readonly files: LeftFiles;
  /** The beginning of standard error, for when a process fails to start. */
  complaints(): string;
  /** Settles when the process itself has gone, whoever still holds its pipes. */
  readonly exited: Promise<void>;
  /** Null while it runs, and where a signal ended it. */
  exitCode(): number | null;
  /** Ends it and all that it started. */
  kill(): Promise<void>;
}

// What interpreters need to find their own files. No key, proxy or certificate setting gets through.
const INHERITED = [
  "PATH",
  "HOME",
  "LD_LIBRARY_PATH",
  "SYSTEMROOT",
  "WINDIR",
  "PATHEXT",
  "COMSPEC",
  "USERPROFILE",
  "APPDATA",
  "LOCALAPPDATA",
];

const uncontained: Sandbox = ({ program, args, env }, { scratch }) => {
  const inherited = INHERITED.flatMap((name) => (process.env[name] === undefined ? [] : [[name, process.env[name]]]));
  return {
    program,
    args,
    env: { ...Object.fromEntries(inherited), TMPDIR: scratch, TEMP: scratch, TMP: scratch, ...env },
  };
};

/** Every student process starts here. */
export function launch(command: Command, workspace: Workspace, sandbox: Sandbox = uncontained): StudentProcess {
  const invocation = sandbox(command, workspace);
  const isStandard = command.channel === "standard";
  const handed = invocation.handed === undefined ? [] : [openSync(invocation.handed, "r")];
  const [standard, extra] = isStandard ? (["pipe", "ignore"] as const) : (["ignore", "pipe"] as const);
  const child = execa(invocation.program, invocation.args, {
    cwd: join(workspace.files, command.cwd),
    env: invocation.env,
    extendEnv: false,
    stdio: [standard, standard, "pipe", extra, extra, ...handed] as Options["stdio"],
    // A process group of its own, so that it can be ended as a whole. On Windows this would open a console instead.
    detached: process.platform !== "win32",
    buffer: false,
    reject: false,
    cleanup: false,
  });
  for (const descriptor of handed) closeSync(descriptor);
  const streams = child.stdio as unknown as Duplex[];
  const [input, output] = streams.slice(isStandard ? 0 : 3) as [Duplex, Duplex];
  input.on("error", () => {}); // A dead process shows as `exited`.
  input.resume(); // A program can write to descriptor 3 too, and would block once it was full.
  let complaints = "";
  child.stderr?.on("data", (chunk: Buffer) => {
    if (complaints.length < 2000) complaints += chunk.toString("utf8", 0, 2000);
  });
  const exited = new Promise<void>((resolve) => {
    child.once("exit", () => resolve());
    void child.then((result) => {
      if (child.pid === undefined) complaints += result.shortMessage;
      resolve();
    });
  });
  const end = (): void => {
    // Windows finds a tree only through its living root, and soon gives a dead one's id to another process.
    const isUntraceable = process.platform === "win32" && child.exitCode !== null;
    if (child.pid !== undefined && !isUntraceable)
      killTree(child.pid, sandbox === uncontained ? workspace.scratch : undefined);
    invocation.release?.();
  };
  const forget = onExit(end);
  let killed: Promise<void> | undefined;
  const kill = async (): Promise<void> => {
    forget();
    end();
    await exited;
    for (const stream of streams) stream?.destroy();
  };
  return {
    input,
    output,
    files: leftFiles(invocation.anchor?.(child.pid ?? 0) ?? ((place) => [dirname(workspace[place]), place])),
    exited,
    exitCode: () => child.exitCode,
    complaints: () => complaints,
    kill: () => (killed ??= kill()),
  };
}
