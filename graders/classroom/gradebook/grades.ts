import { shownTime } from "../times.ts";
import type { ClassResults, Row, Step } from "../types.ts";
import { toHundredths } from "./cells.ts";
import { hasPassed } from "./passed.ts";
import { type Table, tableCsv, tableXlsx } from "./tables.ts";

const MOST_TWINS = 10;

export const gradesCsv = (results: ClassResults): string => tableCsv(gradeTable(results));

export const gradesXlsx = (results: ClassResults): Promise<Uint8Array> => tableXlsx(gradeTable(results), "grades");

/** Programs read the columns by their place, so new ones go at the end. */
function gradeTable({ rows, checks, maxScore, manual = [], timeZone }: ClassResults): Table {
  const columns: [string, (row: Row) => Table[number][number]][] = [
    ["student", ({ id }) => id],
    ["name", ({ name }) => name],
    ["score", ({ score }) => score],
    ["max_score", ({ outOf }) => outOf ?? maxScore],
    ["passed", (row) => hasPassed(row, maxScore)],
    ...checks.map(({ id }): (typeof columns)[number] => [id, (row) => checkPoints(row, id)]),
    ["note", ({ note }) => note],
    ["late", ({ late }) => late],
    ["auto_score", ({ report }) => report?.score],
    ["late_days", ({ lateDays }) => lateDays],
    ["late_deduction", (row) => sumOf(row, "late", -1)],
    ["adjust", (row) => sumOf(row, "adjust", 1)],
    ["submitted", ({ submitted }) => submitted && shownTime(submitted, timeZone)],
    ["needs_person", ({ concerns = [] }) => concerns.length > 0],
    ["same_program", twinsOf],
    ...manual.map(({ id }): (typeof columns)[number] => [id, (row) => manualPoints(row, id)]),
  ];
  return [columns.map(([heading]) => heading), ...rows.map((row) => columns.map(([, cellOf]) => cellOf(row)))];
}

const checkPoints = ({ report }: Row, id: string): number | undefined =>
  report?.checks.find((each) => each.id === id && each.status !== "skipped")?.points;

const manualPoints = ({ decisions = [] }: Row, id: string): number | undefined =>
  decisions.flatMap(({ ruling }) => (ruling.kind === "manual" && ruling.item === id ? ruling.points : []))[0];

function sumOf({ steps = [] }: Row, kind: Step["kind"], sign: number): number | undefined {
  const own = steps.filter((step) => step.kind === kind);
  return own.length > 0 ? toHundredths(own.reduce((sum, { points = 0 }) => sum + sign * points, 0)) : undefined;
}

function twinsOf({ id, sameProgram = [] }: Row): string {
  const others = sameProgram.slice(0, MOST_TWINS + 2).filter((other) => other !== id);
  return others.slice(0, MOST_TWINS).join(", ") + (others.length > MOST_TWINS ? ", …" : "");
}
