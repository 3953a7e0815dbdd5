// Nearly all of a large notebook is outputs, so they are dropped while it is read.
import { closeSync, openSync, readSync } from "node:fs";

const KEPT_KEYS = new Set("cells cell_type source metadata kernelspec language_info language name nbformat".split(" "));
const LONGEST_KEY = 16;
const [QUOTE, BACKSLASH, COLON, COMMA, ZERO, ...BRACKETS] = new TextEncoder().encode('"\\:,0{[}]');

/** A notebook's JSON with 0 for the value of every other key. What is dropped is checked only for brackets and quotes. */
export function readWithoutOutputs(path: string): string {
  const [chunk, decoder] = [new Uint8Array(2 ** 16), new TextDecoder()];
  const kept = new Uint8Array(2 * chunk.length);
  let [json, key, isInString, isEscaped] = ["", "", false, false];
  /** How many brackets are open in the value that is being dropped. */
  let open: number | undefined;
  const file = openSync(path, "r");
  try {
    for (let size = readSync(file, chunk, 0, chunk.length, null); size > 0; ) {
      let length = 0;
      for (let at = 0; at < size; at++) {
        const byte = chunk[at] as number;
        const isSyntax = !isInString;
        if (isInString) {
          isInString = isEscaped || byte !== QUOTE;
          isEscaped = !isEscaped && byte === BACKSLASH;
          if (open === undefined && isInString && key.length < LONGEST_KEY) key += String.fromCharCode(byte);
        } else if (byte === QUOTE) {
          isInString = true;
          key = "";
        } else if (open !== undefined) {
          const bracket = BRACKETS.indexOf(byte);
          if (bracket >= 0) open += bracket < 2 ? 1 : -1;
          if (open < 0 || (open === 0 && byte === COMMA)) open = undefined;
        }
        if (open !== undefined) continue;
        kept[length++] = byte;
        if (isSyntax && byte === COLON && !KEPT_KEYS.has(key)) {
          kept[length++] = ZERO as number;
          open = 0;
        }
      }
      json += decoder.decode(kept.subarray(0, length), { stream: true });
      size = readSync(file, chunk, 0, chunk.length, null);
    }
  } finally {
    closeSync(file);
  }
  return json;
}
