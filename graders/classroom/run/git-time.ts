import { existsSync, lstatSync, mkdirSync, mkdtempSync, readFileSync, writeFileSync } from "node:fs";
import { devNull } from "node:os";
import { join } from "node:path";
import { execa } from "execa";
import { removeTree } from "../../base/trees.ts";

const LARGEST_READ = 2 ** 24;

/**
 * When a commit last changed these files of a clone. Git runs in an empty repository of ours that only borrows the
 * clone's objects, so it never reads the student's settings, hooks or attributes.
 */
export async function lastCommitted(
  clone: string,
  files: readonly string[],
  temporary: string,
): Promise<string | undefined> {
  const theirs = join(clone, ".git");
  const isFolder = (path: string): boolean => lstatSync(path, { throwIfNoEntry: false })?.isDirectory() ?? false;
  const head = isFolder(theirs) && isFolder(join(theirs, "objects")) ? headOf(theirs) : undefined;
  if (!head || files.length === 0) return undefined;
  const ours = mkdtempSync(join(temporary, "git-"));
  const shallow = textOf(join(theirs, "shallow"));
  mkdirSync(join(ours, "refs"));
  writeFileSync(join(ours, "HEAD"), `${head}\n`);
  if (shallow) writeFileSync(join(ours, "shallow"), shallow);
  const { stdout = "" } = await execa(
    "git",
    ["--bare", "--literal-pathspecs", "log", "-1", "--format=%H %ct", "--", ...files],
    {
      cwd: ours,
      extendEnv: false,
      env: {
        PATH: process.env.PATH,
        GIT_DIR: ours,
        GIT_OBJECT_DIRECTORY: join(theirs, "objects"),
        GIT_CONFIG_NOSYSTEM: "1",
        GIT_CONFIG_GLOBAL: devNull,
      },
      stdin: "ignore",
      timeout: 60_000,
      reject: false,
    },
  );
  removeTree(ours);
  const [, commit = "", seconds] = /^(\w+) (\d{1,11})$/.exec(stdout) ?? [];
  // Where a shallow clone's history ends, every file looks new.
  return seconds === undefined || shallow.includes(commit) ? undefined : new Date(1000 * Number(seconds)).toISOString();
}

function headOf(git: string): string | undefined {
  const head = textOf(join(git, "HEAD")).trim();
  const [, branch] = /^ref: (refs\/(?!.*\.\.).+)$/.exec(head) ?? [];
  const packed = () =>
    textOf(join(git, "packed-refs"))
      .split(/\r?\n/)
      .find((line) => line.slice(41) === branch) ?? "";
  return /^[\da-f]{40}\b/.exec(branch ? textOf(join(git, branch)) || packed() : head)?.[0];
}

function textOf(path: string): string {
  const stats = existsSync(path) ? lstatSync(path) : undefined;
  return stats?.isFile() && stats.size < LARGEST_READ ? readFileSync(path, "utf8") : "";
}
