// Writes what people read.
import { join } from "node:path";
import { renderJson } from "../../report/json.ts";
import { dashboard, studentFileName, studentPage } from "../dashboard/index.ts";
import { feedbackMarkdown } from "../feedback/words.ts";
import { FEEDBACK_ZIPS, feedbackZip } from "../feedback/zips.ts";
import type { Folder } from "../folder/folder.ts";
import type { GradedClass } from "../folder/graded-class.ts";
import { type FilledGradebook, fillGradebook, gradesCsv, gradesXlsx, type Roster } from "../gradebook/index.ts";
import type { ClassResults, Row } from "../types.ts";

const STUDENTS = "students";
const ENDINGS = [".html", ".json"];

export interface Publication {
  readonly graded: GradedClass;
  readonly results: ClassResults;
  /** Where there is an LMS's gradebook to fill in. */
  readonly roster?: Roster;
}

export interface Published {
  readonly results: ClassResults;
  readonly upload?: FilledGradebook;
  /** The name of the zip that the LMS takes. */
  readonly feedback?: string;
}

/** The gradebook comes last: where it is new, so is the rest. */
export async function publish(folder: Folder, publication: Publication): Promise<Published> {
  const { graded, results, roster } = publication;
  await publishPages(folder, publication, results.rows);
  await folder.save("index.html", dashboard(results));
  const zip = feedbackZip(graded, results, roster);
  for (const name of FEEDBACK_ZIPS) if (name !== zip?.name) folder.remove(name);
  if (zip) await folder.save(zip.name, zip.bytes);
  await folder.save("grades.xlsx", await gradesXlsx(results));
  return { results, upload: await publishGrades(folder, publication), feedback: zip?.name };
}

export async function publishPages(
  folder: Folder,
  { graded, results }: Publication,
  rows: readonly Row[],
): Promise<void> {
  const ids = results.rows.map(({ id }) => id);
  for (const row of rows) {
    const name = join(STUDENTS, studentFileName(row.id, ids));
    await folder.save(`${name}.html`, studentPage(row, results));
    if (row.report) await folder.save(`${name}.json`, renderJson(row.report));
    else folder.remove(`${name}.json`);
    if (graded.layout === "git")
      await folder.save(join("feedback", `${studentFileName(row.id, ids)}.md`), feedbackMarkdown(row, results));
  }
}

export async function publishGrades(
  folder: Folder,
  { results, roster }: Publication,
): Promise<FilledGradebook | undefined> {
  const upload = roster && fillGradebook(roster, results);
  if (upload) await folder.save(upload.fileName, upload.bytes);
  await folder.save("grades.csv", gradesCsv(results));
  return upload;
}

/** Removes the files that were written for students who have left, and no file of anyone else's making. */
export function unpublish(folder: Folder, before: readonly string[], now: readonly string[]): void {
  const kept = new Set(now.map((id) => studentFileName(id, now)));
  for (const name of before.map((id) => studentFileName(id, before)).filter((each) => !kept.has(each))) {
    for (const ending of ENDINGS) folder.remove(join(STUDENTS, name + ending));
    folder.remove(join("feedback", `${name}.md`));
  }
}
