// Which of a lesson's files go to students.
import { existsSync, readdirSync, realpathSync, statSync } from "node:fs";
import { isAbsolute, join, posix, relative, sep } from "node:path";
import { fieldError } from "../base/json-file.ts";
import { type Lesson, MANIFEST_FILE } from "../lesson/lesson.ts";
import { filesUnder, isLitter } from "./files.ts";

export interface Selection {
  /** From the lesson's folder down, with forward slashes. */
  readonly files: readonly string[];
  /** The files, and the whole folders, that stay behind. */
  readonly keptBack: readonly string[];
  /** Whether the manifest lists them. If not, all goes out but what is known to be secret. */
  readonly isListed: boolean;
}

/** At the top of a lesson's folder. */
const NEVER = /^(solutions|faults)(\/|$)/i;
const NOTES_ON_MUTANTS = /^[^/]*mutants?\b/i;
/** A copy without one of these would grade in another way than the lesson, or not at all. */
const READ_BY_THE_GRADER = /^(checks\.ts|tools\.json|driver\.(py|mjs))$/;

const isWithin = (path: string, folder: string): boolean => path === folder || path.startsWith(`${folder}/`);

export function selectionOf(lesson: Lesson): Selection {
  const real = realpathSync(lesson.folder);
  const listed = listedIn(lesson);
  const goesOut = (path: string): boolean =>
    !NEVER.test(path) &&
    (listed ? listed.some((each) => isWithin(path, each) || isWithin(each, path)) : !NOTES_ON_MUTANTS.test(path));
  // A link counts as what it leads to, if that is the lesson's.
  const leadsOut = (path: string): boolean => {
    const target = relative(real, realpathSync(join(real, path))).replaceAll(sep, "/");
    return isWithin(target, "..") || isAbsolute(target) || goesOut(target);
  };
  const files = filesUnder(real, (path) => goesOut(path) && leadsOut(path));
  return { files, keptBack: allBut(files, real), isListed: listed !== undefined };
}

function listedIn({ folder, manifest }: Lesson): string[] | undefined {
  if (!manifest.handOut) return undefined;
  const refuse = (field: string, reason: string): never => {
    throw fieldError(join(folder, MANIFEST_FILE), field, reason);
  };
  const listed = manifest.handOut.map((entry, index) => {
    const path = posix.normalize(entry.replaceAll("\\", "/")).replace(/\/$/, "");
    const field = `/handOut/${index}`;
    if (path === "." || isWithin(path, "..") || isAbsolute(entry))
      refuse(field, `"${entry}" is not a file or folder inside the lesson.`);
    if (NEVER.test(path)) refuse(field, "solutions and faults are never handed out.");
    if (!isThere(folder, path)) refuse(field, `the lesson has no "${entry}". Give a file or a folder, not a pattern.`);
    return path;
  });
  const needed = readdirSync(folder).find((name) => READ_BY_THE_GRADER.test(name) && !listed.includes(name));
  if (needed) refuse("/handOut", `add "${needed}", which the students' grader needs.`);
  return [MANIFEST_FILE, ...listed];
}

/** With this very spelling, also where the file system would take another case. */
function isThere(folder: string, path: string): boolean {
  const names = path.split("/");
  return (
    existsSync(join(folder, path)) &&
    names.every((name, index) => readdirSync(join(folder, ...names.slice(0, index))).includes(name))
  );
}

function allBut(files: readonly string[], folder: string, prefix = ""): string[] {
  return readdirSync(join(folder, prefix))
    .filter((name) => !isLitter(name) && !files.includes(prefix + name))
    .sort()
    .map((name) => prefix + name)
    .flatMap((path) => {
      if (files.some((file) => isWithin(file, path))) return allBut(files, folder, `${path}/`);
      return statSync(join(folder, path), { throwIfNoEntry: false })?.isDirectory() ? `${path}/` : path;
    });
}
