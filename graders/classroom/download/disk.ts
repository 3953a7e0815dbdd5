import { createReadStream, type Stats } from "node:fs";
import { lstat, readdir, readlink, realpath, stat } from "node:fs/promises";
import { basename, resolve, sep } from "node:path";
import { GraderError, messageOf } from "../../base/errors.ts";
import { text } from "../../base/text.ts";
import { visible } from "../../base/visible.ts";
import { isLitter } from "./file-kinds.ts";
import { byName, type Item } from "./item.ts";
import type { NameReader } from "./names.ts";

/** The file or folder at a path that the instructor gave. That path may be a link; no link below it is followed. */
export async function itemAt(path: string, names: NameReader, exclude?: string): Promise<Item> {
  const excluded = exclude && (await realpath(exclude).catch(() => resolve(exclude)));

  async function list(folder: Buffer): Promise<Item[]> {
    const items = await Promise.all(
      (await readdir(folder, "buffer")).map(async (raw) => {
        const child = Buffer.concat([folder, Buffer.from(sep), raw]);
        if (String(child) === excluded) return [];
        const item = itemOf(child, names.unicode(raw), await lstat(child));
        // With `--out INPUT/runs/first`, `runs` is no student either.
        const leadsToOutput = item?.kind === "folder" && excluded?.startsWith(`${child}${sep}`);
        if (leadsToOutput && (await item.list()).every(({ name }) => isLitter(name))) return [];
        return item ?? [];
      }),
    );
    return items.flat().sort(byName);
  }

  function itemOf(path: Buffer, name: string, stats: Stats): Item | undefined {
    if (stats.isDirectory()) return { kind: "folder", name, path, list: () => list(path) };
    if (stats.isSymbolicLink()) return { kind: "link", name, target: () => readlink(path) };
    if (stats.isFile()) return { kind: "file", name, path, size: stats.size, read: () => createReadStream(path) };
    // A pipe, socket or device holds nobody's work, and reading one may never end.
    return undefined;
  }

  try {
    const item = itemOf(await realpath(path, "buffer"), basename(resolve(path)), await stat(path));
    if (item) return item;
    throw new Error("not a file or folder");
  } catch (cause) {
    const [where, why] = [visible(path), visible(messageOf(cause))];
    throw new GraderError(
      text(`Cannot read ${where}: ${why}`, `无法读取 ${where}：${why}`, `無法讀取 ${where}：${why}`),
      { cause },
    );
  }
}
