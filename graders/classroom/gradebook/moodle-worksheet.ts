import { parsePoints } from "./cells.ts";
import { ID, MOODLE_KEY, words } from "./headings.ts";
import type { Layout } from "./platforms.ts";
import { columnOf, columnsOf, type Sheet, valuesOf } from "./sheet.ts";

const MAXIMUM = words("maximumgrade 最高成绩 最高分 最高成績 最高分數 滿分 scale");
const STATUS = words("status 状态 狀態 statut estado estat stato stav tila durum статус ステータス 상태");
const COMMENT = /feedback|[ck]omm?ent|[评評][语語论論]|反[馈饋]|回[馈饋]|意[见見]|コメント|отзыв/i;
const TEAM = words("group team 小组 群組 分組");

/** Moodle's offline grading worksheet: by its headings, or in any other language by the order of its columns. */
export function moodleWorksheet({ header, body }: Sheet): Layout | undefined {
  const lines = body.map(valuesOf);
  const isNamed = columnOf(header, MOODLE_KEY) >= 0 && columnOf(header, MAXIMUM) > 0;
  const key = isNamed ? columnOf(header, MOODLE_KEY) : 0;
  const maximum = isNamed ? columnOf(header, MAXIMUM) : maximumColumnIn(lines);
  if (maximum < 0) return undefined;
  // Moodle writes the grade just before its maximum, whatever the language calls it.
  const named = columnOf(header, ["grade"]);
  const grade = named < 0 ? maximum - 1 : named;

  // Before the grade stand the status, then perhaps the team, then perhaps the marker.
  const before = [grade - 3, grade - 2, grade - 1].filter((column) => column > key);
  const status = [
    ...columnsOf(header, STATUS),
    ...before.filter((each) => lines.some((line) => isStatus(line[each]))),
  ][0];
  const afterStatus = status === undefined ? before.slice(-2).reverse() : [status + 1];
  const emails = header.flatMap((_, column) =>
    column < grade && lines.some((line) => isEmail(line[column])) ? column : [],
  );
  const keyColumns = [...new Set([key, ...columnsOf(header, ID), ...emails])];
  const teamColumns = [...columnsOf(header, TEAM), ...afterStatus.filter((column) => column > 1 && column < grade)];
  // After the maximum stand the time of the hand-in, then that of the grade, then the feedback.
  const times = [...header.keys()].filter(
    (column) => column > maximum && lines.every((line) => isTimeOrDash(line[column])),
  );
  const modified = [...columnsOf(header, ["lastmodifiedsubmission"]), ...times.slice(0, -1)][0];
  const comment = header.findLastIndex(
    (heading, column) => column > (times.at(-1) ?? maximum) && COMMENT.test(heading),
  );
  return {
    platform: "moodle",
    commentColumn: comment < 0 ? undefined : comment,
    keyColumns,
    // Blind marking leaves the name out.
    nameColumns: isNamed || status === 1 || grade < 3 ? undefined : [1],
    teamColumns: teamColumns.filter((column) => !keyColumns.includes(column)),
    students: body,
    assignments: [{ column: grade, title: header[grade] ?? "", maximum: lines[0]?.[maximum] ?? "" }],
    marksOf: (line) => ({ ...marksIn(valuesOf(line)[status ?? -1] ?? ""), modified: valuesOf(line)[modified ?? -1] }),
  };
}

/**
 * Where the lines are a worksheet's, else -1. Each begins with one word and a number, and has a grade, the same
 * maximum, a word for whether the grade can be changed, and soon a date or a dash.
 */
export function maximumColumnIn(lines: readonly (readonly string[])[]): number {
  const [first = []] = lines;
  const wordOf = (line: readonly string[]) => /^(\p{L}\D*)\d+$/u.exec(line[0] ?? "")?.[1];
  if (!wordOf(first) || lines.some((line) => wordOf(line) !== wordOf(first))) return -1;
  const fitsAt = (at: number, line: readonly string[]): boolean => {
    const [grade = "", maximum = "", word = "", ...dates] = line.slice(at - 1, at + 4);
    const hasPoints = maximum === first[at] && parsePoints(maximum) && (grade === "" || parsePoints(grade));
    return Boolean(hasPoints) && /^\p{L}\D*$/u.test(word) && dates.some(isTimeOrDash);
  };
  return first.findLastIndex((_, at) => at > 2 && lines.every((line) => fitsAt(at, line)));
}

const isTimeOrDash = (cell = ""): boolean => /^-$|\p{Nd}[:.h]\p{Nd}{2}/u.test(cell);
const isEmail = (cell = ""): boolean => /^\S+@\S+$/.test(cell);
const isStatus = (cell = ""): boolean => /\p{L} ?[(（]\D+[)）]( - |$)|\p{L} - .*\p{Nd}/u.test(cell);

/**
 * A status is phrases with " - " between them. In the languages that were looked at, only a draft's first phrase ends
 * in brackets, and of the later ones only lateness has a number but no date. An extension has a date.
 */
function marksIn(status: string) {
  const [state = "", ...remarks] = status.split(" - ");
  const hasDate = (remark: string): boolean => /\p{Nd}{4}|\p{Nd}:\p{Nd}/u.test(remark);
  return {
    draft: /[)）]$|^(draft|草稿)/i.test(state),
    late: remarks.some((remark) => /\p{Nd}/u.test(remark) && !hasDate(remark)),
    extended: remarks.some(hasDate),
  };
}
