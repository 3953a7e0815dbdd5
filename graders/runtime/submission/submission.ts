import { accessSync, constants, type Dirent, readdirSync, realpathSync, statSync } from "node:fs";
import { basename, dirname, join, sep } from "node:path";
import { GraderError } from "../../base/errors.ts";
import { text } from "../../base/text.ts";
import { languageOf } from "../languages.ts";

export interface Submission {
  readonly root: string;
  /** Relative to the root, with forward slashes, shallowest first. */
  readonly files: readonly string[];
  /** The entry, where the user named a file. */
  readonly named?: string;
  /** Whether files were left out for the limits. */
  readonly truncated: boolean;
}

export const SUBMISSION_LIMITS = { files: 1000, megabytes: 32, listed: 10_000 } as const;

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
  const listed = [...new Set([...(named ? [named] : []), ...listContents(root).files])];
  const isCode = (file: string): boolean => file === named || languageOf(file) !== undefined;
  const kept = new Set<string>();
  let bytesLeft = SUBMISSION_LIMITS.megabytes * 2 ** 20;
  for (const file of [...listed.filter(isCode), ...listed.filter((each) => !isCode(each))]) {
    if (kept.size === SUBMISSION_LIMITS.files) break;
    const size = sizeIfReadable(join(root, file), isCode(file) && (named ?? file) === file);
    if (size > bytesLeft) continue;
    bytesLeft -= size;
    kept.add(file);
  }
  return {
    root,
    named,
    files: listed.filter((file) => kept.has(file)),
    truncated: !named && kept.size < listed.length,
  };
}

function sizeIfReadable(path: string, isNeeded: boolean): number {
  try {
    accessSync(path, constants.R_OK);
    return statSync(path).size;
  } catch (error) {
    if (isNeeded) throw error;
    return Infinity;
  }
}

/** The files that count as the student's, and the folders that were looked into. */
export function listContents(root: string): { files: string[]; folders: string[] } {
  const files: string[] = [];
  const folders = [""];
  for (const folder of folders) {
    if (files.length + folders.length > SUBMISSION_LIMITS.listed) break;
    const entries = entriesOf(join(root, folder), folder === "");
    if (folder !== "" && entries.some(({ name }) => NOT_THE_STUDENTS.has(name))) continue;
    for (const entry of entries.filter(({ name }) => !LITTER.test(name)).sort((a, b) => (a.name < b.name ? -1 : 1))) {
      const path = folder + entry.name;
      if (entry.isDirectory() && !entry.name.startsWith(".")) folders.push(`${path}/`);
      else if (entry.isFile() || (entry.isSymbolicLink() && leadsToOwnFile(join(root, path), root))) files.push(path);
    }
  }
  return { files, folders };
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
