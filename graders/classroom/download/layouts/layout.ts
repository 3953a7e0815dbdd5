import { type Text, text } from "../../../base/text.ts";
import type { HandIn, Student } from "../../types.ts";
import { contentsOf } from "../file-kinds.ts";
import type { Item, Work } from "../item.ts";

/** One hand-in as a layout sees it. Its ids need not be unique yet. */
export interface Claim extends Pick<HandIn, "submitted" | "returnAs" | "folder"> {
  readonly students: readonly Student[];
  readonly late?: boolean;
  gather(): Promise<Work>;
}

export interface Reading {
  readonly claims: readonly Claim[];
  /** Every item that the layout accounts for, also receipts and earlier attempts. The rest are strays. */
  readonly used: readonly Item[];
}

export interface Layout {
  readonly name: string;
  /** Given the top level of a download, sorted by name and without litter. It uses no item that is not its own. */
  read(items: readonly Item[]): Promise<Reading>;
}

export const NOTHING: Reading = { claims: [], used: [] };

/** The work in a student's folder, or the one file that is the work. */
export async function workIn(item: Item): Promise<readonly Item[]> {
  if (item.kind === "link") return [{ kind: "outside", name: item.name }];
  return item.kind === "folder" ? contentsOf(item) : [item];
}

export function attemptNotes(attempts: number): Text[] {
  if (attempts < 2) return [];
  return [
    text(
      `The latest of ${attempts} attempts counts.`,
      `共提交 ${attempts} 次，以最后一次为准。`,
      `共繳交 ${attempts} 次，以最後一次為準。`,
    ),
  ];
}

/** The start that all the names share, up to and including a separator. Nothing for a single name. */
export function sharedPrefix(names: readonly string[], separator: string): string {
  if (new Set(names).size < 2) return "";
  let prefix = names[0] ?? "";
  for (const name of names) while (!name.slice(0, -1).startsWith(prefix)) prefix = prefix.slice(0, -1);
  return prefix.slice(0, prefix.lastIndexOf(separator) + 1);
}
