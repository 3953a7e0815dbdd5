// Which of a student's files a source imports, by its text. It only serves to tell the parts of a program from its rivals.
import { posix } from "node:path";
import { isNotebookFile } from "../notebook/notebook.ts";
import type { Source, Sources } from "./source.ts";

/** The source itself, then all that it imports at any remove. */
export function partsOf(entry: Source, sources: Sources): Source[] {
  const byModule = new Map<string, string[]>();
  for (const file of sources.submission.sources.filter((each) => !isNotebookFile(each)))
    byModule.set(moduleName(file), [...(byModule.get(moduleName(file)) ?? []), file]);
  const parts = new Set([entry]);
  for (const part of parts) {
    for (const name of modulesNamedIn(part)) {
      const files = (byModule.get(name) ?? []).filter((file) => file !== part.file);
      const nearest = files.sort((a, b) => distance(part.file, a) - distance(part.file, b));
      const imported = nearest.map((file) => sources.get(file)).find((each) => each?.language === part.language);
      if (imported) parts.add(imported);
    }
  }
  return [...parts];
}

function modulesNamedIn({ code, language }: Source): Set<string> {
  const named = language.imports.flatMap((pattern) => [...code.matchAll(pattern)].map((match) => match[1] ?? ""));
  return new Set(named.flatMap((each) => each.toLowerCase().split(/[\s,()./#]+/)));
}

function moduleName(file: string): string {
  const { name, dir } = posix.parse(file.toLowerCase());
  return (name === "index" || name === "__init__") && dir !== "" ? posix.basename(dir) : name;
}

const distance = (from: string, to: string): number => posix.relative(posix.dirname(from), to).split("/").length;
