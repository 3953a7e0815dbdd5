import { join } from "node:path";
import { GraderError } from "../../base/errors.ts";
import { termDashboard } from "../dashboard/index.ts";
import { Folder } from "../folder/folder.ts";
import { notFinished } from "../folder/graded-class.ts";
import { keptGradebook } from "../folder/kept-gradebook.ts";
import { RUN_RECORD } from "../folder/run-record.ts";
import { type FilledGradebook, fillColumns, type Roster, withColumn } from "../gradebook/index.ts";
import { tableCsv, tableXlsx } from "../gradebook/tables.ts";
import { KeptResults, migrate } from "../results/kept-results.ts";
import type { Term } from "../types.ts";
import { COURSE_RECORD, type CourseRecord } from "./course-record.ts";
import { termOf, termTable } from "./term.ts";

export interface PublishedTerm {
  readonly term: Term;
  readonly upload?: FilledGradebook;
}

/** The results of a course: a folder for each assignment, and the term beside them. */
export class TermFolder {
  readonly path: string;
  readonly #kept = new Map<string, KeptResults>();

  constructor(path: string) {
    this.path = path;
  }

  assignment(id: string): KeptResults {
    const kept = this.#kept.get(id) ?? new KeptResults(join(this.path, id));
    this.#kept.set(id, kept);
    return kept;
  }

  record(): CourseRecord {
    const record = COURSE_RECORD.read(this.path);
    if (!record) throw notFinished(this.path);
    return record;
  }

  async read(): Promise<Term> {
    const { lang, assignments } = this.record();
    const listed = assignments.map(async ({ id, title, share, due }) => {
      const kept = this.assignment(id);
      const record = RUN_RECORD.read(kept.path);
      if (record && !record.overridesFiles) await Folder.hold(kept.path, "write", migrate);
      return { id, title, share, due, results: (await kept.read())?.results };
    });
    return termOf(lang, await Promise.all(listed), Date.now());
  }

  /** With `grades`, only the files that are quick to write. */
  publish(what: "all" | "grades" = "all"): Promise<PublishedTerm> {
    return Folder.hold(this.path, "write", async (folder) => {
      const term = await this.read();
      const table = termTable(term);
      if (what === "all") {
        await folder.save("index.html", termDashboard(term));
        await folder.save("term.xlsx", await tableXlsx(table, "term"));
      }
      const upload = await this.#fill(term);
      if (upload) await folder.save(upload.fileName, upload.bytes);
      await folder.save("term.csv", tableCsv(table));
      return { term, upload };
    });
  }

  async #fill(term: Term): Promise<FilledGradebook | undefined> {
    const { gradebook, assignments } = this.record();
    if (!gradebook) return undefined;
    const roster = await keptGradebook(this.path, gradebook);
    const columns = term.assignments.flatMap(({ id, results }) => {
      const target = targetIn(roster, assignments.find((each) => each.id === id)?.column);
      return results && target ? { target, results } : [];
    });
    return columns.length > 0 ? fillColumns(roster, columns) : undefined;
  }
}

/** The latest export may have been of some assignments only. */
function targetIn(roster: Roster, column: string | undefined): Roster["target"] {
  try {
    return column === undefined ? undefined : withColumn(roster, column).target;
  } catch (error) {
    if (error instanceof GraderError) return undefined;
    throw error;
  }
}
