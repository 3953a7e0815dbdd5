import { posix } from "node:path";
import { joinSentences, type Text, text } from "../base/text.ts";
import type { Finding } from "../kit/check.ts";
import { LANGUAGES } from "../runtime/languages.ts";
import { type EntrySearch, isNamed, type Sought } from "../runtime/submission/entry.ts";
import type { Submission } from "../runtime/submission/submission.ts";

const FILES_SHOWN = 8;

/** Why there is nothing to run. */
export function entryProblem(
  { damaged }: EntrySearch,
  submission: Submission,
  sought: Sought,
  externals: readonly { readonly file: string }[],
): Finding {
  const meant = damaged.find(({ file }) => isNamed(file, sought)) ?? damaged[0];
  if (meant) return { mistake: "unreadable-entry", problem: meant.reason, location: { file: meant.file, line: 1 } };
  return notFound(submission, sought, externals.map(({ file }) => file).join(", "));
}

export function listed(files: readonly string[]): string {
  return files.slice(0, FILES_SHOWN).join(", ") + (files.length > FILES_SHOWN ? ", …" : "");
}

function notFound(submission: Submission, { stem, defines }: Sought, others: string): Finding {
  const endings = LANGUAGES.flatMap((language) => language.endings);
  const files = submission.named ? [submission.named] : [...new Set([...submission.files, ...submission.sources])];
  const nearMiss = files.find(
    (file) =>
      endings.some((ending) => posix.basename(file).toLowerCase().startsWith(`${stem}${ending}.`)) ||
      posix.basename(file) === `${stem}.txt`,
  );
  const there = listed(nearMiss ? [nearMiss, ...files.filter((file) => file !== nearMiss)] : files);
  const all = endings.join(" ");
  const problem = joinSentences(
    text(
      `Your program was not found. Looked for ${stem} with one of the endings ${all}, then for a source file that defines ${defines}.`,
      `没有找到你的程序。先找了名为 ${stem}、后缀为 ${all} 之一的文件，又找了定义 ${defines} 的源文件。`,
      `沒有找到你的程式。先找了名為 ${stem}、副檔名為 ${all} 之一的檔案，又找了定義 ${defines} 的原始檔。`,
    ),
    others === ""
      ? undefined
      : text(`This course also takes: ${others}.`, `本课程也接受：${others}。`, `本課程也接受：${others}。`),
    files.length === 0
      ? text("The folder is empty.", "文件夹是空的。", "資料夾是空的。")
      : text(`What is there: ${there}.`, `现有的文件：${there}。`, `現有的檔案：${there}。`),
  );
  const hint = nearMiss
    ? hiddenEnding(nearMiss)
    : text(
        "Check that you are in the right folder, and the file's name and ending.",
        "请检查当前目录是否正确，以及文件名和后缀。",
        "請檢查目前的資料夾是否正確，以及檔名與副檔名。",
      );
  return { mistake: nearMiss ? "hidden-ending" : "no-entry", problem, hint };
}

function hiddenEnding(file: string): Text {
  const extra = posix.extname(file);
  return text(
    `${file} really ends in ${extra}, which Windows may hide. In File Explorer turn on View > File name extensions, then rename it.`,
    `${file} 真正的后缀是 ${extra}，Windows 可能把它隐藏了。请在文件资源管理器里勾选“查看 > 文件扩展名”，再重命名。`,
    `${file} 真正的副檔名是 ${extra}，Windows 可能把它隱藏了。請在檔案總管裡勾選「檢視 > 副檔名」，再重新命名。`,
  );
}
