import { text } from "../../base/text.ts";
import { visible } from "../../base/visible.ts";
import { type Line, type Sheet, valuesOf } from "./sheet.ts";
import { sheetError } from "./sheet-error.ts";

/** A student's id in a cell, without what spreadsheets add to digits: `="007"`, `'007`, `7.0`. */
export function idIn(sheet: Sheet, line: Line, column: number): string {
  const id = (valuesOf(line)[column] ?? "").replace(/^="(.*)"$|^'(.*)$|^(\d+)\.0$/, "$1$2$3").replace(/\p{Cf}/gu, "");
  if (!/^\d[.,]\d+E\+?\d+$|^\dE\+\d+$|[\r\n]/i.test(id)) return id;
  const shown = visible(id);
  const reason = text(
    `"${shown}" is not an id. A spreadsheet may have changed it: format the column as text, or use the original export.`,
    `“${shown}”不是有效的学号，可能已被电子表格改写。请把该列设为文本格式，或使用原始导出文件。`,
    `「${shown}」不是有效的學號，可能已被試算表改寫。請將該欄設為文字格式，或使用原始匯出檔。`,
  );
  throw sheetError(sheet.path, reason, line.number);
}

export interface Points {
  readonly value: number;
  readonly decimalMark: "." | ",";
}

/** A number of points as any locale writes it. Undefined for other text, and for `1.000`, which is ambiguous. */
export function parsePoints(written: string): Points | undefined {
  const digits = written.normalize("NFKC").trim();
  if (/^[1-9]\d{0,2}\.000$/.test(digits)) return undefined;
  if (/^(\d+|[1-9]\d{0,2}(,\d{3})+)(\.\d+)?$/.test(digits)) {
    return { value: Number(digits.replaceAll(",", "")), decimalMark: "." };
  }
  if (/^(\d+|\d{1,3}([. ]\d{3})+),\d+$/.test(digits)) {
    return { value: Number(digits.replace(/[. ]/g, "").replace(",", ".")), decimalMark: "," };
  }
  return undefined;
}

/** toPrecision drops the binary error that would round 1.005 down. */
export const toHundredths = (value: number): number => Math.round(Number((value * 100).toPrecision(12))) / 100 + 0;
