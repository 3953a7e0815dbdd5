import { stringify } from "csv-stringify/sync";
import { unzipSync, zipSync } from "fflate";
import writeExcelFile from "write-excel-file/node";
import { shorten, visible } from "../../base/visible.ts";
import type { ClassResults } from "../types.ts";
import { hasPassed } from "./passed.ts";

type Value = string | number | boolean | undefined;

const EXCEL_CELL_LIMIT = 32_767;

/** `grades.csv`. The byte order mark is what makes Excel read it as UTF-8. */
export function gradesCsv(results: ClassResults): string {
  return stringify(gradeTable(results), {
    bom: true,
    escape_formulas: true,
    // A spreadsheet may be set to split at any of these, and the second half could be a formula.
    quoted_match: /[;\t|]/,
    record_delimiter: "windows",
    cast: { boolean: String },
  });
}

/** `grades.xlsx`. Ids are text cells, so they keep their leading zeros and all their digits. */
export async function gradesXlsx(results: ClassResults): Promise<Uint8Array> {
  const table = gradeTable(results);
  const cells = table.map((values, line) =>
    values.map((value) => {
      if (typeof value !== "string") return value ?? null;
      return { value, type: String, format: "@", ...(line === 0 && { fontWeight: "bold" as const }) };
    }),
  );
  const columns = (table[0] ?? []).map((_, column) => ({
    width: table.reduce((width, values) => Math.max(width, Math.min(String(values[column] ?? "").length + 3, 60)), 10),
  }));
  const book = writeExcelFile(cells, { sheet: "grades", columns, stickyRowsCount: 1, stickyColumnsCount: 1 });
  // Packed again in a fixed order and with a fixed date, so that the same grades give the same bytes.
  const parts = Object.entries(unzipSync(await book.toBuffer())).sort(([a], [b]) => (a < b ? -1 : 1));
  return zipSync(Object.fromEntries(parts), { mtime: new Date(2000, 0, 1, 12) });
}

function gradeTable({ rows, checks, maxScore }: ClassResults): Value[][] {
  const header = ["student", "name", "score", "max_score", "passed", ...checks.map(({ id }) => id), "note", "late"];
  const lines = rows.map((row) => {
    const points = checks.map(
      ({ id }) => row.report?.checks.find((each) => each.id === id && each.status !== "skipped")?.points,
    );
    const [id, name, note] = [row.id, row.name, row.note].map(cellText);
    return [id, name, row.score, row.outOf ?? maxScore, hasPassed(row, maxScore), ...points, note, row.late];
  });
  return [header, ...lines];
}

/** One line, without the characters that XML can't hold. */
function cellText(content: string): string {
  return shorten(content.replace(/[\p{Cc}\p{Cs}\uFFFE\uFFFF]/gu, visible), EXCEL_CELL_LIMIT);
}
