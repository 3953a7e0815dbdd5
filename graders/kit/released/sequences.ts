import { type AsyncCommand, asyncModelRun, asyncProperty, check, commands, constant } from "fast-check";

/** A freshly loaded program beside a model of what it should do. */
export interface Machine {
  /** Whether the step makes sense in the model's present state. */
  allows(step: string): boolean;
  /** Takes the step in both. "lost" is a hang or a crash. */
  take(step: string): Promise<"agrees" | "differs" | "lost">;
}

export interface SequenceSearch {
  readonly seed: number;
  readonly runs: number;
  readonly longest: number;
  /** A step that is listed more often is drawn more often. */
  readonly steps: readonly string[];
  start(): Promise<Machine>;
}

/** Draws sequences of steps, and shrinks the first on which program and model differ. Undefined where none does. */
export async function failingSequence({
  seed,
  runs,
  longest,
  steps,
  start,
}: SequenceSearch): Promise<string[] | undefined> {
  let shortest: string[] | undefined;
  let isLost = false;
  const commandFor = (step: string): AsyncCommand<Machine, string[]> => ({
    check: (machine) => machine.allows(step),
    async run(machine, taken) {
      taken.push(step);
      const result = await machine.take(step);
      if (result === "agrees") return;
      [shortest, isLost] = [taken, result === "lost"];
      throw new Difference();
    },
  });
  const sequences = commands(
    steps.map((step) => constant(commandFor(step))),
    { maxCommands: longest, size: "max" },
  );
  const property = asyncProperty(sequences, async (sequence) => {
    // Every attempt to shrink a hang would cost another time-out.
    if (!isLost) await asyncModelRun(async () => ({ model: await start(), real: [] as string[] }), sequence);
  });
  const { failed, errorInstance } = await check(property, { seed, numRuns: runs, unbiased: true });
  if (failed && !(errorInstance instanceof Difference)) throw errorInstance;
  return shortest;
}

/** Tells the program's failure from the grader's own. */
class Difference extends Error {}
