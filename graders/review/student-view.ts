import { basename } from "node:path";
import { text } from "../base/text.ts";
import { codeView } from "../classroom/dashboard/code/code-view.ts";
import type { Remark } from "../classroom/dashboard/code/listing.ts";
import { listingsOf, remarksOf } from "../classroom/dashboard/code/student-code.ts";
import { studentFileName } from "../classroom/dashboard/index.ts";
import { studentParts } from "../classroom/dashboard/student-page.ts";
import { courseTime, shownTime } from "../classroom/dashboard/times.ts";
import { type Decision, standing } from "../classroom/decisions/decision.ts";
import type { ClassResults, Row } from "../classroom/types.ts";
import { oneLine } from "../report/evidence.ts";
import { html } from "../report/markup.ts";
import { languageOf } from "../runtime/languages.ts";
import { isNotebookFile } from "../runtime/notebook/notebook.ts";
import type { HistoryLine, StudentView } from "./api.ts";

const ONLY_YOU = text("Only you see this", "仅教师可见", "僅教師可見");

export function studentView(row: Row, results: ClassResults, history: readonly Decision[]): StudentView {
  const { lesson, lang, rows, timeZone } = results;
  const listings = listingsOf(row, results);
  const ids = rows.map(({ id }) => id);
  const file = `${studentFileName(row.id, ids)}.html`;
  const zone = results.due === undefined ? undefined : courseTime(results.due, timeZone).zone;
  const due = zone && courseTime(row.due ?? results.due ?? "", undefined).setZone(zone);
  const stands = new Set(standing(history));
  return {
    id: row.id,
    // The desk has its own heading in place of the result's card.
    feedback: html`${studentParts(row, results).slice(1)}`.markup,
    code: codeView(listings, [...remarksOf(row, results), ...flagsOf(row, results)], lang).markup,
    page: ["pages", lesson, "students", file].map(encodeURIComponent).join("/"),
    note: oneLine(row.note),
    sameProgram: row.sameProgram?.filter((id) => id !== row.id) ?? [],
    sources: listings.map(({ path }) => path).filter((path) => isNotebookFile(path) || languageOf(path)),
    due: due && { local: due.toFormat("yyyy-LL-dd'T'HH:mm"), zone: due.zoneName ?? "" },
    history: history.map((decision) => historyLine(decision, stands.has(decision), timeZone)).reverse(),
  };
}

/** The lines that the grader asks a person to look at. */
function flagsOf({ report }: Row, { lang }: ClassResults): Remark[] {
  return (report?.attention ?? []).flatMap(({ location: at, message }): Remark[] =>
    at ? [{ place: at.file, line: at.line, tone: "blocked", label: ONLY_YOU[lang], text: oneLine(message) }] : [],
  );
}

function historyLine(decision: Decision, stands: boolean, timeZone: string | undefined): HistoryLine {
  const { id, edit, ruling, reason, by, file, at, undone, withdrawn } = decision;
  return {
    id,
    sharedEdit: "about" in ruling && ruling.about !== undefined ? edit : undefined,
    ruling,
    reason,
    source: [by, file && basename(file), shownTime(at, timeZone)].filter(Boolean).join(" · "),
    state: stands ? "stands" : withdrawn ? "withdrawn" : undone ? "undone" : "replaced",
  };
}
