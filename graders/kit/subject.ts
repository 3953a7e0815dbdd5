import type { Answer, Round, Runner } from "../runtime/program.ts";
import type { Check, Grading } from "./check.ts";

/** The part of a `Grading` that depends on how the submission is run. */
export interface Subject extends Pick<Grading, "language" | "names" | "hasSeams" | "carries"> {
  /** The entry's, where it has one. */
  readonly source?: string;
  readonly load: Runner["load"];
  /** A quicker way through many rounds, which gives up if any of them goes wrong. */
  tryRounds?(rounds: readonly Round[]): Promise<Answer[][] | undefined>;
  /** Runs a check. By default it is simply called. `isDeclared` says that the manifest lists what it needs. */
  run?(check: Check, grading: Grading, isDeclared: boolean): ReturnType<Check>;
}
