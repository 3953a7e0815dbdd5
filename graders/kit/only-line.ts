import type { SourceLocation } from "../schemas/report.generated.ts";
import type { Grading } from "./check.ts";
import type { Flaw } from "./engine/exercise.ts";

/** The line of the first sign that just one line of the program has. Where several have it, choosing would be a guess. */
export function onlyLineWith({ linesWith }: Grading, signs: readonly RegExp[]): SourceLocation | undefined {
  return signs.map(linesWith).find((lines) => lines.length === 1)?.[0];
}

/** The flaw at that line, unless it has a line already. */
export function placed(flaw: Flaw, grading: Grading, signs: readonly RegExp[] = []): Flaw {
  return { ...flaw, location: flaw.location ?? onlyLineWith(grading, signs) };
}
