// The part of an assignment's text that is made from the manifest and the course's weights.
import stringWidth from "string-width";
import { LANGS, type Lang, text } from "../base/text.ts";
import type { Config } from "../schemas/config.generated.ts";
import type { CheckSpec } from "../schemas/manifest.generated.ts";
import { textOf } from "./lesson.ts";

/** An opening marker alone is enough: the table and the closing marker are then added. */
const MARKED = /^<!-- points( with reasons)? -->[ \t]*(?:\r?\n(?:\s*\|.*)*\s*<!-- \/points -->)?(?=\r?$)/gm;

const POINTS = text("Points", "分值", "配分");
const CHECK = text("Check", "检查", "檢查");
const WHY = text("Why", "原因", "原因");
const OFF = text("not graded", "不计分", "不計分");

export const assignmentFile = (lang: Lang): string => (lang === "en" ? "ASSIGNMENT.md" : `ASSIGNMENT.${lang}.md`);

/** The text with each marked table brought up to date. Text without a marker is returned as it is. */
export function withPointsTable(
  source: string,
  checks: readonly CheckSpec[],
  lang: Lang,
  weights?: Config["weights"],
): string {
  const lineEnd = source.includes("\r\n") ? "\r\n" : "\n";
  return source.replace(MARKED, (old, reasons = "") => {
    const rows = aligned(rowsOf(checks, lang, weights, reasons !== ""));
    const current = [`<!-- points${reasons} -->`, "", ...rows, "", "<!-- /points -->"].join(lineEnd);
    // Formatters pad tables in ways of their own.
    return unpadded(old) === unpadded(current) ? old : current;
  });
}

/** The language of the table that the text holds now. */
export function langOfTable(source: string): Lang | undefined {
  const [table = ""] = source.match(MARKED) ?? [];
  return LANGS.find((lang) => unpadded(table).includes(`|${POINTS[lang]}|`));
}

const unpadded = (table: string): string => table.replace(/\s*\|[\s-]*/g, "|");

function aligned([head = [], ...rows]: readonly string[][]): string[] {
  const widths = head.map((_, column) => Math.max(3, ...[head, ...rows].map((row) => stringWidth(row[column] ?? ""))));
  const padded = (cell: string, column: number): string => cell + " ".repeat((widths[column] ?? 0) - stringWidth(cell));
  return [head, widths.map((width) => "-".repeat(width)), ...rows].map((row) => `| ${row.map(padded).join(" | ")} |`);
}

function rowsOf(
  checks: readonly CheckSpec[],
  lang: Lang,
  weights: Config["weights"] = {},
  withReasons: boolean,
): string[][] {
  const head = [POINTS, CHECK, ...(withReasons ? [WHY] : [])].map((each) => each[lang]);
  const rows = checks.map(({ id, points, title, why }) => {
    const weight = Object.hasOwn(weights, id) ? weights[id] : points;
    return [
      weight === "off" ? OFF[lang] : String(weight),
      `${textOf(title)[lang]} (\`${id}\`)`,
      ...(withReasons ? [textOf(why)[lang]] : []),
    ];
  });
  return [head, ...rows].map((cells) => cells.map(inCell));
}

const inCell = (words: string): string => words.replace(/\s*\n\s*/g, " ").replaceAll("|", "\\|");
