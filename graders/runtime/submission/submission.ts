import { accessSync, constants, type Dirent, readdirSync, realpathSync, statSync } from "node:fs";
import { basename, dirname, join, sep } from "node:path";
import { GraderError } from "../../base/errors.ts";
import { text } from "../../base/text.ts";
import { languageOf } from "../languages.ts";
import { isNotebookFile } from "../notebook/notebook.ts";

export interface Submission {
  readonly root: string;
  /** Relative to the root, with forward slashes, shallowest first. */
  readonly files: readonly string[];
  /** The source files and notebooks among them, and notebooks that are too large to be copied. */
  readonly sources: readonly string[];
  /** The entry, where the user named a file. */
  readonly named?: string;
  readonly unreadable: readonly string[];
  /** What was left out for the limits. A folder stands for whatever in it was not listed. */
  readonly pastLimits: readonly string[];
}

/** Notebooks count apart, since only their code is run: `notebookMegabytes` is for each, `allNotebooks` for their sum. */
export const SUBMISSION_LIMITS = {
  files: 1000,
  megabytes: 32,
  notebookMegabytes: 64,
  allNotebooks: 512,
  listed: 10_000,
} as const;

const LITTER = /^(__MACOSX|\._.*|\.DS_Store|node_modules|__pycache__|site-packages)$/;
/** A folder that holds one of these is a virtual environment or a lesson. */
const NOT_THE_STUDENTS = new Set(["pyvenv.cfg", "conda-meta", "lesson.json"]);

export function openSubmission(path: string): Submission {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats) {
    throw new GraderError(
      text(`There is no file or folder at ${path}`, `找不到文件或文件夹：${path}`, `找不到檔案或資料夾：${path}`),
    );
  }
  const real = realpathSync(path);
  const [root, named] = stats.isDirectory() ? [real, undefined] : [dirname(real), basename(real)];
  const { files, folders, lookedInto } = listContents(root);
  const listed = [...new Set([...(named ? [named] : []), ...files])];
  const sizes = new Map(listed.map((file) => [file, sizeIfReadable(join(root, file))]));
  const readable = listed.filter((file) => sizes.get(file) !== undefined);
  const within = (inOrder: readonly string[], megabytes: number, each = megabytes): Set<string> => {
    const kept = new Set<string>();
    let left = megabytes * 2 ** 20;
    for (const file of inOrder) {
      const size = sizes.get(file) ?? 0;
      if (size > Math.min(left, each * 2 ** 20) || kept.size === SUBMISSION_LIMITS.files) continue;
      left -= size;
      kept.add(file);
    }
    return kept;
  };
  const urgency = (file: string): number => (isNotebookFile(file) ? 2 : languageOf(file) || file === named ? 0 : 1);
  const copied = within(
    readable.toSorted((a, b) => urgency(a) - urgency(b)),
    SUBMISSION_LIMITS.megabytes,
  );
  const notebooks = within(
    readable.filter(isNotebookFile),
    SUBMISSION_LIMITS.allNotebooks,
    SUBMISSION_LIMITS.notebookMegabytes,
  );
  // The neighbours of a named file may be anything.
  const isOwn = (file: string): boolean => (named ?? file) === file;
  return {
    root,
    named,
    files: listed.filter((file) => copied.has(file)),
    sources: listed.filter((file) => notebooks.has(file) || (copied.has(file) && languageOf(file))),
    unreadable: listed.filter((file) => isOwn(file) && sizes.get(file) === undefined),
    pastLimits: [
      ...readable.filter((file) => !copied.has(file) && !notebooks.has(file)),
      ...folders.slice(lookedInto),
    ].filter(isOwn),
  };
}

function sizeIfReadable(path: string): number | undefined {
  try {
    accessSync(path, constants.R_OK);
    return statSync(path).size;
  } catch {
    return undefined;
  }
}

/** The files that count as the student's, and the folders, of which the first `lookedInto` were listed. */
export function listContents(root: string): { files: string[]; folders: string[]; lookedInto: number } {
  const files: string[] = [];
  const folders = [""];
  let lookedInto = 0;
  for (const folder of folders) {
    if (files.length + folders.length > SUBMISSION_LIMITS.listed) break;
    lookedInto++;
    const entries = entriesOf(join(root, folder), folder === "");
    if (folder !== "" && entries.some(({ name }) => NOT_THE_STUDENTS.has(name))) continue;
    for (const entry of entries.filter(({ name }) => !LITTER.test(name)).sort((a, b) => (a.name < b.name ? -1 : 1))) {
      const path = folder + entry.name;
      if (entry.isDirectory() && !entry.name.startsWith(".")) folders.push(`${path}/`);
      else if (entry.isFile() || (entry.isSymbolicLink() && leadsToOwnFile(join(root, path), root))) files.push(path);
    }
  }
  return { files, folders, lookedInto };
}

function entriesOf(folder: string, isNeeded: boolean): Dirent[] {
  try {
    return readdirSync(folder, { withFileTypes: true });
  } catch (error) {
    if (isNeeded) throw error;
    return [];
  }
}

function leadsToOwnFile(link: string, root: string): boolean {
  try {
    return realpathSync(link).startsWith(root + sep) && statSync(link).isFile();
  } catch {
    return false;
  }
}
