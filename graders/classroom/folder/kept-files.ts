// Students' files are kept only as they may be shown, so a folder of results holds nobody's secret.
import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import iconv from "iconv-lite";
import { keysIn, maskKeys } from "../../base/keys.ts";
import { isNotebookFile } from "../../runtime/notebook/notebook.ts";
import { readWithoutOutputs } from "../../runtime/notebook/without-outputs.ts";
import { listContents, SUBMISSION_LIMITS } from "../../runtime/submission/submission.ts";
import { kindOf } from "../download/file-kinds.ts";
import type { WorkFile } from "../types.ts";

export const FILES = join("state", "files");
export const SHOWN = { files: 100, bytesEach: 256 * 1024, bytes: 2 ** 20 } as const;

const SECRET = /(^|\/)\.|\.env\b|(^|\/)env\.\w+$/i;
const isText = (file: string): boolean => kindOf(file) === "source" || /\.(md|txt)$/i.test(file);

/** Those named in `first` come first. */
export function filesToShow(folder: string, first: readonly string[]): WorkFile[] {
  const others = listContents(folder).files.filter((file) => !SECRET.test(file));
  const paths = [...new Set([...first, ...others.filter((file) => kindOf(file) === "source"), ...others])];
  let left: number = SHOWN.bytes;
  return paths.slice(0, SHOWN.files).map((path) => {
    const text = isText(path) && left > 0 ? textOf(join(folder, path)) : undefined;
    if (text === undefined || text.length > Math.min(left, SHOWN.bytesEach)) return { path };
    left -= text.length;
    return { path, text };
  });
}

function textOf(path: string): string | undefined {
  const most = isNotebookFile(path) ? SUBMISSION_LIMITS.notebookMegabytes * 2 ** 20 : SHOWN.bytesEach;
  if (statSync(path).size > most) return undefined;
  if (isNotebookFile(path)) return shownNotebook(readWithoutOutputs(path));
  const bytes = readFileSync(path);
  const [, declared = ""] =
    /^(?:.*\r?\n)?[ \t]*#.*?coding[:=][ \t]*([\w.-]+)/.exec(bytes.toString("latin1", 0, 300)) ?? [];
  const text = iconv.decode(bytes, iconv.encodingExists(declared) ? declared : "utf-8");
  return text.includes("\0") ? undefined : maskKeys(text);
}

function shownNotebook(saved: string): string | undefined {
  // Parsing needs up to 30 times the text's size.
  if (saved.length > 4 * SHOWN.bytes) return undefined;
  try {
    const { cells, metadata, nbformat } = JSON.parse(saved);
    const sources: string[] = cells.map(({ source = "" }) => [source].flat().join(""));
    if (sources.join("").length > SHOWN.bytesEach) return undefined;
    const keys = keysIn(sources.join("\n"));
    return JSON.stringify({
      nbformat,
      metadata: { kernelspec: metadata?.kernelspec, language_info: metadata?.language_info },
      cells: sources.map((source, at) => ({ cell_type: cells[at].cell_type, source: maskKeys(source, keys) })),
    });
  } catch {
    return undefined;
  }
}

/** None where the file is damaged: the next batch writes it again. */
export function keptFiles(folder: string, key: string): WorkFile[] {
  try {
    const files: WorkFile[] = JSON.parse(readFileSync(join(folder, FILES, `${key}.json`), "utf8"));
    return files.filter(({ path }) => typeof path === "string");
  } catch {
    return [];
  }
}
