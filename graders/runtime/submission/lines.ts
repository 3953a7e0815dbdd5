import type { SourceLocation } from "../../schemas/report.generated.ts";
import type { Source } from "./source.ts";

export const isComment = (line: string): boolean => /^\s*(#(\s|$|\W)|#\w+\s+\w|\/\/|\/\*|\*(\s|\/|$))/.test(line);

/** The lines that are neither blank nor only a comment, without their indentation. */
export function linesOfCode(code: string): string[] {
  return code
    .split("\n")
    .map((line) => line.trim())
    .filter((line) => line !== "" && !isComment(line));
}

/** The lines of code that match, as the student knows them: in a notebook, by cell. */
export function linesWith(sources: readonly Source[], pattern: RegExp): SourceLocation[] {
  return sources.flatMap(({ file, code, notebook }) =>
    code.split("\n").flatMap((whole, index) => {
      const shown = whole.trim().slice(0, 200);
      if (isComment(shown) || shown.search(pattern) < 0) return [];
      const origin = notebook?.origins[index];
      return { file: origin ? `${file}[${origin.cell}]` : file, line: origin?.line ?? index + 1, code: shown };
    }),
  );
}
