import { createHash } from "node:crypto";
import { createReadStream, readdirSync } from "node:fs";
import { join } from "node:path";

export function digestOf(value: unknown): string {
  return createHash("sha256").update(JSON.stringify(value)).digest("hex").slice(0, 32);
}

/** Relative to the folder, with forward slashes, in an order that is the same on every machine. */
export function filesUnder(folder: string, skips: (path: string, name: string) => boolean = () => false): string[] {
  return readdirSync(folder, { withFileTypes: true })
    .flatMap((entry) => {
      const path = join(folder, entry.name);
      if (skips(path, entry.name)) return [];
      return entry.isDirectory() ? filesUnder(path, skips).map((file) => `${entry.name}/${file}`) : entry.name;
    })
    .sort();
}

export async function digestOfFile(path: string): Promise<string> {
  const hash = createHash("sha256");
  for await (const chunk of createReadStream(path)) hash.update(chunk);
  return hash.digest("hex");
}

/** Of names and contents. Dates don't count, since every download has new ones. */
export async function digestOfFiles(folder: string, files: readonly string[]): Promise<string> {
  const parts: string[][] = [];
  for (const file of files) parts.push([file, await digestOfFile(join(folder, file))]);
  return digestOf(parts);
}
