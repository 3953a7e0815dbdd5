// An explanation as lines of fixed-width text, for the terminal and for the platforms that show plain text.
import { padded, widthOf, wrap } from "./columns.ts";
import { type EvidenceRow, paragraphsOf } from "./evidence.ts";
import type { Explanation } from "./outline.ts";

const GAP = 2;

/** `paint` colours a label. Code is never wrapped: a terminal folds a long line without adding to it. */
export function explanationLines(
  { problem, rows }: Pick<Explanation, "problem" | "rows">,
  columns: number,
  paint: (label: string) => string = (label) => label,
  alignedWith = rows,
): string[] {
  const labelWidth = Math.max(0, ...alignedWith.map((row) => widthOf(row.label))) + GAP;
  const rowLines = (row: EvidenceRow): string[] => {
    // Code that is too long to stand beside its label goes below it, where it has the whole width.
    const below = row.lines.some(({ kind, text }) => kind === "code" && labelWidth + widthOf(text) > columns);
    const indent = " ".repeat(below ? GAP : labelWidth);
    const lines = row.lines.flatMap(({ kind, text, isItem, mark }) => {
      if (kind === "code") return mark ? [text, caretsUnder(text, mark)] : text;
      const hang = isItem ? GAP : 0;
      return hanging("", wrap(text, columns - indent.length - hang), hang);
    });
    if (below) return [paint(row.label), ...lines.map((line) => indent + line)];
    return lines.map((line, index) => (index === 0 ? paint(padded(row.label, labelWidth)) : indent) + line);
  };
  const gap = problem.length > 0 && rows.length > 0 ? [""] : [];
  return [...problem.flatMap((paragraph) => wrap(paragraph, columns)), ...gap, ...rows.flatMap(rowLines)];
}

function caretsUnder(line: string, [start, end]: readonly [number, number]): string {
  return " ".repeat(widthOf(line.slice(0, start))) + "^".repeat(Math.max(1, widthOf(line.slice(start, end))));
}

/** `marker`, then the lines, each under the first. */
export function hanging(marker: string, lines: readonly string[], markerWidth = widthOf(marker)): string[] {
  return lines.map((line, index) => (index === 0 ? marker + line : line && " ".repeat(markerWidth) + line));
}

export function noteLines(notes: readonly string[], columns: number): string[] {
  return notes.flatMap((note) =>
    hanging(
      "- ",
      paragraphsOf(note).flatMap((each) => wrap(each, columns - 2)),
    ),
  );
}
