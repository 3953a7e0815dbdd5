// What a submission holds that could be graded, before any of it runs.
import { NeedsPerson } from "../base/errors.ts";
import { joinSentences, type Text, text } from "../base/text.ts";
import { type ChosenExternal, chooseExternal } from "../external/allowed.ts";
import { type Lesson, starterSources } from "../lesson/lesson.ts";
import { languageOf } from "../runtime/languages.ts";
import { isNotebookFile } from "../runtime/notebook/notebook.ts";
import { type EntrySearch, findEntries, isNamed, type Sought } from "../runtime/submission/entry.ts";
import { openSubmission, SUBMISSION_LIMITS, type Submission } from "../runtime/submission/submission.ts";
import type { ProgramKind } from "../schemas/config.generated.ts";
import type { Report } from "../schemas/report.generated.ts";
import { listed } from "./entry-problems.ts";

export interface Work extends EntrySearch {
  readonly submission: Submission;
  readonly sought: Sought;
  /** Where there is one, it is graded in place of the entries. */
  readonly external?: ChosenExternal;
}

export function findWork(path: string, lesson: Lesson, externals: readonly ProgramKind[] = []): Work {
  const { names, entry: stem } = lesson.manifest;
  const submission = openSubmission(path);
  const sought = { stem, defines: names[0].name, starters: starterSources(lesson) };
  const search = findEntries(submission, sought);
  return { ...search, submission, sought, external: chooseExternal(submission, externals, search.entries[0], sought) };
}

export function leftOutNotes({ submission: { pastLimits, unreadable }, damaged, entries }: Work): Text[] {
  const unread = [...unreadable, ...(entries.length > 0 ? damaged.map(({ file }) => file) : [])];
  return [...(pastLimits.length > 0 ? [tooLarge(pastLimits)] : []), ...(unread.length > 0 ? [notRead(unread)] : [])];
}

/** Where what was left out may be the work itself, the grade of the rest says nothing. */
export function refuseIfIncomplete({ submission, sought, damaged }: Work, { score, passed }: Report): void {
  const matters = (files: readonly string[]): boolean =>
    !passed && files.some((file) => score === 0 || (isSource(file) && isNamed(file, sought)));
  const unreadable = submission.unreadable.filter(isSource);
  const why = matters(submission.pastLimits)
    ? tooLarge(submission.pastLimits)
    : matters(unreadable)
      ? notRead(unreadable)
      : damaged.find(({ file, isPastLimit }) => isPastLimit && matters([file]))?.reason;
  if (why) throw new NeedsPerson(joinSentences(why, NO_SCORE));
}

const isSource = (file: string): boolean => isNotebookFile(file) || languageOf(file) !== undefined;

const NO_SCORE = text(
  "That may be the work itself, so there is no score.",
  "其中可能就有作业本身，所以没有给分。",
  "其中可能就有作業本身，所以沒有給分。",
);

function tooLarge(leftOut: readonly string[]): Text {
  const { files, megabytes, notebookMegabytes } = SUBMISSION_LIMITS;
  const names = listed(leftOut);
  return text(
    `Left out for the limits: ${names}. A submission may hold ${files} files and ${megabytes} MB, and a notebook ${notebookMegabytes} MB. Remove what the program doesn't need, and clear a notebook's outputs.`,
    `以下内容超出上限，没有计入：${names}。一份作业最多包含 ${files} 个文件、共 ${megabytes} MB，每个笔记本最大 ${notebookMegabytes} MB。请删掉程序用不到的文件，并清除笔记本的输出。`,
    `以下內容超過上限，沒有計入：${names}。一份作業最多包含 ${files} 個檔案、共 ${megabytes} MB，每個筆記本最大 ${notebookMegabytes} MB。請刪掉程式用不到的檔案，並清除筆記本的輸出。`,
  );
}

function notRead(files: readonly string[]): Text {
  const names = listed(files);
  return text(
    `Left out, as damaged or not readable: ${names}.`,
    `以下文件已损坏或无法读取，没有计入：${names}。`,
    `以下檔案已損毀或無法讀取，沒有計入：${names}。`,
  );
}
