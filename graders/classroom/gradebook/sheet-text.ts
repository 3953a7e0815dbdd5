import { isUtf8 } from "node:buffer";
import { readFile } from "node:fs/promises";
import { stringify } from "csv-stringify/sync";
import iconv from "iconv-lite";
import { messageOf } from "../../base/errors.ts";
import { joinSentences, type Text, text, verbatim } from "../../base/text.ts";
import { sheetError } from "./sheet-error.ts";

export const BOM = "\uFEFF";
const MARKED_ENCODINGS = ["utf-8", "utf-16le", "utf-16be"];

export interface Encoding {
  readonly encoding?: string;
  /** `encoding` was named for another file, and this one may well be UTF-8. */
  readonly isBorrowed?: boolean;
  /** What to tell a person whose file is not in `encoding`. */
  readonly encodingHelp: Text;
}

export interface SheetText {
  /** Of the whole file. */
  readonly bytes: Uint8Array;
  readonly source: string;
  readonly encoding: string;
}

export const isWorkbook = (path: string): boolean => /\.xlsx$/i.test(path);

/** A CSV file's text, or each sheet of a workbook as CSV. */
export async function readSheetTexts(path: string, encoding: Encoding): Promise<SheetText[]> {
  const unreadable = (error: unknown): never => {
    const reason = text("the file can't be read:", "无法读取此文件：", "無法讀取此檔案：");
    throw sheetError(path, joinSentences(reason, verbatim(messageOf(error))));
  };
  const bytes = await readFile(path).catch(unreadable);
  return isWorkbook(path) ? sheetsOf(bytes).catch(unreadable) : [decode(path, bytes, encoding)];
}

async function sheetsOf(workbook: Buffer): Promise<SheetText[]> {
  const { default: readExcelFile } = await import("read-excel-file/node");
  const cast = { number: asShown, boolean: String, date: (date: Date) => wallClockOf(date) };
  return (await readExcelFile(workbook)).map(({ data }) => ({
    bytes: workbook,
    source: stringify(data, { bom: true, record_delimiter: "windows", cast }),
    encoding: "utf-8",
  }));
}

/** A workbook's times have no zone, and are a hair off. One at midnight is a day without a time. */
const wallClockOf = (date: Date): string =>
  new Date(Math.round(date.getTime() / 1000) * 1000).toISOString().replace(/(T00:00:00)?\.000Z$/, "");

/** Excel keeps 15 digits, so a longer id has lost some. In this form it is refused. */
const asShown = (value: number): string =>
  value >= 1e15 ? value.toExponential() : String(Number(value.toPrecision(15)));

function decode(path: string, bytes: Buffer, kind: Encoding): SheetText {
  const marked = MARKED_ENCODINGS.find((each) => bytes.indexOf(iconv.encode(BOM, each)) === 0);
  const encoding: string = marked ?? (kind.isBorrowed && isUtf8(bytes) ? undefined : kind.encoding) ?? "utf-8";
  if (!iconv.encodingExists(encoding)) {
    const unknown = text(
      `${encoding} is not a known encoding.`,
      `未知的编码 ${encoding}。`,
      `未知的編碼 ${encoding}。`,
    );
    throw sheetError(path, joinSentences(unknown, kind.encodingHelp));
  }
  const source = iconv.decode(bytes, encoding, { stripBOM: false });
  // An LMS may itself hold a damaged name, so U+FFFD alone does not mean that the encoding is wrong.
  const misread = source.includes("\uFFFD") && !iconv.encode(source, encoding).equals(bytes);
  if (misread || source.includes("\0")) {
    const wrong = text(
      `this is not CSV text in ${encoding}.`,
      `这不是 ${encoding} 编码的 CSV 文本。`,
      `這不是 ${encoding} 編碼的 CSV 文字。`,
    );
    throw sheetError(path, joinSentences(wrong, kind.encodingHelp));
  }
  return { bytes, source, encoding };
}
