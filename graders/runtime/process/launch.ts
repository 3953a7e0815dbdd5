import { closeSync, openSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Readable, Writable } from "node:stream";
import { onExit } from "signal-exit";
import type { LeftFiles } from "../program.ts";
import { killTree } from "./kill-tree.ts";
import { type Anchor, leftFiles } from "./left-files.ts";
import { start } from "./start.ts";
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
  /** On Windows it puts itself in a job, so all that it starts ends with it. */
  readonly joinsJob?: boolean;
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
  const { child, stream, ...started } = start(invocation.program, invocation.args, {
    cwd: join(workspace.files, command.cwd),
    env: invocation.env,
    stdio: [standard, standard, "pipe", extra, extra, ...handed],
  });
  for (const descriptor of handed) closeSync(descriptor);
  const [input, output] = isStandard ? [stream(0), stream(1)] : [stream(3), stream(4)];
  input.resume(); // A program can write to descriptor 3 too, and would block once it was full.
  let complaints = "";
  stream(2).on("data", (chunk: Buffer) => {
    if (complaints.length < 2000) complaints += chunk.toString("utf8", 0, 2000);
  });
  const exited = started.exited.then((failure = "") => {
    complaints += failure;
  });
  const end = (): void => {
    if (process.platform === "win32" && command.joinsJob) child?.kill("SIGKILL");
    else if (child) killTree(child, sandbox === uncontained ? workspace.scratch : undefined);
    invocation.release?.();
  };
  const forget = onExit(end);
  let killed: Promise<void> | undefined;
  const kill = async (): Promise<void> => {
    forget();
    end();
    await started.letGo();
  };
  return {
    input,
    output,
    files: leftFiles(invocation.anchor?.(child?.pid ?? 0) ?? ((place) => [dirname(workspace[place]), place])),
    exited,
    exitCode: () => (child?.pid === undefined ? null : child.exitCode),
    complaints: () => complaints,
    kill: () => (killed ??= kill()),
  };
}
