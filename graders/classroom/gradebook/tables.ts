// A table as the files that a spreadsheet opens.
import { stringify } from "csv-stringify/sync";
import { unzipSync, zipSync } from "fflate";
import writeExcelFile from "write-excel-file/node";
import { shorten, visible } from "../../base/visible.ts";

/** The header, then the lines. */
export type Table = readonly (readonly (string | number | boolean | undefined)[])[];

const EXCEL_CELL_LIMIT = 32_767;

/** The byte order mark is what makes Excel read it as UTF-8. */
export function tableCsv(table: Table): string {
  const cells = table.map((values) => values.map((value) => (typeof value === "string" ? cellText(value) : value)));
  return stringify(cells, {
    bom: true,
    escape_formulas: true,
    // A spreadsheet may be set to split at any of these, and the second half could be a formula.
    quoted_match: /[;\t|]/,
    record_delimiter: "windows",
    cast: { boolean: String, number: (value) => ({ value: String(value), escape_formulas: false }) },
  });
}

/** Ids are text cells, so they keep their leading zeros and all their digits. */
export async function tableXlsx(table: Table, sheet: string): Promise<Uint8Array> {
  const cells = table.map((values, line) =>
    values.map((value) => {
      if (typeof value !== "string") return value ?? null;
      return { value: cellText(value), type: String, format: "@", ...(line === 0 && { fontWeight: "bold" as const }) };
    }),
  );
  const columns = (table[0] ?? []).map((_, column) => ({
    width: table.reduce((width, values) => Math.max(width, Math.min(String(values[column] ?? "").length + 3, 60)), 10),
  }));
  const book = writeExcelFile(cells, { sheet, columns, stickyRowsCount: 1, stickyColumnsCount: 1 });
  return stableZip(Object.entries(unzipSync(await book.toBuffer())));
}

/** In a fixed order and with a fixed date, so that the same content gives the same bytes. */
export function stableZip(entries: readonly (readonly [string, Uint8Array])[]): Uint8Array {
  const sorted = entries.toSorted(([a], [b]) => (a < b ? -1 : 1));
  return zipSync(Object.fromEntries(sorted), { mtime: new Date(2000, 0, 1, 12) });
}

/** One line, without the characters that XML can't hold. */
function cellText(content: string): string {
  return shorten(content.replace(/[\p{Cc}\p{Cs}\uFFFE\uFFFF]/gu, visible), EXCEL_CELL_LIMIT);
}
