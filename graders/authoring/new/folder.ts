// The files of a new lesson's folder, whatever its kind.
import { type Edit, FAULT_ENDING, faultText } from "../faults/fault-file.ts";
import { EQUIVALENTS_FILE } from "../verify/material.ts";
import type { KnownFault } from "./blueprint.ts";
import { functionsTable, type NamedTool } from "./names.ts";

export type File = readonly [path: string, content: string];

/** One language's files, where the starter needs a package. */
export interface PackagedSources {
  readonly language: string;
  readonly ending: string;
  readonly starter: string;
  /** What installs that package. */
  readonly requirements: File;
  readonly solution: string;
  readonly faults: readonly KnownFault[];
  /** The solution's mutants that are still right, each with the reason. */
  readonly equivalents: Readonly<Record<string, string>>;
  readonly besideStarter?: readonly File[];
  readonly besideSolution?: readonly File[];
}

/** With its suffix it is never the name of a standard module. */
export const entryOf = (id: string): string => `${id.replaceAll("-", "_")}_lesson`;

export const jsonText = (value: unknown): string => `${JSON.stringify(value, null, 2)}\n`;

export const within = (folder: string, files: readonly File[]): File[] =>
  files.map(([path, content]) => [`${folder}/${path}`, content]);

/** `path` is the solution's, from solutions/ down. Its ending begins each fault's name. */
export const faultFiles = ([path, solution]: File, faults: readonly KnownFault[]): File[] =>
  faults.map(({ name, edit, rule, ...fault }) => [
    `faults/${path.split(".").at(-1)}-${name}${FAULT_ENDING}`,
    faultText({ ...fault, rules: rule ? [rule] : [], edits: [wholeLines(path, solution, ...edit)] }),
  ]);

export function packagedFiles(stem: string, languages: readonly PackagedSources[]): File[] {
  const marks = languages.map(({ language, ending, equivalents }) => [`${language}/${stem}${ending}`, equivalents]);
  const files = languages.flatMap(({ language, ending, besideStarter = [], besideSolution = [], ...sources }) => [
    ...within(`starters/${language}`, [[stem + ending, sources.starter], sources.requirements, ...besideStarter]),
    ...within(`solutions/${language}`, [[stem + ending, sources.solution], ...besideSolution]),
    ...faultFiles([`${language}/${stem}${ending}`, sources.solution], sources.faults),
  ]);
  return [...files, [EQUIVALENTS_FILE, jsonText({ formatVersion: 1, mutants: Object.fromEntries(marks) })]];
}

/** `rubric` is the kit's function, and `data` the name of the JSON file that it takes besides the tools. */
export function checksSource(rubric: string, data: string, tools: readonly NamedTool[]): string {
  const functions = functionsTable(tools);
  return `import { defineRubric, ${rubric} } from "toolgrade/kit";
import ${data} from "./${data}.json" with { type: "json" };
import tools from "./tools.json" with { type: "json" };

${functions}const standard = ${rubric}({ tools, ${data}${functions && ", functions"} });

export default defineRubric({
  ...standard,
  checks: {
    ...standard.checks,
    // A check of your own goes here, and its id and points go in lesson.json:
    // "my-check": async (grading) => { … },
  },
});
`;
}

function wholeLines(file: string, source: string, passage: string, replacement: string): Edit {
  // The last, since a tool's description comes earlier and may hold any text.
  const at = source.lastIndexOf(passage);
  const head = source.slice(source.lastIndexOf("\n", at - 1) + 1, at);
  const tail = source.slice(at + passage.length, source.indexOf("\n", at + passage.length - 1) + 1);
  const lines = (middle: string): string[] => (head + middle + tail).split("\n").slice(0, -1);
  return { file, before: lines(passage), after: lines(replacement) };
}
