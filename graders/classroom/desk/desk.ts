// A folder of results, open for marking. Other processes may use it at the same time.
import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { noSuch } from "../../base/json-file.ts";
import { type Decision, standing } from "../decisions/decision.ts";
import { historiesOf, LEDGER, studentsIn } from "../decisions/ledger.ts";
import { Folder } from "../folder/folder.ts";
import { choiceKey, choiceOf, notFinished, type Seat, type Settings, saveGradedClass } from "../folder/graded-class.ts";
import { RUN_RECORD } from "../folder/run-record.ts";
import { KeptResults, migrate, type Snapshot, UNPUBLISHED } from "../results/kept-results.ts";
import { publish, publishGrades, publishPages } from "../results/publish.ts";
import { COURSE_RECORD } from "../term/course-record.ts";
import { TermFolder } from "../term/term-folder.ts";
import type { ClassResults, Term } from "../types.ts";
import { decisionsFor, type Edit, refusal, seatsOf } from "./edits.ts";
import { type Regraded, regrade } from "./regrade.ts";

export type { Edit };

/** The dashboards, workbooks and zips are written once no edit has come for this long. */
const QUIET_MS = 2000;

/** Without a `runtime`, work is graded again where its class was. */
export async function openDesk(given: string, runtime?: Settings["runtime"]): Promise<Desk> {
  const path = resolve(given);
  const isCourse = COURSE_RECORD.read(path) !== undefined;
  const record = isCourse ? undefined : RUN_RECORD.read(path);
  if (!isCourse && !record) throw notFinished(given);
  if (record && !record.overridesFiles) await Folder.hold(path, "write", migrate);
  // An assignment's folder may be opened alone, and its term must follow all the same.
  const root = isCourse ? path : resolve(path, "..");
  const isListed = COURSE_RECORD.read(root)?.assignments.some(({ id }) => join(root, id) === path);
  const course = isCourse || isListed ? new TermFolder(root) : undefined;
  const desk = new Desk(course, record && (course?.assignment(record.lesson) ?? new KeptResults(path)), runtime);
  if ((await desk.assignments()).length === 0) throw notFinished(given);
  await desk.flush();
  return desk;
}

export class Desk {
  readonly #course: TermFolder | undefined;
  readonly #only: KeptResults | undefined;
  readonly #runtime: Settings["runtime"];
  #queue: Promise<unknown> = Promise.resolve();
  #timer: NodeJS.Timeout | undefined;

  constructor(course: TermFolder | undefined, only: KeptResults | undefined, runtime: Settings["runtime"]) {
    this.#course = course;
    this.#only = only;
    this.#runtime = runtime;
  }

  /** Those that have been graded. Each is the same object for as long as nothing in it changes. */
  async assignments(): Promise<ClassResults[]> {
    const snapshots = await Promise.all(this.#folders().map((kept) => kept.read()));
    return snapshots.flatMap((snapshot) => snapshot?.results ?? []);
  }

  async term(): Promise<Term | undefined> {
    return this.#only ? undefined : this.#course?.read();
  }

  /** Oldest first, with those that were withdrawn or undone. */
  async history(lesson: string, student: string): Promise<Decision[]> {
    const { history, results } = await read(await this.#folderOf(lesson));
    return historiesOf(history, results.rows).get(student) ?? [];
  }

  /** Gives the edit's id, once the edit is on the disk and in the gradebook. */
  async decide(lesson: string, edit: Edit): Promise<string> {
    const kept = await this.#folderOf(lesson);
    const added = decisionsFor(edit, await read(kept));
    await this.#change(kept, edit.students, (history) => [...history, ...added]);
    return added[0]?.edit ?? "";
  }

  /** Of an edit or of one decision. What it replaced stands again. */
  undo(lesson: string, id: string): Promise<void> {
    return this.#setUndone(lesson, id, new Date().toISOString());
  }

  redo(lesson: string, id: string): Promise<void> {
    return this.#setUndone(lesson, id, undefined);
  }

  async regrade(lesson: string, student: string): Promise<void> {
    await this.#change(await this.#folderOf(lesson), [student], (history) => history, true);
  }

  /** Writes what was left for later, also by a process that was killed. */
  flush(): Promise<void> {
    clearTimeout(this.#timer);
    return this.#inTurn(async () => {
      for (const kept of this.#folders().filter(({ path }) => existsSync(join(path, UNPUBLISHED)))) {
        await Folder.hold(kept.path, "write", async (folder) => {
          const snapshot = await kept.read();
          if (!snapshot) return;
          await publish(folder, snapshot);
          await this.#course?.publish();
          folder.remove(UNPUBLISHED);
        });
      }
    });
  }

  close(): Promise<void> {
    return this.flush();
  }

  async #setUndone(lesson: string, id: string, undone: string | undefined): Promise<void> {
    const kept = await this.#folderOf(lesson);
    const { history, results } = await read(kept);
    const isMeant = (decision: Decision): boolean => decision.id === id || decision.edit === id;
    const ids = new Set(results.rows.map((row) => row.id));
    const students = history.filter(isMeant).map(studentsIn(results.rows));
    if (students.length === 0) throw refusal(`id: there is no edit or decision "${id}".`);
    const present = students.filter((student) => ids.has(student));
    await this.#change(kept, present, (all) => all.map((each) => (isMeant(each) ? { ...each, undone } : each)));
  }

