import { lstatSync, mkdtempSync, readdirSync, realpathSync } from "node:fs";
import { hostname, tmpdir } from "node:os";
import { join } from "node:path";
import { onExit } from "signal-exit";
import { removeTree } from "../../base/trees.ts";
import { digestOf } from "../folder/digest.ts";

/** One folder for all of a run's temporary files. It is named after `--out`, so the next run finds what a killed one left. */
export function withTemporaryFolder<T>(out: string, use: (folder: string) => Promise<T>): Promise<T> {
  const prefix = `toolgrade-batch-${digestOf([hostname(), realpathSync(out)]).slice(0, 12)}-`;
  for (const name of readdirSync(tmpdir()).filter((each) => each.startsWith(prefix))) {
    const path = join(tmpdir(), name);
    if (lstatSync(path).uid === (process.getuid?.() ?? 0)) clear(path);
  }
  return withScratchFolder(use, prefix);
}

export async function withScratchFolder<T>(
  use: (folder: string) => Promise<T>,
  prefix = "toolgrade-regrade-",
): Promise<T> {
  const folder = mkdtempSync(join(tmpdir(), prefix));
  const forget = onExit(() => clear(folder), { alwaysLast: true });
  try {
    return await use(folder);
  } finally {
    forget();
    clear(folder);
  }
}

function clear(folder: string): void {
  try {
    removeTree(folder);
  } catch {
    // No grade depends on it, and the next run tries again.
  }
}
