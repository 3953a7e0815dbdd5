import type { AnyNode } from "acorn";
import MagicString from "magic-string";

const OPEN = "/*<<*/";
const CLOSE = "/*>>*/";
const INSERTED = /\/\*<<\*\/.*?\/\*>>\*\//g;
const marked = (text: string): string => OPEN + text + CLOSE;

/** The source as it was before a `Rewriter` added to it. */
export const withoutInsertions = (source: string): string => source.replace(INSERTED, "");

/** Adds code to a module. No line number changes. */
export class Rewriter {
  readonly #output: MagicString;

  constructor(source: string) {
    this.#output = new MagicString(source);
  }

  /** The outer of two wraps around one node must be made first. */
  wrap({ start, end }: Pick<AnyNode, "start" | "end">, before: string, after: string): void {
    this.#output.appendRight(start, marked(before)).prependLeft(end, marked(after));
  }

  /** Puts text in front of what begins at an offset. */
  before(offset: number, text: string): void {
    this.#output.appendRight(offset, marked(text));
  }

  /** Puts text behind what ends at an offset. */
  after(offset: number, text: string): void {
    this.#output.appendLeft(offset, marked(text));
  }

  /** Puts text behind what ends at an offset, and inside all wraps that end there. */
  extend(offset: number, text: string): void {
    this.#output.prependLeft(offset, marked(text));
  }

  toString(): string {
    return this.#output.toString();
  }
}
