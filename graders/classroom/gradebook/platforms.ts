import { ID, MOODLE_KEY, nameColumns, STUDENT_HEADINGS, USERNAME } from "./headings.ts";
import { moodleWorksheet } from "./moodle-worksheet.ts";
import type { RosterEntry } from "./roster.ts";
import { columnOf, columnsOf, type Line, type Sheet, valuesOf } from "./sheet.ts";

export interface Assignment {
  readonly column: number;
  readonly title: string;
  /** The platform's own number for it, where the header has one. */
  readonly id?: string;
  /** As the file writes it. */
  readonly maximum: string;
}

/** How to read one kind of roster. */
export interface Layout {
  readonly platform: "canvas" | "moodle" | "blackboard" | "brightspace" | "plain";
  /** The columns that identify a student, the platform's own key first. */
  readonly keyColumns: readonly number[];
  /** Where the headings don't tell. */
  readonly nameColumns?: readonly number[];
  /** Those that may name a student's team, the likeliest first. */
  readonly teamColumns?: readonly number[];
  /** What an upload needs beside the grade, where the platform would take any other cell for a change. */
  readonly identity?: readonly number[];
  readonly students: readonly Line[];
  /** Where the student reads a comment. */
  readonly commentColumn?: number;
  marksOf?(line: Line): Pick<RosterEntry, "draft" | "late" | "extended" | "modified">;
  readonly assignments: readonly Assignment[];
}

export function layoutOf(sheet: Sheet): Layout {
  return canvas(sheet) ?? brightspace(sheet) ?? moodleWorksheet(sheet) ?? blackboard(sheet) ?? plain(sheet);
}

function canvas({ header, body }: Sheet): Layout | undefined {
  const [key, name] = [columnOf(header, ["id"]), columnOf(header, ["student", "lastname"])];
  if (key < 0 || name < 0 || columnOf(header, ["section"]) < 0) return undefined;
  const maximaLine = body.find((line) => !valuesOf(line)[key] && /^Points\sPossible/i.test(valuesOf(line)[name] ?? ""));
  const maxima = maximaLine ? valuesOf(maximaLine) : [];
  const assignments = header.flatMap((heading, column) => {
    const [, title, id] = heading.match(/^(.+?) ?[(（](\d+)[)）]$/s) ?? [];
    const maximum = maxima[column] ?? "";
    // A total may end in a grading period's name, such as "Final Score (2026)".
    const isTotal = /(Current|Final|Override) (Score|Points|Grade)$/.test(title ?? "") && !/\d/.test(maximum);
    return title && !isTotal ? { column, title, id, maximum } : [];
  });
  if (!maximaLine && assignments.length === 0) return undefined;
  const keyColumns = columnsOf(header, ["id", "sisuserid", "sisloginid", "integrationid"]);
  const identity = [name, ...keyColumns, ...columnsOf(header, ["firstname", "rootaccount", "section"])];
  const isStudent = (line: Line) => line !== maximaLine && identity.some((column) => valuesOf(line)[column]);
  return { platform: "canvas", keyColumns, identity, students: body.filter(isStudent), assignments };
}

function brightspace({ header, body }: Sheet): Layout | undefined {
  const end = columnOf(header, ["endoflineindicator"]);
  const keyColumns = columnsOf(header, ["orgdefinedid", ...USERNAME, "email"]);
  if (keyColumns.length === 0 || (end < 0 && columnOf(header, ["orgdefinedid"]) < 0)) return undefined;
  const assignments = header.flatMap((heading, column) => {
    const [, title, maximum] = heading.match(/^(.+) Points Grade <Numeric MaxPoints:([\d.,]+)/s) ?? [];
    return title && maximum ? { column, title, maximum } : [];
  });
  // Its importer wants no names.
  const identity = [...columnsOf(header, ["orgdefinedid", ...USERNAME]), end];
  return { platform: "brightspace", keyColumns, identity, students: body, assignments };
}

function blackboard({ header, body }: Sheet): Layout | undefined {
  const key = columnOf(header, USERNAME);
  const assignments = header.flatMap((heading, column) => {
    // A calculated column says "up to" before its points, and takes no upload.
    const [, title, maximum, id] = heading.match(/^(.+?) ?\[[^[\]:：]*[:：] ?([\d.,]+)[^[\]]*\] ?\|(\d+)$/s) ?? [];
    return title && maximum ? { column, title, id, maximum } : [];
  });
  if (key < 0 || assignments.length === 0) return undefined;
  const others = columnsOf(header, ID).filter((column) => column !== key);
  const identity = [key, ...others, ...nameColumns(header)];
  return { platform: "blackboard", keyColumns: [key, ...others], identity, students: body, assignments };
}

function plain({ header, body }: Sheet): Layout {
  const ids = columnsOf(header, [...ID, ...MOODLE_KEY]);
  const student = columnsOf(header, STUDENT_HEADINGS);
  // "Student" holds the names, unless nothing else identifies a student or another column has them.
  const studentIsKey = ids.length === 0 || nameColumns(header).some((column) => !student.includes(column));
  return { platform: "plain", keyColumns: studentIsKey ? [...student, ...ids] : ids, students: body, assignments: [] };
}
