// Grades mutants with short time limits, and makes sure that it is the mutant that hangs and not the machine.

import type { LimitFunction } from "p-limit";
import { GraderError } from "../../base/errors.ts";
import { inEachLang, text } from "../../base/text.ts";
import type { GradeOptions } from "../../grade/grade.ts";
import type { Mutant } from "../mutants/mutants.ts";
import type { Sample } from "./material.ts";
import { checksWith, type Scorecard, scorecardOf } from "./scorecard.ts";

export type Fate =
  | { readonly kind: "survived" | "unloadable" }
  | { readonly kind: "killed"; readonly by: string; readonly score: number };

interface Trial {
  readonly fate: Fate;
  /** Whether a time limit may be what decided it. */
  readonly inDoubt: boolean;
}

/** Shares of the usual time limits. */
const SHORTEST = 1 / 4;
const LONGEST = 32;

export async function fatesOf(
  solution: Sample,
  mutants: readonly Mutant[],
  options: GradeOptions,
  pool: LimitFunction,
  onDecided: () => void,
): Promise<Map<Mutant, Fate>> {
  const fates = new Map<Mutant, Fate>();
  const decide = (mutant: Mutant, { fate }: Trial): void => {
    fates.set(mutant, fate);
    onDecided();
  };
  let share = SHORTEST;
  const attempt = (mutant?: Mutant, part = 1): Promise<Trial> =>
    trial(solution, mutant, { ...options, timeScale: (options.timeScale ?? 1) * share * part });
  const solutionKeepsUp = async (): Promise<boolean> => (await attempt(undefined, 1 / 2)).fate.kind === "survived";
  const waitLonger = (): void => {
    share *= 2;
    if (share > LONGEST) throw unsteady(solution);
  };
  const round = async (waiting: readonly Mutant[]): Promise<[Mutant, Trial][]> => {
    const trials = await pool.map(waiting, async (mutant): Promise<[Mutant, Trial]> => {
      const result = await attempt(mutant);
      if (!result.inDoubt) decide(mutant, result);
      return [mutant, result];
    });
    return trials.filter(([, { inDoubt }]) => inDoubt);
  };

  while (!(await pool(solutionKeepsUp))) waitLonger();
  let doubted = await round(mutants);
  // A hang counts once it happens again while the solution itself, run beside it with half the time, never runs out.
  while (doubted.length > 0) {
    let isOver = false;
    const control = async (): Promise<boolean> => (await solutionKeepsUp()) && (isOver || control());
    const again = round(doubted.map(([mutant]) => mutant)).finally(() => {
      isOver = true;
    });
    const [stillDoubted, keptUp] = await Promise.all([again, control()]);
    if (keptUp) for (const each of stillDoubted) decide(...each);
    else waitLonger();
    doubted = keptUp ? [] : stillDoubted;
  }
  return fates;
}

async function trial(solution: Sample, mutant: Mutant | undefined, options: GradeOptions): Promise<Trial> {
  let ranOutOfTime = false;
  const overlay = mutant && { [mutant.file]: mutant.source };
  const onTimeOut = (): void => {
    ranOutOfTime = true;
  };
  const graded = scorecardOf(solution.path, { ...options, overlay, onTimeOut }).then(fateOf);
  const fate = await graded.catch((error: unknown) => {
    throw mutant && error instanceof Error ? onMutant(error, solution, mutant) : error;
  });
  return { fate, inDoubt: ranOutOfTime && fate.kind !== "survived" };
}

function fateOf(card: Scorecard): Fate {
  if (!card.loads) return { kind: "unloadable" };
  const [by] = [...checksWith(card, "fail"), ...checksWith(card, "blocked")];
  return by === undefined ? { kind: "survived" } : { kind: "killed", by, score: card.score };
}

function onMutant(cause: Error, solution: Sample, { file, line, key }: Mutant): GraderError {
  const place = `solutions/${solution.name}/${file}:${line}, ${key}`;
  const where = text(` (on the mutant ${place})`, `（变异体：${place}）`, `（變異體：${place}）`);
  const reason = inEachLang((lang) => (cause instanceof GraderError ? cause.text[lang] : cause.message) + where[lang]);
  return new GraderError(reason, { cause });
}

function unsteady({ name }: Sample): GraderError {
  return new GraderError(
    text(
      `solutions/${name} passes on some runs and not on others, so its mutants can't be judged. Either the machine is too busy, or a check depends on chance.`,
      `solutions/${name} 时而通过、时而不通过，无法评判它的变异体。可能是机器太忙，也可能是某项检查依赖运气。`,
      `solutions/${name} 時而通過、時而不通過，無法評判它的變異體。可能是機器太忙，也可能是某項檢查依賴運氣。`,
    ),
  );
}
