// Where what happened differs from what was expected, for the two that look alike. Others need no marks.

import type { Difference, Excerpt } from "../schemas/report.generated.ts";
import { isJsonObject, type Json, parseJson } from "./json.ts";

const MOST_DIFFERENCES = 3;
const LONGEST_TEXT = 2000;
const CONTEXT = 24;
const LONGEST_MARK = 40;

/** A number, a word of an alphabet, or one character with its accents. */
const TOKEN = /\d+|[A-Za-z]+(?!\p{M})|.\p{M}*/gsu;
/** Such an expected value describes many results, and is none of them. */
const PLACEHOLDER = /"<[^"<>]+>"/;

type Pair = readonly [path: string, expected: Json | undefined, actual: Json | undefined];

export function differencesOf(expected: string, actual: string): Difference[] {
  if (expected === actual || Math.max(expected.length, actual.length) > LONGEST_TEXT) return [];
  if (PLACEHOLDER.test(expected)) return [];
  const [wanted, got] = [expected, actual].map(valueIn);
  if (wanted === undefined || got === undefined) {
    const { shared, ...difference } = compare(expected, actual);
    const isAlike = 2 * shared >= Math.max(expected.length, actual.length) || squeezed(expected) === squeezed(actual);
    return isAlike ? [difference] : [];
  }
  const pairs = pairsOf("", wanted, got);
  const differing = pairs.filter(([, one, other]) => shown(one) !== shown(other));
  const hasSameShape = pairs.every(([, one, other]) => one === undefined || other !== undefined);
  if (differing.length === pairs.length && !hasSameShape) return [];
  // A result may hold more fields than were asked for, so they are the difference only where there is no other.
  const asked = differing.filter(([path, one]) => one !== undefined || /[.[]/.test(path));
  const isWhole = parseJson(expected) !== undefined;
  return (asked.length > 0 || !isWhole ? asked : differing).slice(0, MOST_DIFFERENCES).map(([path, one, other]) => {
    const { shared: _, ...difference } = compare(shown(one), shown(other));
    return path === "" ? difference : { path, ...difference };
  });
}

const squeezed = (content: string): string => content.normalize("NFKC").replace(/\s/g, "").toLowerCase();

/** The JSON value that a text is, or the object or list that stands among its words. */
function valueIn(content: string): Json | undefined {
  const whole = parseJson(content);
  return whole !== undefined ? whole : parseJson(/[{[].*[}\]]/s.exec(content)?.[0] ?? "");
}

const shown = (value: Json | undefined): string => (value === undefined ? "" : JSON.stringify(value));

/** The two values side by side, down to where they have no parts in common. The order of keys means nothing. */
function pairsOf(path: string, one: Json | undefined, other: Json | undefined): Pair[] {
  if (Array.isArray(one) && Array.isArray(other)) {
    const longer = one.length > other.length ? one : other;
    if (longer.length > 0) return longer.flatMap((_, index) => pairsOf(`${path}[${index}]`, one[index], other[index]));
  } else if (isJsonObject(one) && isJsonObject(other)) {
    const [mine, theirs] = [new Map(Object.entries(one)), new Map(Object.entries(other))];
    const keys = [...new Set([...mine.keys(), ...theirs.keys()])];
    if (keys.length > 0)
      return keys.flatMap((key) => pairsOf(path ? `${path}.${key}` : key, mine.get(key), theirs.get(key)));
  }
  return [[path, one, other]];
}

/** Marks what lies between the two texts' common beginning and common end. */
function compare(expected: string, actual: string): Difference & { shared: number } {
  const [one, other] = [expected.match(TOKEN) ?? [], actual.match(TOKEN) ?? []];
  const shortest = Math.min(one.length, other.length);
  let [start, end] = [0, 0];
  while (start < shortest && one[start] === other[start]) start++;
  while (start + end < shortest && one.at(-1 - end) === other.at(-1 - end)) end++;
  const before = one.slice(0, start).join("");
  const after = one.slice(one.length - end).join("");
  const excerpt = (tokens: readonly string[]): Excerpt => {
    const marked = [...tokens.slice(start, tokens.length - end).join("")];
    const [left, right] = [[...before], [...after]];
    return {
      before: (left.length > CONTEXT ? "…" : "") + left.slice(-CONTEXT).join(""),
      marked: marked.slice(0, LONGEST_MARK).join(""),
      after:
        marked.length > LONGEST_MARK ? "…" : right.slice(0, CONTEXT).join("") + (right.length > CONTEXT ? "…" : ""),
    };
  };
  return { expected: excerpt(one), actual: excerpt(other), shared: before.length + after.length };
}
