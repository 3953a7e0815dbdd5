import type { Grading } from "../check.ts";
import { shrink } from "../shrink.ts";
import type { Exercise, Flaw, Played, Steps } from "./exercise.ts";
import { hasHung, isHang, type Player } from "./player.ts";

/** Enough to halve a batch of some thousand requests down to a few, and then to simplify those. */
const ATTEMPTS = 80;

/** A case that ends at a step with a flaw. */
export interface Failure<Case> {
  readonly failing: Case;
  readonly observation: Played<Case>["observations"][number];
  readonly flaw: Flaw;
}

/** The plainest flaw of a play that counts. Earlier steps that hung or were never sent did not lead to it. */
export function failureIn<Case extends Steps>(
  { played, observations }: Played<Case>,
  counts: (flaw: Flaw) => boolean,
): Failure<Case> | undefined {
  let found: (Omit<Failure<Case>, "failing"> & { index: number }) | undefined;
  for (let index = 0; index < observations.length; index++) {
    const observation = observations[index] as Failure<Case>["observation"];
    const flaw = observation.flaws.find(counts);
    if (flaw && (!found || (flaw.effort ?? 0) < (found.flaw.effort ?? 0))) found = { flaw, observation, index };
  }
  if (!found) return undefined;
  const { index, ...failure } = found;
  const wasTaken = (seen: Failure<Case>["observation"] | undefined): boolean =>
    seen !== undefined && !isHang(seen) && seen.answer?.outcome.kind !== "not-sent";
  const steps = played.steps.slice(0, index + 1).filter((_, at) => at === index || wasTaken(observations[at]));
  return { ...failure, failing: { ...played, steps } };
}

/** The least that shows the same mistake on a fresh load. */
export async function smallest<Case extends Steps>(
  found: Failure<Case>,
  exercise: Exercise<Case>,
  player: Player<Case>,
  grading: Grading,
): Promise<Failure<Case>> {
  // Every attempt would cost another time-out.
  if (isHang(found.observation)) return { ...found, failing: exercise.atHang?.(found.failing) ?? found.failing };
  if (!grading.shrinks) return found;
  const isSame = ({ mistake, rule }: Flaw): boolean => mistake === found.flaw.mistake && rule === found.flaw.rule;
  const tried = new Set([JSON.stringify(found.failing)]);
  let best = found;
  let isStuck = false;

  function* candidates(): Iterable<Case> {
    const { failing } = best;
    for (const source of [fewerSteps(failing), exercise.simpler?.(failing, grading) ?? []]) {
      for (const candidate of source) {
        if (isStuck) return;
        const isNew = tried.size < tried.add(JSON.stringify(candidate)).size;
        if (isNew && exercise.allows?.(candidate) !== false) yield candidate;
      }
    }
  }
  const showsIt = async (candidate: Case): Promise<boolean> => {
    const again = await player.play(candidate);
    isStuck = hasHung(again);
    const failure = isStuck ? undefined : failureIn(again, isSame);
    best = failure ?? best;
    return failure !== undefined;
  };
  await shrink(found.failing, candidates, showsIt, ATTEMPTS);
  return best;
}

/** The last step alone, then with the one before it, then without each half, quarter, … of the earlier ones. */
function* fewerSteps<Case extends Steps>(whole: Case): Iterable<Case> {
  const earlier = whole.steps.length - 1;
  for (const kept of [1, 2]) if (kept <= earlier) yield { ...whole, steps: whole.steps.slice(-kept) };
  for (let size = Math.ceil(earlier / 2); size >= 1; size = size > 1 ? Math.ceil(size / 2) : 0) {
    for (let start = 0; start < earlier; start += size)
      yield { ...whole, steps: whole.steps.toSpliced(start, Math.min(size, earlier - start)) };
  }
}
