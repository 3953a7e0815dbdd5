import { closest, distance } from "fastest-levenshtein";
import { type Text, text } from "./text.ts";

/** "Did you mean …?", where a known name is close to the typed one or is the only one that contains it. */
export function suggestion(typed: string, known: readonly string[]): Text | undefined {
  const sought = typed.toLowerCase().replace(/[_ ]/g, "-");
  const containing = known.filter((name) => name.includes(sought));
  const nearest = closest(sought, known);
  const isNear = known.length > 0 && distance(sought, nearest) <= Math.max(1, nearest.length / 4);
  const name = isNear ? nearest : containing.length === 1 ? containing[0] : undefined;
  if (name === undefined) return undefined;
  return text(`Did you mean ${name}?`, `你是想输入 ${name} 吗？`, `你是想輸入 ${name} 嗎？`);
}

/** However far it is. A name that holds the typed one, or that it holds, comes first. `known` is not empty. */
export function nearestName(typed: string, known: readonly string[]): string {
  const bare = (name: string): string => name.toLowerCase().replace(/[-_ ]/g, "");
  const [sought, names] = [bare(typed), known.map(bare)];
  const isClose = (name: string): boolean => distance(sought, name) <= 1;
  const related = names.filter((name) => isClose(name) || name.includes(sought) || sought.includes(name));
  return known[names.indexOf(closest(sought, related.length > 0 ? related : names))] as string;
}
