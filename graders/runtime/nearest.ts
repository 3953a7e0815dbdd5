// How a `byNearest` stub is chosen. The Python host does the same, in stubs.py.
import type { Json } from "../base/json.ts";

type Leaf = readonly [name: string, value: Json];

/** The first of those that share the most values with a call. A value under its own name counts twice. */
export function nearest<Each extends { readonly arguments: Json }>(
  candidates: readonly Each[],
  given: Json,
): Each | undefined {
  const leaves = leavesOf(given);
  const worth = ([name, value]: Leaf): number =>
    Math.max(0, ...leaves.map(([otherName, other]) => (other !== value ? 0 : otherName === name ? 2 : 1)));
  const scores = candidates.map((each) => leavesOf(each.arguments).reduce((sum, leaf) => sum + worth(leaf), 0));
  return candidates[scores.indexOf(Math.max(...scores))];
}

export function leavesOf(value: Json, name = ""): Leaf[] {
  if (Array.isArray(value)) return value.flatMap((each) => leavesOf(each, name));
  if (value === null) return [];
  if (typeof value === "object") return Object.entries(value).flatMap(([key, each]) => leavesOf(each, key));
  return [[name, typeof value === "string" ? value.toLowerCase() : value]];
}
