import { parse } from "csv-parse/sync";
import iconv from "iconv-lite";
import { type Text, text } from "../../base/text.ts";
import { sheetError } from "./sheet-error.ts";
import { BOM, type Encoding, readSheetTexts } from "./sheet-text.ts";

interface Cell {
  readonly value: string;
  readonly quoted: boolean;
}

export interface Line {
  /** In the file, from 1. */
  readonly number: number;
  readonly cells: readonly Cell[];
}

/** A CSV file, with all that it takes to write it again as it was. */
export interface Sheet {
  readonly path: string;
  readonly encoding: string;
  readonly bytes: Uint8Array;
  readonly source: string;
  readonly delimiter: string;
  readonly lines: readonly Line[];
  readonly header: readonly string[];
  /** The lines under the header that hold anything. */
  readonly body: readonly Line[];
}

export interface SheetKind extends Encoding {
  /** The header is the first line of which this holds. */
  isHeader(values: readonly string[], next: readonly string[]): boolean;
  /** What to tell a person whose file has no such line. */
  readonly headerHelp: Text;
}

const DELIMITERS = [",", ";", "\t", "|"];

/** Of a workbook, the first sheet that has a header. */
export async function readSheet(path: string, kind: SheetKind): Promise<Sheet> {
  const [found] = (await readSheetTexts(path, kind)).flatMap((content) =>
    // A name may hold any of the delimiters, so it is the header that tells which one the file uses.
    DELIMITERS.flatMap((delimiter) => {
      const lines = parseLines(content.source, delimiter);
      const values = lines.read.map(valuesOf);
      const at = values.findIndex((line, index) => kind.isHeader(line, values[index + 1] ?? []));
      const header = values[at];
      return header ? { ...content, delimiter, lines, at, header } : [];
    }).sort((a, b) => a.at - b.at || b.header.length - a.header.length),
  );
  if (!found) throw sheetError(path, kind.headerHelp);

  const { bytes, source, encoding, delimiter, lines, at, header } = found;
  if (lines.brokenAt) throw sheetError(path, UNCLOSED_QUOTE, lines.brokenAt);
  const body = lines.read.slice(at + 1).filter((line) => {
    const values = valuesOf(line);
    if (values.slice(header.length).some(Boolean)) throw sheetError(path, TOO_MANY_CELLS, line.number);
    // A table copied from a chat or a README ends in its code fence.
    return values.some((value) => value && value !== "```") && values.join() !== header.join();
  });
  return { path, encoding, bytes, source, delimiter, lines: lines.read, header, body };
}

/** The bytes of a file in the sheet's own form that holds these lines. */
export function writeLines(sheet: Sheet, lines: readonly Line["cells"][]): Uint8Array {
  // A spreadsheet may be set to split at any of these.
  const needsQuotes = ({ value, quoted }: Cell) => quoted || /[,;\t]/.test(value) || value.includes(sheet.delimiter);
  const written = lines.map((cells) => cells.map((cell) => (needsQuotes(cell) ? inQuotes(cell.value) : cell.value)));
  const newline = sheet.source.match(/\r\n|\n|\r/)?.[0] ?? "\n";
  const content = written.map((cells) => cells.join(sheet.delimiter)).join(newline);
  const ending = /[\r\n]$/.test(sheet.source) ? newline : "";
  return iconv.encode(content + ending, sheet.encoding, { addBOM: sheet.source.startsWith(BOM) });
}

const inQuotes = (value: string): string => `"${value.replaceAll('"', '""')}"`;

export function valuesOf(line: Line): string[] {
  return line.cells.map((cell) => cell.value.trim());
}

/** The first of `headings` that the header has, or -1. Case, width, spaces and punctuation don't count. */
export function columnOf(header: readonly string[], headings: readonly string[]): number {
  return columnsOf(header, headings)[0] ?? -1;
}

export function columnsOf(header: readonly string[], headings: readonly string[]): number[] {
  const present = header.map(bareHeading);
  return headings.flatMap((heading) => present.flatMap((each, column) => (each === heading ? column : [])));
}

export function bareHeading(heading: string): string {
  return heading
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[\s\p{Cf}_.:*/()-]/gu, "");
}

function parseLines(source: string, delimiter: string): { read: Line[]; brokenAt?: number } {
  const read: Line[] = [];
  let cells: Cell[] = [];
  let number = 1;
  try {
    parse(source, {
      bom: true,
      delimiter,
      record_delimiter: ["\r\n", "\n", "\r"],
      relax_column_count: true,
      relax_quotes: true,
      cast: (value, { quoting }) => {
        // Relaxed quotes let `="007"` through, but also an unclosed quote that swallows lines up to the next one.
        if (quoting && value.startsWith('"') && !source.includes(inQuotes(value))) throw new Error("unclosed quote");
        cells.push({ value, quoted: quoting });
      },
      on_record: () => {
        read.push({ number, cells });
        number += cells.reduce((count, cell) => count + (cell.value.match(/\r\n|\n|\r/g)?.length ?? 0), 1);
        cells = [];
        return null;
      },
    });
    return { read };
  } catch {
    // With quotes and cell counts relaxed, only a quote that doesn't close its cell is left to fail on.
    return { read, brokenAt: number };
  }
}

const UNCLOSED_QUOTE = text("a quotation mark is never closed.", "有一个引号没有闭合。", "有一個引號沒有成對。");
const TOO_MANY_CELLS = text(
  "there are more cells than the header has. Put a cell that holds the delimiter in double quotes.",
  "单元格比表头的多。含有分隔符的单元格请用英文双引号括起来。",
  "儲存格比標題列的多。含有分隔符號的儲存格請用半形雙引號括起來。",
);
