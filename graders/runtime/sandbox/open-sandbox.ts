import { existsSync, readFileSync } from "node:fs";
import { release } from "node:os";
import { isAbsolute, join, resolve } from "node:path";
import { text as readAll } from "node:stream/consumers";
import { GraderError } from "../../base/errors.ts";
import { type Command, launch, type Sandbox } from "../process/launch.ts";
import { within } from "../process/start.ts";
import { type Workspace, withEmptyWorkspace } from "../process/workspace.ts";
import { bubblewrap, SYSTEM_PATH, type Tools } from "./bubblewrap.ts";
import { clearAbandonedHosts } from "./bytecode.ts";
import { isRoot } from "./job-user.ts";
import { type Obstacle, remedyFor, type Sysctl } from "./remedies.ts";

export { SANDBOX_LIMITS } from "./limits.ts";

export interface SandboxOptions {
  /**
   * Files and folders that student code must not see, even where they lie inside something that it needs. They need
   * not exist yet. The home folder, the temporary folder and toolgrade's own package are always hidden.
   */
  readonly hide?: readonly string[];
}

const PROBE_MS = 60_000;
const PROBE: Command = {
  runtime: "other",
  program: "/bin/sh",
  args: ["-c", "printf contained"],
  env: {},
  cwd: ".",
  needs: [],
  channel: "standard",
};

/** A sandbox that has been seen to start. Where none can, the error says what to do. */
export async function openSandbox({ hide = [] }: SandboxOptions = {}): Promise<Sandbox> {
  if (process.platform !== "linux") throw stoppedBy({ kind: "platform", platform: process.platform });
  const tools = findTools();
  if (!isRoot() && release().localeCompare("5.14", "en", { numeric: true }) < 0)
    throw stoppedBy({ kind: "old-kernel", release: release() });
  clearAbandonedHosts();
  const hidden = hide.map((path) => resolve(path));
  const sandbox = bubblewrap(tools, hidden);
  await withEmptyWorkspace((workspace) => prove(sandbox, workspace));
  return sandbox;
}

function findTools(): Tools {
  const find = (program: string, from: "bubblewrap" | "util-linux", folders: readonly string[]): string => {
    const path = folders.map((folder) => join(folder, program)).find(existsSync);
    if (path === undefined) throw stoppedBy({ kind: "missing", program, from });
    return path;
  };
  return {
    // A relative folder on the PATH could be a submission.
    bwrap: find("bwrap", "bubblewrap", (process.env.PATH ?? "").split(":").filter(isAbsolute)),
    prlimit: find("prlimit", "util-linux", SYSTEM_PATH),
    setpriv: isRoot() ? find("setpriv", "util-linux", SYSTEM_PATH) : undefined,
  };
}

async function prove(sandbox: Sandbox, workspace: Workspace): Promise<void> {
  const probe = launch(PROBE, workspace, sandbox);
  const [printed] = (await within(PROBE_MS, Promise.all([readAll(probe.output), probe.exited]))) ?? [];
  await probe.kill();
  if (printed === "contained") return;
  const complaint = probe.complaints().trim().replaceAll("\n", " ") || "no answer";
  throw stoppedBy({ kind: "refused", complaint, isRoot: isRoot(), sysctl });
}

const sysctl: Sysctl = (name) => {
  const path = join("/proc/sys", ...name.split("."));
  return existsSync(path) ? readFileSync(path, "utf8").trim() : undefined;
};

function stoppedBy(obstacle: Obstacle): GraderError {
  return new GraderError(remedyFor(obstacle));
}
