// The zips that Moodle's "upload multiple feedback files" and Canvas's "re-upload submissions" take.
import { strToU8 } from "fflate";
import { studentPage } from "../dashboard/index.ts";
import { portable } from "../download/names.ts";
import type { GradedClass } from "../folder/graded-class.ts";
import type { Roster } from "../gradebook/index.ts";
import { stableZip } from "../gradebook/tables.ts";
import type { ClassResults, Row } from "../types.ts";
import { feedbackMarkdown } from "./words.ts";

const [MOODLE, CANVAS] = ["moodle-feedback.zip", "canvas-feedback.zip"] as const;
export const FEEDBACK_ZIPS = [MOODLE, CANVAS];

type Entry = [name: string, content: Uint8Array];

/** Students who have no score yet are left out, as they are of the grades. */
export function feedbackZip({ layout, seats }: GradedClass, results: ClassResults, roster?: Roster) {
  const hasWorksheet = roster?.platform === "moodle";
  const isMoodle = hasWorksheet || layout === "moodle";
  const entries = results.rows.flatMap((row, at): Entry[] => {
    if (row.score === undefined) return [];
    return isMoodle ? forMoodle(row, results, hasWorksheet) : forCanvas(row, results, seats[at]?.returnAs);
  });
  return entries.length > 0 ? { name: isMoodle ? MOODLE : CANVAS, bytes: stableZip(entries) } : undefined;
}

/** Moodle splits a name at its underscores, and takes the second part for the participant's number. */
function forMoodle(row: Row, results: ClassResults, hasWorksheet: boolean): Entry[] {
  const participant = hasWorksheet ? row.rosterId : row.idKind === "moodle" ? row.id : undefined;
  if (!participant || !/^\d+$/.test(participant)) return [];
  const name =
    portable(`${row.name.replace(/^[.~]+/, "")}x`)
      .slice(0, -1)
      .replaceAll("_", " ") || "Participant";
  return [[`${name}_${participant}_assignsubmission_file_feedback.html`, strToU8(studentPage(row, results))]];
}

/** Canvas hands a file back under the name of the student's own, so it must open as one of that kind. */
function forCanvas(row: Row, results: ClassResults, name: string | undefined): Entry[] {
  if (name === undefined) return [];
  const page = () => strToU8(studentPage(row, results));
  if (/\.html?$/i.test(name)) return [[name, page()]];
  if (/\.zip$/i.test(name)) return [[name, stableZip([["feedback.html", page()]])]];
  const source = feedbackMarkdown(row, results);
  const notebook = {
    nbformat: 4,
    nbformat_minor: 4,
    metadata: {},
    cells: [{ cell_type: "markdown", metadata: {}, source }],
  };
  return [[name, strToU8(/\.ipynb$/i.test(name) ? JSON.stringify(notebook) : source)]];
}
