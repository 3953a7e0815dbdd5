// A run's dealings with the decisions: it reads the overrides files before it grades, and notes the work afterwards.
import { existsSync } from "node:fs";
import { GraderError } from "../../base/errors.ts";
import { joinSentences, type Text, text } from "../../base/text.ts";
import { visible } from "../../base/visible.ts";
import { changesBetween } from "../decisions/changes.ts";
import type { Decision } from "../decisions/decision.ts";
import { withFiles } from "../decisions/from-files.ts";
import { LEDGER, studentsIn } from "../decisions/ledger.ts";
import { noSuchColumn, type Overrides, readOverrides, type Subject } from "../decisions/overrides.ts";
import type { Folder } from "../folder/folder.ts";
import { readGradedClass, type Seat } from "../folder/graded-class.ts";
import { isWorkByScore } from "../folder/released.ts";
import type { OverridesFile, RunRecord } from "../folder/run-record.ts";
import { sheetError } from "../gradebook/sheet-error.ts";
import type { Student } from "../types.ts";
import { NOTHING_HANDED_IN } from "./attempt.ts";

/** Each once, where it was last named. */
export function filesOf(...lists: readonly (readonly OverridesFile[] | undefined)[]): OverridesFile[] {
  const all = lists.flatMap((list) => list ?? []);
  const last = (path: string) => all.findLast((each) => each.path === path);
  const encodingOf = (path: string) => all.findLast((each) => each.path === path && each.encoding)?.encoding;
  return all.filter((file) => last(file.path) === file).map(({ path }) => ({ path, encoding: encodingOf(path) }));
}

/** The decisions of a file that has gone still count. `named` must be there. */
export function readFiles(
  files: readonly OverridesFile[],
  named: string | undefined,
  subject: Subject,
): Promise<Overrides[]> {
  return Promise.all(
    files.filter(({ path }) => path === named || existsSync(path)).map((file) => readOverrides(file, subject)),
  );
}

export interface Intake {
  readonly history: readonly Decision[];
  readonly notices: readonly Text[];
}

/** What the history is once the files are taken in. It writes nothing, and throws for a line that is wrong. */
export function takeIn(
  out: string,
  earlier: RunRecord | undefined,
  files: readonly Overrides[],
  subject: Subject,
  students: readonly Student[],
): Intake {
  const before = LEDGER.read(out)?.decisions ?? [];
  let kept = before;
  if (earlier && earlier.lesson !== subject.lesson && before.some(({ withdrawn, undone }) => !withdrawn && !undone)) {
    if (files.length === 0) throw forAnotherLesson(earlier.lesson);
    kept = before.map((decision) => ({ withdrawn: files[0]?.at, ...decision }));
  }
  // Whoever wrote a line had seen the last run's work, and not what has been handed in since.
  const seen = new Map(readGradedClass(out)?.seats.map(({ row, own }) => [row.id, own.work]));
  const workOf = (id: string): string | undefined => {
    const work = earlier?.lesson === subject.lesson ? seen.get(id) : undefined;
    return work === undefined || work === NOTHING_HANDED_IN.work || isWorkByScore(work) ? undefined : work;
  };
  const history = withFiles(kept, files, { ...subject, students, workOf });
  const items = subject.manual?.map(({ id }) => id);
  const unread = files.flatMap(({ path, unread }) => unread.map((heading) => notRead(path, heading, items)));
  return { history, notices: [...changesBetween(before, history, students), ...unread] };
}

/** Gives each decision that does not know its work yet the work of this run. */
export async function noteWork(folder: Folder, seats: readonly Seat[]): Promise<void> {
  const history = LEDGER.read(folder.path)?.decisions ?? [];
  if (history.every(({ work }) => work !== undefined)) return;
  const [works, studentOf] = [
    new Map(seats.map(({ row, own }) => [row.id, own.work])),
    studentsIn(seats.map(({ row }) => row)),
  ];
  await LEDGER.save(folder, {
    decisions: history.map((each) => ({ ...each, work: each.work ?? works.get(studentOf(each)) })),
  });
}

function notRead(path: string, heading: string, items?: readonly string[]): Text {
  const name = visible(heading);
  const what = text(`the column "${name}" was not read:`, `没有读取“${name}”列：`, `沒有讀取「${name}」欄：`);
  return sheetError(path, joinSentences(what, noSuchColumn(heading, items))).text;
}

function forAnotherLesson(lesson: string): GraderError {
  return new GraderError(
    text(
      `The output folder keeps overrides for the lesson ${lesson}. Give another --out, or --overrides again.`,
      `输出文件夹中保留着针对课程 ${lesson} 的裁定。请用 --out 指定别的文件夹，或重新指定 --overrides。`,
      `輸出資料夾中保留著針對課程 ${lesson} 的裁定。請用 --out 指定其他資料夾，或重新指定 --overrides。`,
    ),
  );
}
