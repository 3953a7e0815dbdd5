import { statSync } from "node:fs";
import { join } from "node:path";
import type { Report } from "../../schemas/report.generated.ts";
import type { Decision } from "../decisions/decision.ts";
import { LEDGER } from "../decisions/ledger.ts";
import type { Folder } from "../folder/folder.ts";
import { CLASS_FILE, type GradedClass, pruneState, readGradedClass, saveGradedClass } from "../folder/graded-class.ts";
import { keptFiles } from "../folder/kept-files.ts";
import { keepGradebook, keptGradebook } from "../folder/kept-gradebook.ts";
import { keepReport, keptReport } from "../folder/kept-reports.ts";
import { publishedLines, readReleased } from "../folder/released.ts";
import { RUN_RECORD } from "../folder/run-record.ts";
import type { Roster } from "../gradebook/index.ts";
import type { ClassResults } from "../types.ts";
import { type Publication, type Published, publish, unpublish } from "./publish.ts";
import { rowsOf } from "./rows.ts";

/** It is there from before a change until all that is published has it. */
export const UNPUBLISHED = join("state", "unpublished");

export interface Snapshot extends Publication {
  readonly history: readonly Decision[];
}

/** The results of one assignment as the disk has them. Only what has changed is read again. */
export class KeptResults {
  readonly path: string;
  readonly reports = new Map<string, Report>();
  #graded?: { readonly stamp: string; readonly graded?: GradedClass; readonly roster?: Roster };
  #snapshot?: { readonly stamp: string; readonly snapshot: Snapshot };

  constructor(path: string) {
    this.path = path;
  }

  /** Undefined until a run has finished. */
  async read(): Promise<Snapshot | undefined> {
    const [classStamp, ledgerStamp] = [this.#stamp(CLASS_FILE), this.#stamp(LEDGER.name)];
    if (this.#snapshot?.stamp === classStamp + ledgerStamp) return this.#snapshot.snapshot;
    const { graded, roster } = this.#graded?.stamp === classStamp ? this.#graded : await this.#readClass(classStamp);
    if (!graded) return undefined;
    const history = LEDGER.read(this.path)?.decisions ?? [];
    const results: ClassResults = {
      ...graded.assignment,
      rows: rowsOf(graded, history, (key) => this.#report(key)),
      filesOf: ({ files }) => (files ? keptFiles(this.path, files) : []),
    };
    this.#snapshot = { stamp: classStamp + ledgerStamp, snapshot: { graded, history, results, roster } };
    return this.#snapshot.snapshot;
  }

  /** After this process's own write, which a file system with coarse times could hide. */
  forget(what: "decisions" | "class"): void {
    this.#snapshot = undefined;
    if (what === "class") this.#graded = undefined;
  }

  /** Puts a newly graded class in place of the last, and publishes it. `folder` is held for writing. */
  async replaceClass(folder: Folder, graded: GradedClass): Promise<Published> {
    const before =
      readGradedClass(this.path)?.seats.map(({ row }) => row.id) ??
      publishedLines(this.path).map(({ student }) => student);
    await folder.mark(UNPUBLISHED);
    unpublish(
      folder,
      before,
      graded.seats.map(({ row }) => row.id),
    );
    await saveGradedClass(folder, graded);
    this.forget("class");
    const published = await publish(folder, (await this.read()) as Snapshot);
    folder.remove(UNPUBLISHED);
    pruneState(folder, graded);
    return published;
  }

  async #readClass(stamp: string) {
    const graded = readGradedClass(this.path);
    // Part of a class must not look ready to upload.
    const isWhole = !RUN_RECORD.read(this.path)?.shard;
    const roster = graded?.gradebook && isWhole ? await keptGradebook(this.path, graded.gradebook) : undefined;
    this.#graded = { stamp, graded, roster };
    return this.#graded;
  }

  #report(key: string): Report | undefined {
    const report = this.reports.get(key) ?? keptReport(this.path, key);
    if (report) this.reports.set(key, report);
    return report;
  }

  #stamp(name: string): string {
    const stats = statSync(join(this.path, name), { bigint: true, throwIfNoEntry: false });
    return `${stats?.ino} ${stats?.size} ${stats?.mtimeNs};`;
  }
}

/** Adds to a folder of the first release what this one keeps. Nothing that it published changes. */
export async function migrate(folder: Folder): Promise<void> {
  const record = RUN_RECORD.read(folder.path);
  if (!record || record.overridesFiles) return;
  const { graded, decisions, reports, roster } = await readReleased(folder.path, record);
  if (decisions.length > 0 && !LEDGER.read(folder.path)) await LEDGER.save(folder, { decisions });
  for (const [key, report] of reports) await keepReport(folder, key, report);
  if (graded && !folder.has(CLASS_FILE))
    await saveGradedClass(folder, { ...graded, gradebook: roster && (await keepGradebook(folder, roster)) });
  await RUN_RECORD.save(folder, {
    ...record,
    overridesFiles: record.overrides ? [{ path: record.overrides.path }] : [],
  });
}
