// Which part of a hand-in is one assignment's, in a course that has several.
import { posix } from "node:path";
import type { Assignment } from "../../course/course.ts";
import { listContents } from "../../runtime/submission/submission.ts";
import type { Setup } from "./setup.ts";

/** A folder relative to the hand-in, which may be all of it. */
export type Part = { readonly folder: string } | "absent" | "unclear";

export function partOf(unpacked: string, { course, assignment, settings }: Setup): Part {
  if (!course || !assignment) return { folder: "" };
  const { files, folders } = listContents(unpacked);
  const folderOf = ({ id }: Assignment) =>
    folders.find((each) => posix.basename(each).toLowerCase() === id && files.some((file) => file.startsWith(each)));
  const own = folderOf(assignment);
  if (own !== undefined) return { folder: own };
  const theirs = course.assignments.flatMap((each) => folderOf(each) ?? []);
  const loose = files.filter((file) => !theirs.some((folder) => file.startsWith(folder)));
  const hasEntry = ({ lesson }: Assignment): boolean =>
    loose.some((file) => posix.parse(file).name.toLowerCase() === lesson.manifest.entry.toLowerCase());
  const isOwnDownload = settings.isOwnDownload || course.assignments.length === 1;
  if (hasEntry(assignment) || (isOwnDownload && theirs.length === 0)) return { folder: "" };
  return theirs.length > 0 || course.assignments.some(hasEntry) ? "absent" : "unclear";
}
