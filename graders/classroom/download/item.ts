import type { Text } from "../../base/text.ts";

/** A folder on disk and a zip look alike from here on. Nothing is read until it is asked for. */
export type Item = FileItem | FolderItem | LinkItem | OutsideItem;

export interface FileItem {
  readonly kind: "file";
  readonly name: string;
  readonly size: number;
  /** Where the file lies, unless it is in a zip. */
  readonly path?: Buffer;
  read(): AsyncIterable<Buffer>;
}

export interface FolderItem {
  readonly kind: "folder";
  readonly name: string;
  /** Where the folder lies, unless it is in a zip. */
  readonly path?: Buffer;
  list(): Promise<readonly Item[]>;
}

interface LinkItem {
  readonly kind: "link";
  readonly name: string;
  target(): Promise<string>;
}

/** A path that is absolute or climbs out with `..`, or a link in place of a whole hand-in. */
interface OutsideItem {
  readonly kind: "outside";
  readonly name: string;
}

/** What a hand-in is made of, under the names that the student gave it. */
export interface Work {
  readonly items: readonly Item[];
  readonly notes?: readonly Text[];
}

/** Something about the work itself keeps it from being graded. Every other error is the grader's or the machine's. */
export class Refusal extends Error {
  readonly reason: Text;

  constructor(reason: Text) {
    super(reason.en);
    this.reason = reason;
  }
}

/** The refusal of one archive, which need not be that of the whole hand-in. */
export class UnreadableZip extends Refusal {}

/** The first megabyte of a file, as text. Empty for what cannot be read: unpacking reports that. */
export async function peek(item: Item | undefined): Promise<string> {
  if (item?.kind !== "file") return "";
  const chunks: Buffer[] = [];
  let size = 0;
  try {
    for await (const chunk of item.read()) {
      chunks.push(chunk);
      size += chunk.length;
      if (size > 2 ** 20) break;
    }
  } catch (error) {
    if (error instanceof Refusal) return "";
    throw error;
  }
  return new TextDecoder().decode(Buffer.concat(chunks));
}

/** An order that is the same on every machine. */
export function byName(a: { readonly name: string }, b: { readonly name: string }): number {
  return a.name < b.name ? -1 : Number(a.name > b.name);
}

export function groupBy<T>(values: Iterable<T>, keyOf: (value: T) => string): Map<string, [T, ...T[]]> {
  const groups = new Map<string, [T, ...T[]]>();
  for (const value of values) {
    const key = keyOf(value);
    const group = groups.get(key);
    if (group) group.push(value);
    else groups.set(key, [value]);
  }
  return groups;
}
