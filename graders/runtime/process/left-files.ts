// Reads, from outside, the files that a running program has left. It may have put a link or a pipe in any place.
import { closeSync, constants, fstatSync, lstatSync, opendirSync, openSync, readSync } from "node:fs";
import { join } from "node:path";
import type { LeftFiles, Place } from "../program.ts";

/** A folder that the program can't replace, and the way from there to one of its own. */
export type Anchor = (place: Place) => readonly [root: string, ...steps: string[]];

const MOST_BYTES = 16 * 2 ** 20;
const MOST_NAMES = 2000;
const { O_RDONLY, O_NOFOLLOW = 0, O_NONBLOCK = 0 } = constants;

export function leftFiles(anchor: Anchor): LeftFiles {
  const at = <T>(place: Place, path: string, use: (path: string, descriptor: () => number) => T): T | undefined => {
    const [root, ...way] = anchor(place);
    const steps = [...way, ...path.split("/").filter((step) => step !== "" && step !== ".")];
    const opened: number[] = [];
    const open = (each: string): number =>
      opened[opened.push(openSync(each, O_RDONLY | O_NOFOLLOW | O_NONBLOCK)) - 1] as number;
    // Where the grader can't look at all, that is its own failure.
    lstatSync(`${root}/.`);
    try {
      let reached = root;
      let descriptor: number | undefined;
      for (const step of steps) {
        reached = `${reached}/${step}`;
        const stats = lstatSync(reached);
        if (/^\.\.$|\\/.test(step) || !(stats.isFile() || stats.isDirectory())) return undefined;
        // Going on from the descriptor leaves no moment to swap a folder for a link. Only Linux has a sandbox to keep.
        if (process.platform !== "linux") continue;
        descriptor = open(reached);
        reached = join("/proc/self/fd", String(descriptor));
      }
      return use(reached, () => descriptor ?? open(reached));
    } catch {
      return undefined;
    } finally {
      for (const each of opened) closeSync(each);
    }
  };
  return {
    list: (place, path) => at(place, path, namesIn),
    read: (place, path) => at(place, path, (_, descriptor) => bytesOf(descriptor())),
  };
}

function namesIn(path: string): string[] {
  const folder = opendirSync(path);
  const names: string[] = [];
  try {
    for (let entry = folder.readSync(); entry && names.length < MOST_NAMES; entry = folder.readSync())
      names.push(entry.name);
  } finally {
    folder.closeSync();
  }
  return names.sort();
}

function bytesOf(descriptor: number): Uint8Array | undefined {
  const stats = fstatSync(descriptor);
  if (!stats.isFile() || stats.size > MOST_BYTES) return undefined;
  const bytes = new Uint8Array(stats.size);
  return bytes.subarray(0, readSync(descriptor, bytes, 0, bytes.length, 0));
}
