// The files of a new lesson's folder, whatever its kind.
import { type Edit, FAULT_ENDING, faultText } from "../faults/fault-file.ts";
import type { KnownFault } from "./blueprint.ts";

export type File = readonly [path: string, content: string];

export const jsonText = (value: unknown): string => `${JSON.stringify(value, null, 2)}\n`;

export const within = (folder: string, files: readonly File[]): File[] =>
  files.map(([path, content]) => [`${folder}/${path}`, content]);

/** `path` is the solution's, from solutions/ down. Its ending begins each fault's name. */
export const faultFiles = ([path, solution]: File, faults: readonly KnownFault[]): File[] =>
  faults.map(({ name, edit, ...fault }) => [
    `faults/${path.split(".").at(-1)}-${name}${FAULT_ENDING}`,
    faultText({ ...fault, edits: [wholeLines(path, solution, ...edit)] }),
  ]);

function wholeLines(file: string, source: string, passage: string, replacement: string): Edit {
  // The last, since a tool's description comes earlier and may hold any text.
  const at = source.lastIndexOf(passage);
  const head = source.slice(source.lastIndexOf("\n", at - 1) + 1, at);
  const tail = source.slice(at + passage.length, source.indexOf("\n", at + passage.length - 1) + 1);
  const lines = (middle: string): string[] => (head + middle + tail).split("\n").slice(0, -1);
  return { file, before: lines(passage), after: lines(replacement) };
}
