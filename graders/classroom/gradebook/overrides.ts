import { existsSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { type Text, text } from "../../base/text.ts";
import { visible } from "../../base/visible.ts";
import { idIn, parsePoints } from "./cells.ts";
import { columnOf, readSheet, valuesOf } from "./sheet.ts";
import { sheetError } from "./sheet-error.ts";

/** What a person can decide. Two of one kind about one student are on the same thing. */
export type Ruling =
  | { readonly kind: "score"; readonly score: number }
  /** `path` is absolute, and exists. */
  | { readonly kind: "replacement"; readonly path: string };

/** A person's decision about one student. */
export type Override = Ruling & { readonly student: string; readonly reason: string; readonly line: number };

const STUDENT = ["student", "studentid", "id", "学号", "學號", "学生", "學生"];
const SCORE = ["score", "分数", "分數", "成绩", "成績"];
const REPLACEMENT = ["replacement", "replacementpath", "path", "file", "替换文件", "替換檔案"];
const REASON = ["reason", "note", "原因", "理由"];

/** Reads `--overrides`. Given `maxScore`, a score above it is refused. `encoding` is the roster's. */
export async function readOverrides(
  path: string,
  maxScore = Number.POSITIVE_INFINITY,
  encoding?: string,
): Promise<Override[]> {
  const isHeader = (values: readonly string[]): boolean => columnOf(values, STUDENT) >= 0;
  const sheet = await readSheet(path, {
    isHeader,
    headerHelp: HEADER,
    encodingHelp: ENCODING,
    encoding,
    isBorrowed: true,
  });
  if (columnOf(sheet.header, [...SCORE, ...REPLACEMENT]) < 0 || columnOf(sheet.header, REASON) < 0) {
    throw sheetError(path, HEADER);
  }
  const overrides = new Map<string, Override>();
  for (const line of sheet.body) {
    const cell = (headings: readonly string[]): string => valuesOf(line)[columnOf(sheet.header, headings)] ?? "";
    const refuse = (reason: Text): never => {
      throw sheetError(path, reason, line.number);
    };
    const student = idIn(sheet, line, columnOf(sheet.header, STUDENT));
    const [score, replacement, reason] = [cell(SCORE), cell(REPLACEMENT), cell(REASON)];
    if (!student || !reason || !score === !replacement) refuse(INCOMPLETE);
    const earlier = overrides.get(student);
    if (earlier) refuse(repeated(earlier));

    let decision: Ruling;
    if (replacement) {
      decision = { kind: "replacement", path: resolve(dirname(path), replacement) };
      if (!existsSync(decision.path)) refuse(missing(visible(decision.path)));
    } else {
      decision = { kind: "score", score: parsePoints(score)?.value ?? refuse(notAScore(visible(score))) };
      if (decision.score > maxScore) refuse(tooHigh(score, maxScore));
    }
    overrides.set(student, { ...decision, student, reason, line: line.number });
  }
  return [...overrides.values()];
}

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
  "give a student, either a score or a replacement, and a reason.",
  "请填写学生和原因，并在分数与替换文件中只填一项。",
  "請填寫學生和原因，並在分數與替換檔案中只填一項。",
);
const repeated = ({ student, line }: Override): Text =>
  text(
    `${visible(student)} already has a decision, on line ${line}.`,
    `第 ${line} 行已有对 ${visible(student)} 的裁定。`,
    `第 ${line} 行已有對 ${visible(student)} 的裁定。`,
  );
const missing = (path: string): Text =>
  text(`the replacement ${path} does not exist.`, `替换文件 ${path} 不存在。`, `替換檔案 ${path} 不存在。`);
const notAScore = (score: string): Text =>
  text(
    `"${score}" is not a score such as 85 or 85.5. A path goes in the replacement column.`,
    `“${score}”不是 85、85.5 这样的分数。路径请填在 replacement 列。`,
    `「${score}」不是 85、85.5 這樣的分數。路徑請填在 replacement 欄。`,
  );
const tooHigh = (score: string, maxScore: number): Text =>
  text(
    `${score} is above the maximum of ${maxScore}.`,
    `${score} 超过了满分 ${maxScore}。`,
    `${score} 超過了滿分 ${maxScore}。`,
  );
