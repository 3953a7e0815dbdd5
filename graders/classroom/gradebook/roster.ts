import { text } from "../../base/text.ts";
import { visible } from "../../base/visible.ts";
import { idIn, type Points, parsePoints } from "./cells.ts";
import { isFooter } from "./footers.ts";
import { ID_HEADINGS, nameColumns, SUBMITTED } from "./headings.ts";
import { maximumColumnIn } from "./moodle-worksheet.ts";
import { type Assignment, type Layout, layoutOf } from "./platforms.ts";
import { columnOf, type Line, readSheet, type Sheet, valuesOf } from "./sheet.ts";
import { sheetError } from "./sheet-error.ts";

export interface RosterEntry {
  readonly id: string;
  readonly name: string;
  /** One for each column that identifies students, empty where the cell is. */
  readonly keys: readonly string[];
  /** More than one where the student is listed again, as for a second section. */
  readonly lines: readonly Line[];
  /** As the LMS marks their hand-in. */
  readonly draft?: boolean;
  readonly late?: boolean;
  readonly extended?: boolean;
  /** The `submitted` cell, and the time at which a worksheet says that the hand-in last changed, as they are written. */
  readonly submitted?: string;
  readonly modified?: string;
}

export interface Target {
  readonly column: number;
  readonly maximum: Points;
}

export interface Roster
  extends Pick<Layout, "platform" | "teamColumns" | "identity" | "commentColumn" | "assignments"> {
  readonly sheet: Sheet;
  readonly entries: readonly RosterEntry[];
  /** Where the grades go. Absent where the roster is only a list of students. */
  readonly target?: Target;
}

export interface RosterOptions {
  /** `--column`: an assignment's title, number or whole heading. False chooses none yet. */
  readonly column?: string | false;
  /** `--roster-encoding`. A byte order mark goes before it, and the default is UTF-8. */
  readonly encoding?: string;
}

/** Reads a list of students or an LMS's gradebook. All that can be wrong with it is found here, before any grading. */
export async function readRoster(path: string, { column, encoding }: RosterOptions = {}): Promise<Roster> {
  const sheet = await readSheet(path, { isHeader, headerHelp: NO_HEADER, encodingHelp: ENCODING, encoding });
  const layout = layoutOf(sheet);
  const entries = entriesOf(sheet, layout);
  if (entries.length === 0) throw sheetError(path, text("it lists no students.", "其中没有学生。", "其中沒有學生。"));
  const { platform, teamColumns, identity, commentColumn, assignments } = layout;
  const roster = { platform, teamColumns, identity, commentColumn, assignments, sheet, entries };
  return column === false ? roster : withColumn(roster, column);
}

/** Without a name, the gradebook's only assignment is the one to fill in. */
export function withColumn(roster: Roster, column: string | undefined): Roster {
  const { sheet, assignments } = roster;
  if (assignments.length > 0) return { ...roster, target: targetIn(sheet, assignments, column) };
  if (column !== undefined) throw sheetError(sheet.path, NOT_A_GRADEBOOK);
  return roster;
}

const isHeader = (values: readonly string[], next: readonly string[]): boolean =>
  columnOf(values, ID_HEADINGS) >= 0 || (values.length === next.length && maximumColumnIn([next]) >= 0);

