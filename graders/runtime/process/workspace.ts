import { chmodSync, copyFileSync, mkdirSync, mkdtempSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { onExit } from "signal-exit";
import { removeTree } from "../../base/trees.ts";

/** A program runs on a private copy of its submission, so that what it writes changes nothing. */
export interface Workspace {
  readonly files: string;
  /** The program's temporary folder. */
  readonly scratch: string;
  remove(): void;
}

type Files = { readonly root: string; readonly files: readonly string[] };
type Overlay = Readonly<Record<string, string>>;

export const NO_FILES: Files = { root: ".", files: [] };

export function createWorkspace(submission: Files, overlay: Overlay = {}, parent = tmpdir()): Workspace {
  const folder = mkdtempSync(join(parent, "toolgrade-"));
  const clear = (): void => {
    try {
      removeTree(folder);
    } catch {
      // A file that is still held, or that the program has locked away, is no reason to withhold the grade.
    }
  };
  const forget = onExit(clear, { alwaysLast: true });
  const workspace: Workspace = {
    files: join(folder, "files"),
    scratch: join(folder, "scratch"),
    remove() {
      forget();
      clear();
    },
  };
  for (const each of [workspace.files, workspace.scratch]) mkdirSync(each);
  return fill(workspace, submission, overlay);
}

/** A workspace that can't be filled is removed. */
export function fill(workspace: Workspace, submission: Files, overlay: Overlay): Workspace {
  try {
    for (const file of submission.files) copy(join(submission.root, file), join(workspace.files, file));
    for (const [file, source] of Object.entries(overlay)) {
      mkdirSync(dirname(join(workspace.files, file)), { recursive: true });
      writeFileSync(join(workspace.files, file), source);
    }
  } catch (error) {
    workspace.remove();
    throw error;
  }
  return workspace;
}

/** For trying whether a process starts. */
export async function withEmptyWorkspace(use: (workspace: Workspace) => Promise<void>): Promise<void> {
  const workspace = createWorkspace(NO_FILES);
  await use(workspace).finally(workspace.remove);
}

function copy(from: string, to: string): void {
  // An editor's temporary file may be gone by now.
  const stats = statSync(from, { throwIfNoEntry: false });
  if (!stats) return;
  mkdirSync(dirname(to), { recursive: true });
  copyFileSync(from, to);
  chmodSync(to, stats.mode & 0o100 ? 0o755 : 0o644);
}
