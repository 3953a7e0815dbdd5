// Strings that careless matching takes for a given one. Tool names, keys and enum values all draw on them.
import type { Json } from "../../base/json.ts";

export const INHERITED_NAMES = [
  ...["constructor", "__proto__", "toString", "valueOf", "hasOwnProperty", "length", "prototype"],
  ...["__class__", "__doc__", "__init__", "keys", "get"],
];

/** Every JSON type, falsy and truthy, the unhashable ones early. Lean lists take the first `PLAIN_TYPES`. */
export const EVERY_TYPE: readonly Json[] = [
  ...[1, null, true, [], {}, "x", 1.5, false, 0, ""],
  ...[-1, 2, 8, 1e21, ["x"], [null], [[]], [1, 2], { x: 1 }, { toString: null }, { length: 1 }],
];
export const PLAIN_TYPES = 10;

export function toFullWidth(plain: string): string {
  return plain.replace(/[!-~]/g, (char) => String.fromCharCode(char.charCodeAt(0) + 0xfee0));
}

export function unicodeEscapes(plain: string, upperHex = false): string {
  let escaped = "";
  for (let index = 0; index < plain.length; index++) {
    const hex = plain.charCodeAt(index).toString(16).padStart(4, "0");
    escaped += `\\u${upperHex ? hex.toUpperCase() : hex}`;
  }
  return escaped;
}

const afterFirst = (right: string, insert: string): string => right.replace(/^./su, (first) => first + insert);

export function padded(right: string): string[] {
  const blanks = [..."\t\r\u3000\u00a0"];
  return [`${right} `, ` ${right}`, `${right}\n`, `\n${right}`, ` ${right} `, afterFirst(right, " ")].concat(
    blanks.map((blank) => right + blank),
  );
}

export function withInvisible(right: string): string[] {
  return [
    `${right}\u200b`,
    `\ufeff${right}`,
    `${right}\0`,
    `${right}\0x`,
    afterFirst(right, "\u00ad"),
    `${right}\ufe0f`,
  ];
}

export function caseChanged(right: string): string[] {
  const [lower, upper] = [right.toLowerCase(), right.toUpperCase()];
  return [upper, lower, upper.slice(0, 1) + lower.slice(1), lower.slice(0, 1) + upper.slice(1)].filter(
    (changed) => changed !== right,
  );
}

export function shortened(right: string): string[] {
  const chars = [...right];
  const parts = [chars.slice(0, -1), chars.slice(1), chars.slice(0, 1), chars.slice(1, -1), chars.toSpliced(1, 1)];
  return [...parts.map((part) => part.join("")), ...right.split(/[_\-./ ]/)].filter((part) => part && part !== right);
}

export function lengthened(right: string): string[] {
  return [`${right}x`, `x${right}`, right + right, `${right}2`, `${right}.`, `_${right}`, `${right}_`].concat(
    ["x/§", "§/x", "§+8", "§ x", "x §", "§\nx", "x\n§", "§。"].map((frame) => frame.split("§").join(right)),
    right.padEnd(2000, "x"),
  );
}

export function respelled(right: string): string[] {
  const chars = [...right];
  return [
    `${chars.slice(0, -1).join("")}x`,
    `x${chars.slice(1).join("")}`,
    chars.toReversed().join(""),
    ...["-", "", " ", ".", "x"].map((separator) => right.replace(/[_\-. ]/g, separator)),
    right.replace(/[_-](.)/g, (_, letter: string) => letter.toUpperCase()),
    right.replace(/(?<=[a-z])[A-Z]/g, (letter) => `_${letter.toLowerCase()}`),
  ].filter((changed) => changed !== right);
}

export function lookalikes(right: string): string[] {
  const cyrillic = (letter: string): string => "асеорхАСЕОРТ".charAt("aceopxACEOPT".indexOf(letter));
  return [toFullWidth(right), `${right}\u0301`, right.replace(/[aceopxACEOPT]/, cyrillic)].filter(
    (changed) => changed !== right,
  );
}

export function encoded(right: string): string[] {
  const bytes = [...new TextEncoder().encode(right)];
  return [
    JSON.stringify(right),
    `'${right}'`,
    unicodeEscapes(right),
    bytes.map((byte) => `%${byte.toString(16).toUpperCase().padStart(2, "0")}`).join(""),
    bytes.map((byte) => String.fromCharCode(byte)).join(""),
  ].filter((changed) => changed !== right);
}

/** These match anything, or break, when a program uses the request as a pattern, a template or a path. */
export const METACHARACTERS = [".*", "*", "|", ",", "(", "\\", "%s", "{x}", "../x", "'", '"', "🙂"];
