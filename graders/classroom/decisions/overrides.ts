// Reads an overrides file.
import { statSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { distance } from "fastest-levenshtein";
import { noSuch } from "../../base/json-file.ts";
import { type Text, text, verbatim } from "../../base/text.ts";
import { visible } from "../../base/visible.ts";
import type { OverridesFile } from "../folder/run-record.ts";
import { idIn, parsePoints } from "../gradebook/cells.ts";
import { ID_HEADINGS, nameColumns } from "../gradebook/headings.ts";
import { bareHeading, columnOf, columnsOf, type Line, readSheet, type Sheet, valuesOf } from "../gradebook/sheet.ts";
import { sheetError } from "../gradebook/sheet-error.ts";
import { instantOf } from "../times.ts";
import type { Ruling } from "./decision.ts";
import type { Marking } from "./rulings.ts";

export interface Override {
  readonly student: string;
  readonly ruling: Ruling;
  readonly reason: string;
  readonly note?: string;
  readonly line: number;
}

export interface Overrides extends OverridesFile {
  /** When the file was saved. */
  readonly at: string;
  /** Those about this assignment. */
  readonly overrides: readonly Override[];
  readonly namesLessons: boolean;
  /** Headings of filled columns that mean nothing here. */
  readonly unread: readonly string[];
}

export interface Subject extends Marking {
  readonly lesson: string;
  /** Every assignment of the course, where there is one. */
  readonly course?: readonly { readonly id: string; readonly manual: readonly { readonly id: string }[] }[];
}

const HEADINGS = {
  student: ["student", "studentid", "id", "学号", "學號", "学生", "學生"],
  lesson: ["lesson", "assignment", "作业", "作業"],
  score: ["score", "分数", "分數", "成绩", "成績"],
  replacement: ["replacement", "replacementpath", "path", "file", "替换文件", "替換檔案"],
  reason: ["reason", "原因", "理由"],
  adjust: ["adjust", "adjustment", "加减分", "加減分"],
  comment: ["comment", "comments", "评语", "評語"],
  due: ["due", "截止时间", "截止時間"],
  note: ["note", "notes", "备注", "備註"],
};

/** Whether points fit the assignment is for the caller to check: a line that stands already may have to stay. */
export async function readOverrides(file: OverridesFile, subject: Subject): Promise<Overrides> {
  const { path, encoding } = file;
  const isHeader = (values: readonly string[]): boolean => columnOf(values, HEADINGS.student) >= 0;
  const sheet = await readSheet(path, {
    isHeader,
    headerHelp: HEADER,
    encodingHelp: ENCODING,
    encoding,
    isBorrowed: true,
  });
  const { course = [{ id: subject.lesson, manual: subject.manual ?? [] }] } = subject;
  const items = [...new Set(course.flatMap(({ manual }) => manual.map(({ id }) => id)))];
  const unread = unreadColumns(sheet, items);
  const namesLessons = columnOf(sheet.header, HEADINGS.lesson) >= 0;
  const ids = course.map(({ id }) => id);

  const overrides = sheet.body.flatMap((line) => {
    const cells = new Cells(sheet, line, items);
    const [rulings, reason, lesson] = [rulingsIn(cells, subject), cells.of("reason"), cells.of("lesson")];
    if (rulings.length === 0) {
      // A list of the class may be filled in bit by bit.
      const stray = unread.find((column) => valuesOf(line)[column]);
      if (stray !== undefined) cells.refuse(noSuchColumn(sheet.header[stray], items));
      return reason ? cells.refuse(INCOMPLETE) : [];
    }
    const student = idIn(sheet, line, columnOf(sheet.header, HEADINGS.student)) || cells.refuse(INCOMPLETE);
    if (lesson && !ids.includes(lesson))
      cells.refuse(verbatim(`lesson: ${noSuch("assignment", visible(lesson), ids)}`));
    if (!lesson && namesLessons && ids.length > 1) cells.refuse(needsLesson(ids));
    if (lesson && lesson !== subject.lesson) return [];
    return rulings.map((ruling) => ({
      student,
      ruling,
      reason,
      note: cells.of("note") || undefined,
      line: line.number,
    }));
  });
  const at = statSync(path).mtime.toISOString();
  return { ...file, at, overrides, namesLessons, unread: unread.map((column) => sheet.header[column] ?? "") };
}

class Cells {
  readonly sheet: Sheet;
  readonly items: readonly string[];
  readonly #line: Line;

  constructor(sheet: Sheet, line: Line, items: readonly string[]) {
    this.sheet = sheet;
    this.items = items;
    this.#line = line;
  }

  /** A manual item's id goes before another name of a column. */
  of(field: keyof typeof HEADINGS): string {
    return this.under(HEADINGS[field].filter((heading) => !this.items.map(bareHeading).includes(heading)));
  }

  under(headings: readonly string[]): string {
    return valuesOf(this.#line)[columnOf(this.sheet.header, headings)] ?? "";
  }

  refuse(reason: Text): never {
    throw sheetError(this.sheet.path, reason, this.#line.number);
  }
}

function rulingsIn(cells: Cells, { timeZone }: Marking): Ruling[] {
  const pointsOf = (field: string, written: string): number =>
    parsePoints(written)?.value ?? cells.refuse(notPoints(field, visible(written)));
  const [score, replacement, adjust] = [cells.of("score"), cells.of("replacement"), cells.of("adjust")];
  const [comment, due] = [cells.of("comment"), cells.of("due")];
  const rulings: Ruling[] = [];
  if (score && replacement) cells.refuse(BOTH);
  if (score) rulings.push({ kind: "score", score: pointsOf("score", score) });
  if (replacement) rulings.push({ kind: "replacement", path: resolve(dirname(cells.sheet.path), replacement) });
  for (const item of cells.items) {
    const written = cells.under([bareHeading(item)]);
    if (written) rulings.push({ kind: "manual", item, points: pointsOf(item, written) });
  }
  if (adjust) {
    // A spreadsheet may put ' or = before a sign.
    const [, minus, digits = ""] = /^['=]?(?:\+|([-−–]))? ?(.*)$/s.exec(adjust.normalize("NFKC")) ?? [];
    const points = parsePoints(digits)?.value ?? cells.refuse(notPoints("adjust", visible(adjust)));
    rulings.push({ kind: "adjust", points: minus ? 0 - points : points });
  }
  if (due) {
    const instant = instantOf(due, timeZone);
    rulings.push({
      kind: "due",
      due: typeof instant === "string" ? instant : cells.refuse(verbatim(`due: ${instant.problem}`)),
    });
  }
  if (comment) rulings.push({ kind: "comment", text: comment.replace(/\r\n?/g, "\n") });
  return rulings;
}

/** A heading that is nearly one of ours is a slip, and would lose its decisions. So would one that stands twice. */
function unreadColumns({ path, header, body }: Sheet, items: readonly string[]): number[] {
  const ours = [...Object.values(HEADINGS).flat(), ...items.map(bareHeading)];
  const known = [...columnsOf(header, [...ours, ...ID_HEADINGS]), ...nameColumns(header)];
  const filled = [...header.keys()].filter((column) => body.some((line) => valuesOf(line)[column]));
  for (const column of filled) {
    const heading = bareHeading(header[column] ?? "");
    const isNear = (name: string): boolean => name.length > 2 && distance(heading, name) <= (name.length > 4 ? 2 : 1);
    const isSlip =
      !known.includes(column) &&
      ([...Object.keys(HEADINGS), ...items].some(isNear) || /^(deadline|duedate|extension)$/.test(heading));
    if (isSlip) throw sheetError(path, noSuchColumn(header[column], items));
    if (ours.includes(heading) && columnOf(header, [heading]) < column)
      throw sheetError(path, twice(visible(header[column] ?? "")));
  }
  return filled.filter((column) => !known.includes(column));
}

export const noSuchColumn = (heading = "", items: readonly string[] = []): Text =>
  verbatim(noSuch("column", visible(heading), [...Object.keys(HEADINGS), ...items]));

const HEADER = text(
  "it needs the header student,score,replacement,reason.",
  "需要表头 student,score,replacement,reason。",
  "需要標題列 student,score,replacement,reason。",
);
const ENCODING = text(
  'Save it as "CSV UTF-8" or .xlsx, or name its encoding with --roster-encoding.',
  "请另存为“CSV UTF-8”或 .xlsx，或用 --roster-encoding 指定编码。",
  "請另存為「CSV UTF-8」或 .xlsx，或用 --roster-encoding 指定編碼。",
);
const INCOMPLETE = text(
  "give a student and a decision: a score, a replacement, adjust, comment, due or manual points.",
  "请填写学生和至少一项裁定：score、replacement、adjust、comment、due 或人工评分项。",
  "請填寫學生和至少一項裁定：score、replacement、adjust、comment、due 或人工評分項目。",
);
const BOTH = text(
  "give a student either a score or a replacement.",
  "分数与替换文件只能填一项。",
  "分數與替換檔案只能填一項。",
);
const twice = (heading: string): Text =>
  text(`the column ${heading} is there twice.`, `${heading} 列出现了两次。`, `${heading} 欄出現了兩次。`);
export const needsLesson = (ids: readonly string[]): Text =>
  text(
    `the course has several assignments, so each line needs one in the column lesson: ${ids.join(", ")}.`,
    `这门课有多份作业，每一行都要在 lesson 列中填写其中之一：${ids.join(", ")}。`,
    `這門課有多份作業，每一行都要在 lesson 欄中填寫其中之一：${ids.join(", ")}。`,
  );
function notPoints(field: string, written: string): Text {
  const example = field === "adjust" ? "+5, -2.5" : "8, 8.5";
  return text(
    `${field}: "${written}" is not a score in points, such as ${example}.`,
    `${field}：“${written}”不是 ${example} 这样的分数。`,
    `${field}：「${written}」不是 ${example} 這樣的分數。`,
  );
}
