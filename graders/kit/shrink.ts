import { subarray, type Value } from "fast-check";
import { Ambient } from "../base/ambient.ts";

/** How many simpler cases one failure may cost. A count, not a time, so that the report is the same on every run. */
const ATTEMPTS = 60;

const verdictsOnly = new Ambient<true>();

/** Runs checks whose counterexamples nobody will read. */
export const withoutShrinking = <T>(run: () => T): T => verdictsOnly.run(true, run);

export const isShrinking = (): boolean => !verdictsOnly.getStore();

/** Moves to a simpler case for as long as one still fails, within a budget. */
export async function shrink<Case>(
  failing: Case,
  simpler: (current: Case) => Iterable<Case>,
  stillFails: (candidate: Case) => Promise<boolean>,
  attempts = ATTEMPTS,
): Promise<Case> {
  if (!isShrinking()) return failing;
  let left = attempts;
  for (const candidate of simpler(failing)) {
    if (left-- <= 0) break;
    if (await stillFails(candidate)) return shrink(candidate, simpler, stillFails, left);
  }
  return failing;
}

/** Fewer of the items, in their order, that still fail. */
export async function shrinkList<Item>(
  items: readonly Item[],
  stillFails: (fewer: Item[]) => Promise<boolean>,
): Promise<Item[]> {
  const indexes = items.map((_, index) => index);
  const arbitrary = subarray(indexes);
  const pick = (chosen: readonly number[]): Item[] => chosen.map((index) => items[index] as Item);
  const smallest = await shrink<Pick<Value<number[]>, "value" | "context">>(
    { value: indexes, context: undefined },
    ({ value, context }) => arbitrary.shrink(value, context),
    ({ value }) => stillFails(pick(value)),
  );
  return pick(smallest.value);
}