function entriesOf(sheet: Sheet, layout: Layout): RosterEntry[] {
  const nameParts = (layout.nameColumns ?? nameColumns(sheet.header)).filter(
    (column) => !layout.keyColumns.includes(column),
  );
  const timeColumn = columnOf(sheet.header, SUBMITTED);
  const entries = new Map<string, RosterEntry>();
  for (const line of layout.students) {
    const keys = layout.keyColumns
      .map((column) => idIn(sheet, line, column))
      // Brightspace's way of keeping leading zeros from a spreadsheet.
      .map((key) => (layout.platform === "brightspace" ? key.replace(/^#/, "") : key));
    // "Participant 70412", in any language: the download has the number alone.
    if (layout.platform === "moodle") keys[0] = keys[0]?.match(/\d+$/)?.[0] ?? "";
    const name = joinName(nameParts.map((column) => valuesOf(line)[column] ?? ""));
    const id = keys.find(Boolean);
    if (layout.platform === "plain" && isFooter(valuesOf(line), id, name)) continue;
    if (id === undefined) {
      if (name === "") continue;
      const who = visible(name);
      throw sheetError(sheet.path, text(`${who} has no id.`, `${who} 没有学号。`, `${who} 沒有學號。`), line.number);
    }
    const earlier = entries.get(id);
    if (earlier && earlier.name !== name) {
      const [shown, first] = [visible(id), earlier.lines[0]?.number];
      const reason = text(
        `the id ${shown} is also on line ${first}, with another name.`,
        `学号 ${shown} 也出现在第 ${first} 行，但姓名不同。`,
        `學號 ${shown} 也出現在第 ${first} 行，但姓名不同。`,
      );
      throw sheetError(sheet.path, reason, line.number);
    }
    const submitted = valuesOf(line)[timeColumn] || earlier?.submitted;
    entries.set(id, { id, name, keys, submitted, lines: [...(earlier?.lines ?? []), line], ...layout.marksOf?.(line) });
  }
  return [...entries.values()];
}

function joinName(parts: readonly string[]): string {
  const name = parts.join(" ").replace(/\s+/g, " ").trim();
  return parts.length > 1 ? name.replace(/(?<=\p{sc=Han}) (?=\p{sc=Han})/u, "") : name;
}

function targetIn(sheet: Sheet, assignments: readonly Assignment[], wanted: string | undefined): Roster["target"] {
  const namesOf = (each: Assignment) =>
    [sheet.header[each.column], each.title, each.id].map((name) => name?.toLowerCase());
  const named = assignments.filter(
    (each) => wanted === undefined || namesOf(each).includes(wanted.trim().toLowerCase()),
  );
  const [chosen] = named;
  if (!chosen || named.length > 1) {
    const choices = (chosen ? named : assignments)
      .map(({ title, id }) => `"${visible(title)}"${id ? ` (${id})` : ""}`)
      .join(", ");
    const reason = text(
      `--column must name one assignment, by its title or number: ${choices}.`,
      `请用 --column 指定一项作业（标题或编号）：${choices}。`,
      `請用 --column 指定一項作業（標題或編號）：${choices}。`,
    );
    throw sheetError(sheet.path, reason);
  }
  const maximum = parsePoints(chosen.maximum);
  if (maximum && maximum.value > 0) return { column: chosen.column, maximum };
  const [title, found] = [visible(chosen.title), visible(chosen.maximum)];
  const reason = text(
    `"${title}" needs a maximum above 0 to scale the scores to, and has "${found}". Set its points in the LMS and export again.`,
    `换算分数需要“${title}”的满分大于 0，但读到的是“${found}”。请在教学平台上设置满分后重新导出。`,
    `換算分數需要「${title}」的滿分大於 0，但讀到的是「${found}」。請在教學平台上設定滿分後重新匯出。`,
  );
  throw sheetError(sheet.path, reason);
}

const NO_HEADER = text(
  "no header names a column of ids. Call it id, student id, username, email or 学号. Export a gradebook in English or Chinese.",
  "表头中没有学号列。请把该列命名为“学号”、id、username 或 email；成绩册请用中文或英文界面导出。",
  "標題列中沒有學號欄。請將該欄命名為「學號」、id、username 或 email；成績冊請用中文或英文介面匯出。",
);
const ENCODING = text(
  'Save it as "CSV UTF-8", or name its encoding with --roster-encoding, such as gb18030, big5 or windows-1252.',
  "请另存为“CSV UTF-8”，或用 --roster-encoding 指定编码，例如 gb18030、big5 或 windows-1252。",
  "請另存為「CSV UTF-8」，或用 --roster-encoding 指定編碼，例如 big5、gb18030 或 windows-1252。",
);
const NOT_A_GRADEBOOK = text(
  "--column needs a gradebook exported from Canvas, Moodle, Blackboard or Brightspace, and this file has no assignment of theirs.",
  "--column 只适用于从 Canvas、Moodle、Blackboard 或 Brightspace 导出的成绩册，而此文件中没有这类作业列。",
  "--column 只適用於從 Canvas、Moodle、Blackboard 或 Brightspace 匯出的成績冊，而此檔案中沒有這類作業欄。",
);
