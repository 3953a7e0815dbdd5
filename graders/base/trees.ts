// In place of `rmSync` and `cpSync`. On Windows, those of Node 22 and 24 do nothing, or crash the process, where a path
// is not ASCII (nodejs/node#61067, #54476), and a student's home folder seldom is.
import { copyFileSync, lstatSync, mkdirSync, readdirSync, rmdirSync, statSync, unlinkSync } from "node:fs";
import { join, sep } from "node:path";

const RETRIES = 10;
const RETRY_MS = 20;
const IN_USE = ["EBUSY", "EPERM", "ENOTEMPTY"];

/** Removes a file or a whole folder, if it is there. No link is followed. */
export function removeTree(path: string): void {
  for (let attempt = 1; ; attempt++) {
    try {
      remove(Buffer.from(path));
      return;
    } catch (error) {
      // Windows lets go of a killed process's files a moment late, and a virus scanner holds new ones.
      if (attempt > RETRIES || !IN_USE.includes((error as NodeJS.ErrnoException).code ?? "")) throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, attempt * RETRY_MS);
    }
  }
}

/** In bytes, since a program can give a file a name that is no text. */
function remove(path: Buffer): void {
  const stats = lstatSync(path, { throwIfNoEntry: false });
  if (stats?.isDirectory()) {
    for (const name of readdirSync(path, "buffer")) remove(Buffer.concat([path, Buffer.from(sep), name]));
    rmdirSync(path);
  } else if (stats) unlinkSync(path);
}

/** Copies a file or a whole folder, with what its links lead to. `keeps` is asked about each path first. */
export function copyTree(from: string, to: string, keeps: (path: string) => boolean = () => true): void {
  if (!keeps(from)) return;
  if (statSync(from).isDirectory()) {
    mkdirSync(to, { recursive: true });
    for (const name of readdirSync(from)) copyTree(join(from, name), join(to, name), keeps);
  } else copyFileSync(from, to);
}
