// Bounds what one program's messages can cost the grader in memory, since checks keep every answer.
import { type Json, parseJson } from "../../base/json.ts";

const MEGABYTE = 2 ** 20;
const KEPT_WHOLE = 12 * MEGABYTE;
const IN_ALL = 48 * MEGABYTE;
const LARGE = 16 * 1024;
/** About what a parsed array, object or item takes, however few characters it was written with. */
const BYTES_OF_A_PART = 48;
const LONGEST_FIELD = 1000;
const DEEPEST = 200;

/** Undefined for what is not JSON, or is nested so deeply that it would overflow a check's stack. */
export function parseMessage(line: string): Json | undefined {
  const value = parseJson(line);
  return line.length > 2 * DEEPEST && isDeeperThan(value, DEEPEST) ? undefined : value;
}

function isDeeperThan(value: unknown, depth: number): boolean {
  if (typeof value !== "object" || value === null) return false;
  return depth === 0 || Object.values(value).some((each) => isDeeperThan(each, depth - 1));
}

export class Allowance {
  #spent = 0;

  get isSpent(): boolean {
    return this.#spent > IN_ALL;
  }

  spend(bytes: number): void {
    this.#spent += bytes;
  }

  /**
   * Counts a message that was parsed from `line`. Once many large ones have come, the large fields of the next are cut:
   * a result may carry any extra field, and one that is huge must not cost the rest.
   */
  admit<T>(message: T, line: string, cut = (whole: T): T => whole): T {
    const weight = weightOf(line);
    const kept = weight > LARGE && this.#spent + weight > KEPT_WHOLE ? cut(message) : message;
    this.spend(kept === message ? weight : weightOf(JSON.stringify(kept)));
    return kept;
  }
}

function weightOf(json: string): number {
  let parts = 1;
  for (const mark of ",[{") for (let at = json.indexOf(mark); at >= 0; at = json.indexOf(mark, at + 1)) parts++;
  return 2 * json.length + BYTES_OF_A_PART * parts;
}

/** What is cut can equal no right value, but a text stays a text. */
export function withLargeFieldsCut(value: Json, depth = 3): Json {
  const json = JSON.stringify(value ?? null);
  if (json.length <= LONGEST_FIELD) return value;
  // A slice would keep the whole string alive.
  const beginning = (content: string): string => `${[...content.slice(0, LONGEST_FIELD / 2)].join("")}…`;
  if (typeof value === "string") return beginning(value);
  const entries = Object.entries(value as object);
  if (Array.isArray(value) || depth === 0 || entries.length > 50) return { $type: "large", $shown: beginning(json) };
  return Object.fromEntries(entries.map(([key, each]) => [key, withLargeFieldsCut(each, depth - 1)]));
}
