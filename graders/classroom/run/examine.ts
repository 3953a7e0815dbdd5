// What is noted of a student's work besides its report.
import { join, posix } from "node:path";
import type { GradeOptions } from "../../grade/grade.ts";
import { findWork } from "../../grade/work.ts";
import { listContents } from "../../runtime/submission/submission.ts";
import type { Report } from "../../schemas/report.generated.ts";
import { kindOf } from "../download/file-kinds.ts";
import { filesToShow } from "../folder/kept-files.ts";
import type { WorkFile } from "../types.ts";
import { programDigest } from "./same-program.ts";

export interface Examined {
  readonly shown: readonly WorkFile[];
  /** The files that bear on the grade. Where no program was found, all that could be one. */
  readonly graded: readonly string[];
  readonly program?: string;
}

export function examine(folder: string, report: Report | undefined, { lesson, programs }: GradeOptions): Examined {
  const { files } = listContents(folder);
  const file = report?.entry;
  if (file === undefined || !files.includes(file)) return { shown: filesToShow(folder, []), graded: files };
  const { entries, external } = findWork(folder, lesson, programs);
  const entry = external ? undefined : entries.find((each) => each.file === file);
  if (!entry) {
    const beside = files.filter(
      (each) => kindOf(each) === "source" && join(each).startsWith(join(posix.dirname(file)).replace(/^\.$/, "")),
    );
    const graded = [...new Set([file, ...beside])];
    const shown = filesToShow(folder, graded);
    const parts = shown.flatMap(({ path, text }) =>
      text && graded.includes(path) ? { code: text, isPython: path.endsWith(".py") } : [],
    );
    return { shown, graded, program: programDigest(parts) };
  }
  const sources = entry.parts.map((part) => part.file);
  const data = files.filter(
    (each) => kindOf(each) !== "source" && entry.parts.some(({ code }) => code.includes(posix.basename(each))),
  );
  const program = programDigest(
    entry.parts.map(({ code, language }) => ({ code, isPython: language.id === "python" })),
  );
  return {
    shown: filesToShow(folder, sources),
    graded: [...sources, ...data],
    program: entry.isStarter ? undefined : program,
  };
}
