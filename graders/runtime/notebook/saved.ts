// Reads the few parts of an .ipynb file that matter.
import { JsonCursor } from "./json-cursor.ts";

export const CODE_LIMITS = { megabytes: 4, lines: 100_000 } as const;

export interface CodeCell {
  /** Cells of every kind are counted, from 1. */
  readonly number: number;
  readonly lines: readonly string[];
}

export interface SavedNotebook {
  readonly language: string;
  readonly cells: readonly CodeCell[];
}

/** Throws a SyntaxError for a text that is no notebook, and a RangeError for code past the limits. */
export function parseNotebook(json: string): SavedNotebook {
  const cursor = new JsonCursor(json, json.startsWith("\uFEFF") ? 1 : 0);
  let cells: CodeCell[] | undefined;
  let metadata = "";
  for (const key of cursor.keys()) {
    if (key === "cells") cells = codeCells(cursor);
    else if (key === "metadata") metadata = cursor.skip();
    else cursor.skip();
  }
  if (!cells || cursor.peek() !== "") throw new SyntaxError("not a notebook");
  const language = textAt(metadata, "kernelspec", "language") || textAt(metadata, "language_info", "name") || "python";
  return { cells, language: language.toLowerCase() };
}

function codeCells(cursor: JsonCursor): CodeCell[] {
  const cells: CodeCell[] = [];
  let [number, charactersLeft, linesLeft] = [0, CODE_LIMITS.megabytes * 2 ** 20, CODE_LIMITS.lines as number];
  for (const _ of cursor.items()) {
    number++;
    let [type, source] = ["", "[]"];
    for (const key of cursor.keys()) {
      const value = cursor.skip();
      if (key === "cell_type") type = value;
      if (key === "source") source = value;
    }
    if (type === "") throw new SyntaxError("not a cell");
    if (type !== '"code"') continue;
    charactersLeft -= source.length;
    if (charactersLeft < 0) throw new RangeError("too much code");
    const lines = joined(new JsonCursor(source)).split(/\r\n?|\n/, linesLeft + 1);
    linesLeft -= lines.length;
    if (linesLeft < 0) throw new RangeError("too many lines");
    cells.push({ number, lines });
  }
  return cells;
}

function joined(source: JsonCursor): string {
  return source.peek() === "[" ? Array.from(source.items(), () => source.string()).join("") : source.string();
}

function textAt(json: string, ...[wanted, ...rest]: string[]): string {
  const cursor = new JsonCursor(json);
  if (wanted === undefined) return cursor.peek() === '"' && json.length < 100 ? cursor.string() : "";
  for (const key of cursor.peek() === "{" ? cursor.keys() : []) {
    const value = cursor.skip();
    if (key === wanted) return textAt(value, ...rest);
  }
  return "";
}
