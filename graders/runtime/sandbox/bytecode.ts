import { existsSync, lstatSync, mkdtempSync, readdirSync, readlinkSync } from "node:fs";
import { hostname, tmpdir } from "node:os";
import { join } from "node:path";
import { execaSync } from "execa";
import { onExit } from "signal-exit";
import { packagePath } from "../../base/package.ts";
import { copyTree, removeTree } from "../../base/trees.ts";
import { openToAll } from "./job-user.ts";

export const PYTHON_HOST = packagePath("dist/hosts/python");

const compiled = new Map<string, string>();

/**
 * A copy of Python's host with this interpreter's bytecode. Nothing can be cached from inside a sandbox, and the
 * installed package may not be ours to write to, so every student would pay for compiling it.
 */
export function compiledHost(python: string): string {
  const known = compiled.get(python);
  if (known !== undefined) return known;
  const folder = mkdtempSync(join(tmpdir(), `${ownPrefix()}${process.pid}-`));
  onExit(() => removeTree(folder), { alwaysLast: true });
  copyTree(PYTHON_HOST, folder, (path) => !path.endsWith("__pycache__"));
  execaSync(python, ["-I", "-S", "-m", "compileall", "-q", folder], { stdin: "ignore", timeout: 60_000 });
  openToAll(folder);
  compiled.set(python, folder);
  return folder;
}

/** Process ids mean something only on one machine, and in one container. */
function ownPrefix(): string {
  return `toolgrade-host-${hostname().replace(/\W/g, "")}-${readlinkSync("/proc/self/ns/pid").replace(/\D/g, "")}-`;
}

/** Removes the copies of processes that were killed. */
export function clearAbandonedHosts(): void {
  const prefix = ownPrefix();
  for (const name of readdirSync(tmpdir()).filter((each) => each.startsWith(prefix))) {
    const [path, pid] = [join(tmpdir(), name), Number.parseInt(name.slice(prefix.length), 10)];
    const isOurs = lstatSync(path, { throwIfNoEntry: false })?.uid === process.getuid?.();
    if (isOurs && !existsSync(`/proc/${pid}/cwd`)) removeTree(path);
  }
}
