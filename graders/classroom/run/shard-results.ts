import { existsSync, readFileSync } from "node:fs";
import { extname, join } from "node:path";
import { readJsonFile } from "../../base/json-file.ts";
import { type Roster, type RosterOptions, readRoster } from "../gradebook/index.ts";
import type { ClassResults, Row } from "../types.ts";
import type { Terms } from "./fingerprints.ts";
import type { RunFolder } from "./run-folder.ts";

const RESULTS = join("state", "shard.json");

/** All that merging needs of a shard. It is there only once the shard has finished. */
export interface ShardResults {
  /** `class` stands for the students, the roster and the overrides. */
  readonly terms: Terms & { readonly class: string };
  readonly results: Omit<ClassResults, "rows">;
  /** `key` names the row's kept report. */
  readonly rows: readonly (Omit<Row, "report"> & { readonly key?: string })[];
  /** Where the roster is a gradebook, which only the whole class can fill in. */
  readonly gradebook?: RosterOptions & { readonly ending: string };
}

const copyOfGradebook = (ending: string): string => join("state", `gradebook${ending}`);

export async function saveShard(
  folder: RunFolder,
  shard: Omit<ShardResults, "gradebook">,
  roster: Roster | undefined,
  rosterOptions: RosterOptions,
): Promise<void> {
  const gradebook = roster?.target && { ...rosterOptions, ending: extname(roster.sheet.path) };
  if (gradebook) await folder.save(copyOfGradebook(gradebook.ending), readFileSync(roster.sheet.path));
  await folder.save(RESULTS, JSON.stringify({ ...shard, gradebook }));
}

export function forgetShard(folder: RunFolder): void {
  folder.remove(RESULTS);
}

export function readShard(folder: string): ShardResults | undefined {
  const path = join(folder, RESULTS);
  return existsSync(path) ? readJsonFile(path, { type: "object", required: ["terms", "results", "rows"] }) : undefined;
}

export async function gradebookOf(folder: string, { gradebook }: ShardResults): Promise<Roster | undefined> {
  return gradebook && readRoster(join(folder, copyOfGradebook(extname(`_${gradebook.ending}`))), gradebook);
}
