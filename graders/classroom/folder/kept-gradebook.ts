// The LMS's export is kept, so that a decision reaches the upload without another batch.
import { extname, join } from "node:path";
import { type Roster, type RosterOptions, readRoster } from "../gradebook/index.ts";
import type { Folder } from "./folder.ts";

export interface KeptGradebook extends RosterOptions {
  readonly ending: string;
}

const nameOf = (ending: string): string => join("state", `gradebook${extname(`_${ending}`)}`);

export async function keepGradebook(folder: Folder, { sheet, target }: Roster): Promise<KeptGradebook> {
  const ending = extname(sheet.path);
  await folder.save(nameOf(ending), sheet.bytes);
  return { ending, encoding: sheet.encoding, column: target ? sheet.header[target.column] : false };
}

export function keptGradebook(folder: string, kept: KeptGradebook): Promise<Roster> {
  return readRoster(join(folder, nameOf(kept.ending)), kept);
}
