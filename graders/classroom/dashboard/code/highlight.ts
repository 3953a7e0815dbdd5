import { classHighlighter, highlightCode } from "@lezer/highlight";
import { parser as javascript } from "@lezer/javascript";
import { parser as python } from "@lezer/python";
import { visible } from "../../../base/visible.ts";
import { type Html, html } from "../../../report/markup.ts";
import type { Block } from "./listing.ts";

const PARSERS = { python, typescript: javascript.configure({ dialect: "ts" }) };
/** Past this, a file is hardly a student's own writing, and parsing it would hold up the page. */
const LONGEST_COLOURED = 60_000;

/** By the highlighter's class. Whatever is not here keeps the colour of text. */
const COLOURS: Readonly<Record<string, string>> = {
  "tok-keyword": "keyword",
  "tok-string": "string",
  "tok-string2": "string",
  "tok-number": "constant",
  "tok-bool": "constant",
  "tok-atom": "constant",
  "tok-comment": "comment",
  "tok-variableName tok-definition": "name",
  "tok-className": "name",
  "tok-typeName": "name",
  "tok-meta": "name",
};

/** A character that hides or reorders text is spelt out. A tab is left to indent. */
const shown = (code: string): string => code.split("\t").map(visible).join("\t");

export function highlightedLines({ text, language }: Block): Html[] {
  const plain = (): Html[] => text.split("\n").map((line) => html`${shown(line)}`);
  if (!language || text.length > LONGEST_COLOURED) return plain();
  const lines: (Html | string)[][] = [[]];
  const put = (code: string, classes: string): void => {
    const colour = COLOURS[classes];
    lines.at(-1)?.push(colour ? html`<span class="${colour}">${shown(code)}</span>` : shown(code));
  };
  try {
    highlightCode(text, PARSERS[language].parse(text), classHighlighter, put, () => lines.push([]));
  } catch {
    // Code can be nested deeper than the stack.
    return plain();
  }
  return lines.map((pieces) => html`${pieces}`);
}
