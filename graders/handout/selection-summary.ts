import { type Text, text } from "../base/text.ts";
import type { Selection } from "./selection.ts";

const UNLISTED = text(
  'Warning: lesson.json has no "handOut" list, so every file goes out but solutions/, faults/ and notes on mutants. If one above gives answers away, list under "handOut" the files and folders that students may have, and run this again.',
  '警告：lesson.json 里没有 "handOut" 列表，因此除了 solutions/、faults/ 和变异体笔记，所有文件都会发给学生。如果上面有文件会泄露答案，请在 "handOut" 里列出可以给学生的文件和文件夹，然后重新运行。',
  '警告：lesson.json 裡沒有 "handOut" 清單，因此除了 solutions/、faults/ 與變異體筆記，所有檔案都會發給學生。如果上面有檔案會洩漏答案，請在 "handOut" 裡列出可以給學生的檔案與資料夾，然後重新執行。',
);

/** Names every file, since a stray one in a listed folder goes out too. */
export function describeSelection({ files, keptBack, isListed }: Selection): Text[] {
  const [out, back] = [files.join(", "), keptBack.join(", ")];
  return [
    text(`Handed out from the lesson: ${out}`, `课程中发给学生的文件：${out}`, `課程中發給學生的檔案：${out}`),
    ...(keptBack.length > 0 ? [text(`Kept back: ${back}`, `不发给学生：${back}`, `不發給學生：${back}`)] : []),
    ...(isListed ? [] : [UNLISTED]),
  ];
}
