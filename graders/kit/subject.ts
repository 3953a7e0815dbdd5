import type { Answer, Round, Runner } from "../runtime/program.ts";
import type { Source } from "../runtime/submission/source.ts";
import type { Check, Grading } from "./check.ts";

/** The part of a `Grading` that depends on how the submission is run. */
export interface Subject extends Pick<Grading, "language" | "names" | "hasSeams" | "carries"> {
  /** The entry and the student's files that it imports, where it has any. */
  readonly sources?: readonly Source[];
  readonly load: Runner["load"];
  /** A quicker way through many rounds, which gives up if any of them goes wrong. */
  tryRounds?(rounds: readonly Round[]): Promise<Answer[][] | undefined>;
  /** Runs a check. By default it is simply called. `isDeclared` says that the manifest lists what it needs. */
  run?(check: Check, grading: Grading, isDeclared: boolean): ReturnType<Check>;
}