  async #change(kept: KeptResults, students: readonly string[], rewrite: Rewrite, again = false): Promise<void> {
    // Grading is slow, so it comes before the lock.
    const regraded = await regradesFor(kept.path, await read(kept), students, rewrite, again, this.#runtime);
    await this.#inTurn(async () => {
      await Folder.hold(kept.path, "write", (folder) => write(folder, kept, students, rewrite, regraded));
      await this.#course?.publish("grades");
    }).finally(() => {
      clearTimeout(this.#timer);
      // Should it fail, the mark stays, and closing tries again and says why.
      this.#timer = setTimeout(() => this.flush().catch(() => undefined), QUIET_MS).unref();
    });
  }

  #inTurn<T>(work: () => Promise<T>): Promise<T> {
    const result = this.#queue.then(work);
    this.#queue = result.catch(() => undefined);
    return result;
  }

  #folders(): KeptResults[] {
    const course = this.#course;
    return this.#only ? [this.#only] : (course?.record().assignments.map(({ id }) => course.assignment(id)) ?? []);
  }

  async #folderOf(lesson: string): Promise<KeptResults> {
    for (const kept of this.#folders()) if ((await kept.read())?.results.lesson === lesson) return kept;
    const known = (await this.assignments()).map((results) => results.lesson);
    throw refusal(`lesson: ${noSuch("assignment", lesson, known)}`);
  }
}

type Rewrite = (history: readonly Decision[]) => readonly Decision[];

/** By student. `key` is absent for the hand-in as it is. */
type Regrades = ReadonlyMap<string, Regraded & { readonly key?: string }>;

async function read(kept: KeptResults): Promise<Snapshot> {
  const snapshot = await kept.read();
  if (!snapshot) throw notFinished(kept.path);
  return snapshot;
}

async function regradesFor(
  out: string,
  snapshot: Snapshot,
  students: readonly string[],
  rewrite: Rewrite,
  again: boolean,
  runtime: Settings["runtime"],
): Promise<Regrades> {
  const { graded, history, results } = snapshot;
  const next = rewrite(history);
  const histories = historiesOf(next, results.rows);
  // A replacement that is given anew may hold other files than before.
  const isRenewed = next.slice(history.length).some(({ ruling }) => ruling.kind === "replacement");
  const regrades = new Map<string, Regraded & { key?: string }>();
  for (const seat of seatsOf(snapshot, students)) {
    const choice = choiceOf(standing(histories.get(seat.row.id) ?? []));
    const key = choice && choiceKey(choice);
    if (again || isRenewed || (key && !seat.chosen?.[key]))
      regrades.set(seat.row.id, { ...(await regrade(out, graded, seat, choice, runtime)), key });
  }
  return regrades;
}

async function write(
  folder: Folder,
  kept: KeptResults,
  students: readonly string[],
  rewrite: Rewrite,
  regrades: Regrades,
) {
  const { graded, history } = await read(kept);
  await folder.mark(UNPUBLISHED);
  if (regrades.size > 0) {
    for (const regraded of regrades.values()) await regraded.keep(folder);
    const seats = graded.seats.map((seat): Seat => {
      const { attempt, key } = regrades.get(seat.row.id) ?? {};
      if (!attempt) return seat;
      kept.reports.delete(attempt.key ?? "");
      return key ? { ...seat, chosen: { ...seat.chosen, [key]: attempt } } : { ...seat, own: attempt };
    });
    await saveGradedClass(folder, { ...graded, seats });
    kept.forget("class");
  }
  await LEDGER.save(folder, { decisions: rewrite(history) });
  kept.forget("decisions");
  const [snapshot, changed] = [await read(kept), new Set(students)];
  await publishPages(
    folder,
    snapshot,
    snapshot.results.rows.filter(({ id }) => changed.has(id)),
  );
  await publishGrades(folder, snapshot);
}
