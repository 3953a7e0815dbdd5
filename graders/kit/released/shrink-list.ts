import { subarray, type Value } from "fast-check";
import { shrink } from "../shrink.ts";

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
