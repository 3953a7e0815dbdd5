import { availableParallelism } from "node:os";
import pLimit from "p-limit";
import type { GradeOptions } from "../../grade/grade.ts";
import { assignmentsOf, unmentionedChecks } from "./assignment.ts";
import { type FaultTrial, tryFault } from "./fault-trial.ts";
import { type Material, materialOf } from "./material.ts";
import { type Mutation, mutate, type OnProgress } from "./mutation.ts";
import { type Flaw, solutionFlaw, starterFlaw } from "./samples.ts";

export interface Depth {
  /** How many, counting up from the run's own. */
  readonly seeds: number;
  readonly mutants: boolean;
  readonly strict?: boolean;
}

export interface Verification {
  readonly material: Material;
  readonly seeds: number;
  readonly flaws: Readonly<Record<"solutions" | "starters" | "faults", readonly Flaw[]>>;
  readonly faults: readonly FaultTrial[];
  /** A notice, and no flaw: a text may state a rule in other words. */
  readonly unmentioned: readonly string[];
  /** Absent where it was not asked for, or where a solution does not pass as it is. */
  readonly mutation?: Mutation;
}

const present = (flaws: readonly (Flaw | undefined)[]): Flaw[] => flaws.filter((each) => each !== undefined);

/** Tests a lesson's rubric. It throws where the lesson is broken. */
export async function verifyLesson(options: GradeOptions, depth: Depth, show: OnProgress): Promise<Verification> {
  const material = materialOf(options.lesson);
  const assignment = [...assignmentsOf(options.lesson).values()].join("\n");
  const seeds = Array.from({ length: depth.seeds }, (_, index) => options.seed + index);
  const pool = pLimit(availableParallelism());
  try {
    const [solutions, starters, faults] = await Promise.all([
      pool.map(material.solutions, (each) => solutionFlaw(each, options, seeds)).then(present),
      pool.map(material.starters, (each) => starterFlaw(each, options)).then(present),
      pool.map(material.faults, (each) => tryFault(each, assignment, options, { ...depth, seeds })),
    ]);
    const mutation = depth.mutants && solutions.length === 0 ? await mutate(material, options, pool, show) : undefined;
    const flaws = { solutions, starters, faults: present(faults.map(({ flaw }) => flaw)) };
    return { material, seeds: depth.seeds, flaws, faults, unmentioned: unmentionedChecks(options.lesson), mutation };
  } finally {
    pool.clearQueue();
  }
}

export function isSound({ flaws, mutation }: Verification): boolean {
  const isAsMarked = mutation?.mutants.every(({ fate, isMarked }) => isMarked === (fate.kind === "survived")) ?? true;
  return Object.values(flaws).flat().length === 0 && isAsMarked && !mutation?.stale.length;
}
