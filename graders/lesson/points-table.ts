// The part of an assignment's text that is made from the manifest and the course's weights.
import stringWidth from "string-width";
import { LANGS, type Lang, type Text, text } from "../base/text.ts";
import type { ManualItem, Weights } from "../schemas/config.generated.ts";
import type { CheckSpec } from "../schemas/manifest.generated.ts";
import { textOf } from "./lesson.ts";

/** An opening marker alone is enough: the table and the closing marker are then added. */
const MARKED = /^<!-- points( with reasons)? -->[ \t]*(?:\r?\n(?:\s*\|.*)*\s*<!-- \/points -->)?(?=\r?$)/gm;

const POINTS = text("Points", "分值", "配分");
const CHECK = text("Check", "检查", "檢查");
const WHY = text("Why", "原因", "原因");
const AFTER = text("Judged once this works", "先要做到", "先要做到");
const OR = text(" or ", " 或 ", " 或 ");
const HIDDEN = text(
  "Hidden checks, which only your instructor runs",
  "隐藏的检查，只由老师运行",
  "隱藏的檢查，只由老師執行",
);
const byHand = (title: string): Text =>
  text(`${title} (marked by a person)`, `${title}（人工评分）`, `${title}（人工評分）`);
const OFF = text("not graded", "不计分", "不計分");

/** What a course makes of a lesson's points. */
export interface CoursePoints {
  readonly weights?: Weights;
  readonly hiddenPoints?: number;
  readonly manual?: readonly ManualItem[];
}

export const assignmentFile = (lang: Lang): string => (lang === "en" ? "ASSIGNMENT.md" : `ASSIGNMENT.${lang}.md`);

/** The text with each marked table brought up to date. Text without a marker is returned as it is. */
export function withPointsTable(
  source: string,
  checks: readonly CheckSpec[],
  lang: Lang,
  course: CoursePoints = {},
): string {
  const lineEnd = source.includes("\r\n") ? "\r\n" : "\n";
  return source.replace(MARKED, (old, reasons = "") => {
    const rows = aligned(rowsOf(checks, lang, course, reasons !== ""));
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
  { weights = {}, hiddenPoints = 0, manual = [] }: CoursePoints,
  withReasons: boolean,
): string[][] {
  const withWaits = checks.some(({ after }) => after?.length);
  const row = (points: number | string, title: string, waits = "", why = ""): string[] =>
    [String(points), title, ...(withWaits ? [waits] : []), ...(withReasons ? [why] : [])].map(inCell);
  const anyOf = (ids: string | readonly string[]): string =>
    [ids]
      .flat()
      .map((id) => `\`${id}\``)
      .join(OR[lang]);
  return [
    row(POINTS[lang], CHECK[lang], AFTER[lang], WHY[lang]),
    ...checks.map(({ id, points, title, why, after = [] }) => {
      const weight = (Object.hasOwn(weights, id) ? weights[id] : undefined) ?? points;
      const waits = after.map(anyOf).join(lang === "en" ? "; " : "；");
      return row(weight === "off" ? OFF[lang] : weight, `${textOf(title)[lang]} (\`${id}\`)`, waits, textOf(why)[lang]);
    }),
    ...(hiddenPoints > 0 ? [row(hiddenPoints, HIDDEN[lang])] : []),
    ...manual.map(({ points, title }) => row(points, byHand(title)[lang])),
  ];
}

const inCell = (words: string): string => words.replace(/\s*\n\s*/g, " ").replaceAll("|", "\\|");
