// What a lesson tells the engine. The engine does the rest: fresh loads, hangs, shrinking, examples and replays.
import type { Answer } from "../../runtime/program.ts";
import type { Example, Finding, Grading, Scenario } from "../check.ts";
import type { ByLanguage, Message } from "../words.ts";

/** Any JSON value with steps. The engine shortens `steps` and leaves the rest alone. */
export interface Steps {
  readonly steps: readonly unknown[];
}

/** One thing that is wrong with one step. */
export interface Flaw extends Pick<Finding, "mistake" | "location" | "field"> {
  readonly problem: Message;
  readonly hint?: Message | ByLanguage<Message>;
  /** Only a check that lists this rule pays for the flaw. Without one, whichever check meets it does. */
  readonly rule?: string;
  /** In place of the step's own. */
  readonly expected?: Message;
  readonly actual?: Message;
  /** A detail. It fails its check, but the checks that are `after` that one go on. */
  readonly isSlip?: boolean;
  /** No later step of this load can be judged. */
  readonly isFatal?: boolean;
  /** Showing it again would take as long as a hang, so it is treated like one. */
  readonly isCostly?: boolean;
  /** Of a case's flaws, the one with the least is shown. By default that is the first. */
  readonly effort?: number;
  /** Flaws with one cause, though their mistakes have different names. A report explains them once. */
  readonly family?: string;
}

/** One step, taken and judged. */
export interface Observation {
  /** Absent where the step doesn't call the program. */
  readonly answer?: Answer;
  readonly expected: Message;
  /** What happened, where the answer alone doesn't say it. */
  readonly actual?: Message;
  readonly transcript?: Example["transcript"];
  /** The worst first. Undefined entries are ignored. */
  readonly flaws: readonly (Flaw | undefined)[];
}

export interface Exercise<Case extends Steps> {
  /**
   * Loads the program with `grading.load`, and takes and judges the steps: one observation for each, in order. A
   * generator is stopped after a hang, a crash or a fatal flaw. A batch may go on after a hang.
   */
  play(grading: Grading, played: Case): AsyncIterable<Observation> | Promise<readonly Observation[]>;
  /** Simpler cases, besides those with fewer of the earlier steps, which the engine makes. */
  simpler?(failing: Case, grading: Grading): Iterable<Case>;
  /** Whether a simpler case still makes sense. */
  allows?(candidate: Case): boolean;
  /** What to show for a case that ends in a hang, which is never played again. By default, all of it. */
  atHang?(failing: Case): Case;
  /** The setup of a case in words. */
  setupText?(shown: Case, grading: Grading, flaw?: Flaw): Message | undefined;
  /** A better explanation for the flaw of a case's last step. It is asked for once, so it may play other cases. */
  explain?(flaw: Flaw, shown: Case, grading: Grading): Flaw | Promise<Flaw>;
  /** The cases of one list share a load while all goes well. A flaw counts only if a fresh load shows it too. */
  readonly sharesLoad?: boolean;
}

/** How a case that is not itself a `Scenario` goes into a report and comes back. */
export interface Notation<Case> {
  write(shown: Case, grading: Grading): Scenario;
  /** It may put steps of its own in front. It throws a `GraderError` for what is not a step. */
  read(scenario: Scenario, grading: Grading): Case;
}

/** The plainest first. A function is called once a run. What bears on a score must not come from the run's seed. */
export type Cases<Case> = readonly Case[] | ((grading: Grading) => readonly Case[] | Promise<readonly Case[]>);

export interface Search<Case> {
  /** If the first has no flaw but slips, the checks that are `after` this one go on, whatever the rest show. */
  readonly cases: Cases<Case>;
  /** The rules that this check pays for. */
  readonly rules?: readonly string[];
  /** Other checks' cases, in which those rules are watched too. No case is played twice. */
  readonly alsoIn?: readonly Cases<Case>[];
  /** The steps don't build on each other: after one that ends its load, the rest go to a fresh one. */
  readonly resumes?: boolean;
  /** The share of its steps that must be judged for a pass, where others' flaws cut cases short. Default 1. */
  readonly enough?: number;
}

export interface Played<Case> {
  readonly played: Case;
  /** Fewer than the steps where the case was cut short. */
  readonly observations: readonly (Omit<Observation, "flaws"> & { readonly flaws: readonly Flaw[] })[];
}
