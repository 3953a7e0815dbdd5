import { type Text, text } from "../base/text.ts";
import { describeEnding, showError } from "../kit/describe.ts";
import type { Loaded } from "../runtime/program.ts";
import { SUBMISSION_LIMITS } from "../runtime/submission/submission.ts";

export function starterNote(file: string): Text {
  return text(
    `${file} is still the untouched starter. Open it and begin with its first TODO.`,
    `${file} 还是未改动的起始代码。请打开它，从第一个 TODO 开始。`,
    `${file} 還是未修改的起始程式碼。請開啟它，從第一個 TODO 開始。`,
  );
}

const { files, megabytes } = SUBMISSION_LIMITS;
export const TRUNCATED_NOTE = text(
  `Some files were left out: a submission may hold ${files} readable files and ${megabytes} MB, source files first.`,
  `部分文件没有计入：一份作业最多包含 ${files} 个可读文件、共 ${megabytes} MB，源文件优先。`,
  `部分檔案沒有計入：一份作業最多包含 ${files} 個可讀檔案、共 ${megabytes} MB，原始檔優先。`,
);

/** What the top level did that a student may want to know of. Exiting and reading input are no news. */
export function loadNotes({ ending, assertion }: Loaded): Text[] {
  const notes: Text[] = [];
  if (assertion) {
    const error = showError(assertion.error);
    notes.push(
      text(
        `One of your own assertions failed while the program loaded, which costs nothing: ${error}`,
        `加载时，你自己写的一条断言没有通过（不扣分）：${error}`,
        `載入時，你自己寫的一個斷言沒有通過（不扣分）：${error}`,
      ),
    );
  }
  const isQuiet =
    ending.kind === "threw" ? ending.error.kind === "input" : ["finished", "exited"].includes(ending.kind);
  if (!isQuiet) {
    const why = describeEnding(ending);
    notes.push(
      text(
        `The top-level code did not finish, which by itself costs nothing: ${why.en}`,
        `顶层代码没有运行完（这本身不扣分）：${why["zh-CN"]}`,
        `頂層程式碼沒有執行完（這本身不扣分）：${why["zh-TW"]}`,
      ),
    );
  }
  return notes;
}
