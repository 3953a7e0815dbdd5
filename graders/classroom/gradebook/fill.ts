import { extname } from "node:path";
import type { ClassResults, Row } from "../types.ts";
import type { Points } from "./cells.ts";
import type { Roster, RosterEntry } from "./roster.ts";
import { type Line, valuesOf, writeLines } from "./sheet.ts";
import { isWorkbook } from "./sheet-text.ts";

export interface FilledGradebook {
  /** Such as `canvas-upload.csv`. */
  readonly fileName: string;
  readonly bytes: Uint8Array;
  /** Hand-ins that have no line in the gradebook, so their scores are not in the file. */
  readonly notInGradebook: readonly Row[];
  /** Students of the gradebook that no hand-in matched. The file changes nothing of theirs. */
  readonly withoutHandIn: readonly RosterEntry[];
  /** Students with a score whom the gradebook excuses from the assignment. They stay excused. */
  readonly excused: readonly Row[];
}

const isExcused = (line: Line, column: number): boolean => /^(EX|N\/A)$/i.test(valuesOf(line)[column] ?? "");

/** The instructor's own export with the scores in it, or undefined where the roster is only a list of students. */
export function fillGradebook(roster: Roster, results: ClassResults): FilledGradebook | undefined {
  const { target, entries } = roster;
  if (!target) return undefined;
  const listed = new Map<string | undefined, RosterEntry>(entries.map((entry) => [entry.id, entry]));
  const entryOf = (row: Row): RosterEntry | undefined => listed.get(row.rosterId);
  const grades = new Map<Line, string>();
  const excused: Row[] = [];
  for (const row of results.rows) {
    const lines = entryOf(row)?.lines ?? [];
    if (row.score === undefined) continue;
    if (lines.some((line) => isExcused(line, target.column))) excused.push(row);
    else for (const line of lines) grades.set(line, scaled(row.score, row.outOf ?? results.maxScore, target.maximum));
  }
  const handedIn = results.rows.filter((row) => row.state !== "not-handed-in");
  const present = new Set(handedIn.map(entryOf));
  return {
    fileName: uploadName(roster),
    bytes: uploadOf(roster, target.column, grades),
    notInGradebook: handedIn.filter((row) => !entryOf(row)),
    withoutHandIn: entries.filter((entry) => !present.has(entry)),
    excused,
  };
}

/** An export is old by the time it is uploaded. Each cell of it that is not ours would undo what was entered since. */
function uploadOf({ sheet, entries, identity }: Roster, column: number, grades: ReadonlyMap<Line, string>): Uint8Array {
  const students = new Set(entries.flatMap(({ lines }) => lines));
  const isNeeded = (line: Line) => !identity || !students.has(line) || grades.has(line) || isExcused(line, column);
  const lines = sheet.lines.filter(isNeeded).map((line) => {
    const [cells, value] = [[...line.cells], grades.get(line)];
    if (value !== undefined) cells[column] = { value, quoted: cells[column]?.quoted === true };
    return Array.from(cells, (cell) => cell ?? { value: "", quoted: false }).filter(
      (_, at) => !identity || at === column || identity.includes(at),
    );
  });
  return writeLines(sheet, lines);
}

export function uploadName({ platform, sheet: { path } }: Roster): string {
  return `${platform}-upload${(!isWorkbook(path) && extname(path).toLowerCase()) || ".csv"}`;
}

function scaled(score: number, maxScore: number, maximum: Points): string {
  // toPrecision drops the binary error that would round 1.005 down.
  const hundredths = Math.round(Number(((score * maximum.value * 100) / maxScore).toPrecision(12)));
  return String(Math.min(hundredths / 100, maximum.value)).replace(".", maximum.decimalMark);
}
