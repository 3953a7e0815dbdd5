import { extname } from "node:path";
import { feedbackComment } from "../feedback/words.ts";
import type { ClassResults, Row } from "../types.ts";
import { type Points, toHundredths } from "./cells.ts";
import { matchRoster } from "./match.ts";
import type { Roster, RosterEntry, Target } from "./roster.ts";
import { type Line, valuesOf, writeLines } from "./sheet.ts";
import { isWorkbook } from "./sheet-text.ts";

export interface FilledGradebook {
  /** Such as `canvas-upload.csv`. */
  readonly fileName: string;
  readonly bytes: Uint8Array;
  /** Whether any grade differs from the export's. */
  readonly changesGrades: boolean;
  /** Hand-ins that have no line in the gradebook, so their scores are not in the file. */
  readonly notInGradebook: readonly Row[];
  /** Students with a score whom the gradebook excuses from the assignment. They stay excused. */
  readonly excused: readonly Row[];
}

const isExcused = (line: Line, column: number): boolean => /^(EX|N\/A)$/i.test(valuesOf(line)[column] ?? "");

/** The instructor's own export with the scores in it, or undefined where the roster is only a list of students. */
export function fillGradebook(roster: Roster, results: ClassResults): FilledGradebook | undefined {
  return roster.target && fillColumns(roster, [{ target: roster.target, results }]);
}

export function fillColumns(
  roster: Roster,
  columns: readonly { target: Target; results: ClassResults }[],
): FilledGradebook {
  const written = new Map<Line, Map<number, string>>();
  const [excused, notInGradebook]: [Row[], Row[]] = [[], []];
  let changesGrades = false;
  for (const { target, results } of columns) {
    const entryOf = entriesOf(results.rows, roster);
    for (const row of results.rows) {
      const { lines = [] } = entryOf.get(row) ?? {};
      if (lines.length === 0 && row.state !== "not-handed-in") notInGradebook.push(row);
      if (row.score === undefined) continue;
      if (lines.some((line) => isExcused(line, target.column))) {
        excused.push(row);
        continue;
      }
      const grade = scaled(row.score, row.outOf ?? results.maxScore, target.maximum);
      for (const line of lines) {
        const [cells, values, { commentColumn }] = [written.get(line) ?? new Map(), valuesOf(line), roster];
        written.set(line, cells.set(target.column, grade));
        if (commentColumn !== undefined)
          cells.set(commentColumn, feedbackComment(row, results, values[commentColumn] ?? ""));
        changesGrades ||= values[target.column] !== grade;
      }
    }
  }
  const bytes = uploadOf(
    roster,
    columns.map(({ target }) => target.column),
    written,
  );
  return { fileName: uploadName(roster), bytes, changesGrades, notInGradebook, excused };
}

/** Rows know their lines, unless they were graded with another roster or with none. */
function entriesOf(rows: readonly Row[], roster: Roster): ReadonlyMap<Row, RosterEntry> {
  const listed = new Map<string | undefined, RosterEntry>(roster.entries.map((entry) => [entry.id, entry]));
  const known = rows.flatMap((row) => {
    const entry = listed.get(row.rosterId);
    return entry?.keys.every((key) => key === "" || key === row.id || row.aliases.includes(key))
      ? [[row, entry] as const]
      : [];
  });
  const isSameRoster =
    known.length > 0 && known.length === rows.filter(({ rosterId }) => rosterId !== undefined).length;
  return isSameRoster ? new Map(known) : matchRoster(rows, roster).entryOf;
}

/** An export is old by the time it is uploaded. Each cell of it that is not ours would undo what was entered since. */
function uploadOf(
  { sheet, entries, identity }: Roster,
  ours: readonly number[],
  written: ReadonlyMap<Line, ReadonlyMap<number, string>>,
) {
  const students = new Set(entries.flatMap(({ lines }) => lines));
  const isNeeded = (line: Line) =>
    !identity || !students.has(line) || written.has(line) || ours.every((column) => isExcused(line, column));
  const lines = sheet.lines.filter(isNeeded).map((line) => {
    const cells = [...line.cells];
    for (const [column, value] of written.get(line) ?? [])
      cells[column] = { value, quoted: cells[column]?.quoted === true };
    return Array.from(cells, (cell) => cell ?? { value: "", quoted: false }).filter(
      (_, at) => !identity || ours.includes(at) || identity.includes(at),
    );
  });
  return writeLines(sheet, lines);
}

export function uploadName({ platform, sheet: { path } }: Roster): string {
  return `${platform}-upload${(!isWorkbook(path) && extname(path).toLowerCase()) || ".csv"}`;
}

function scaled(score: number, maxScore: number, maximum: Points): string {
  const points = Math.min(toHundredths((score * maximum.value) / maxScore), maximum.value);
  return String(points).replace(".", maximum.decimalMark);
}
