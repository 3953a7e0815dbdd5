// What a request's text shows and its parsed value no longer does.
import { type Json, parseJson } from "../base/json.ts";

export const MAX_BYTES = 64 * 1024;
export const MAX_DEPTH = 50;
export const MAX_DIGITS = 300;

export const STRING_TOKEN = /"[^"\\]*(?:\\.[^"\\]*)*"/gs;
const STRING_OR_NUMBER = /"[^"\\]*(?:\\.[^"\\]*)*"|-?\d[\d.eE+-]*|NaN|-?Infinity/gs;
const HAS_JSON_ENDS = /^\s*(?:\{.*\}|\[.*\]|".*"|true|false|null|-?\d[\w.+-]*)\s*$/s;
const MANY_BRACKETS = new RegExp(`^(?:[^[{]*[[{]){${MAX_DEPTH + 1}}`);
const LONE_SURROGATE = /[\ud800-\udfff]/u;

/** A third of all requests are not JSON, and an exception is dear: most of all its stack. */
export function parseQuickly(raw: string): Json | undefined {
  if (!HAS_JSON_ENDS.test(raw)) return undefined;
  const limit = Error.stackTraceLimit;
  Error.stackTraceLimit = 0;
  const value = parseJson(raw);
  Error.stackTraceLimit = limit;
  return value;
}

export function replaceNumbers(raw: string, replace: (token: string) => string): string {
  return raw.replace(STRING_OR_NUMBER, (token) => (token.startsWith('"') ? token : replace(token)));
}

/** Whether right parsers differ on this text, or give up on it, whether or not it is JSON. */
export function strainsParsers(raw: string): boolean {
  if (raw.startsWith("\ufeff") || LONE_SURROGATE.test(raw)) return true;
  if (raw.length <= MAX_DIGITS && !MANY_BRACKETS.test(raw)) return false;
  if (raw.length > MAX_BYTES / 3 && new TextEncoder().encode(raw).length > MAX_BYTES) return true;
  const skeleton = raw.replace(STRING_TOKEN, "");
  let depth = 0;
  for (const bracket of skeleton.match(/[[\]{}]/g) ?? []) {
    depth += bracket === "[" || bracket === "{" ? 1 : -1;
    if (depth > MAX_DEPTH) return true;
  }
  return (skeleton.match(/\d[\d.]*/g) ?? []).some((number) => number.replace(".", "").length > MAX_DIGITS);
}

/** Whether JSON text repeats a key in one object, or escapes half of a surrogate pair. */
export function isAmbiguous(raw: string, value: Json): boolean {
  const rewritten = JSON.stringify(value);
  // `stringify` escapes a surrogate only when it is alone.
  if (rewritten.includes("\\ud") && rewritten.replaceAll("\\\\", "").includes("\\ud")) return true;
  return rewritten !== raw && countKeys(rewritten) !== countKeys(raw);
}

function countKeys(json: string): number {
  return json.replace(STRING_TOKEN, "").split(":").length - 1;
}
