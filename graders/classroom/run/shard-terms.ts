import { existsSync } from "node:fs";
import { join } from "node:path";
import { readJsonFile } from "../../base/json-file.ts";
import type { Folder } from "../folder/folder.ts";
import type { KeptGradebook } from "../folder/kept-gradebook.ts";
import type { Terms } from "./fingerprints.ts";

const FILE = join("state", "shard.json");

/** What shards must agree on. It is there only once the shard has finished. */
export interface ShardTerms {
  /** `class` stands for the students, the roster and the overrides. */
  readonly terms: Terms & { readonly class: string };
  /** Only the first release kept these here. */
  readonly gradebook?: KeptGradebook;
  readonly results?: { readonly strays: readonly string[] };
}

export const saveShard = (folder: Folder, shard: ShardTerms): Promise<void> => folder.save(FILE, JSON.stringify(shard));

export const forgetShard = (folder: Folder): void => folder.remove(FILE);

export function readShard(folder: string): ShardTerms | undefined {
  const path = join(folder, FILE);
  return existsSync(path) ? readJsonFile(path, { type: "object", required: ["terms"] }) : undefined;
}
