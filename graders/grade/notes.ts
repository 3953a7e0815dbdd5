import { keysIn } from "../base/keys.ts";
import { type Text, text } from "../base/text.ts";
import { shorten } from "../base/visible.ts";
import { describeEnding, showError } from "../kit/describe.ts";
import type { Lesson } from "../lesson/lesson.ts";
import type { PassedOver } from "../runtime/observations.ts";
import type { Loaded } from "../runtime/program.ts";
import { type Entry, isNamed, spellingsDefined } from "../runtime/submission/entry.ts";

export function starterNote(file: string): Text {
  return text(
    `${file} is still the untouched starter. Open it and begin with its first TODO.`,
    `${file} 还是未改动的起始代码。请打开它，从第一个 TODO 开始。`,
    `${file} 還是未修改的起始程式碼。請開啟它，從第一個 TODO 開始。`,
  );
}

export function unverifiedNote(tools: readonly string[]): Text[] {
  if (tools.length === 0) return [];
  const names = shorten(tools.join(", "), 400);
  return [
    text(
      `Nothing shows that the answers of these tools are right, since no example states their result: ${names}.`,
      `没有任何示例写明这些工具应有的结果，因此无法确认它们的回答是否正确：${names}。`,
      `沒有任何範例寫明這些工具應有的結果，因此無法確認它們的回答是否正確：${names}。`,
    ),
  ];
}

export function keysOf(entry: Entry | undefined): string[] {
  return entry?.parts.flatMap(({ code }) => keysIn(code)) ?? [];
}

/** Work that lacks the lesson's file name and some of its top-level names may be for another lesson. */
export function lackedNamesNote(entry: Entry | undefined, loaded: Loaded | undefined, { manifest }: Lesson): Text[] {
  if (!entry || isNamed(entry.file, { stem: manifest.entry })) return [];
  const isLacked = (name: string): boolean =>
    loaded?.names[name]?.state !== "found" && !entry.parts.some((part) => spellingsDefined(part, name).length > 0);
  const lacked = manifest.names
    .map(({ name }) => name)
    .filter(isLacked)
    .join(", ");
  if (lacked === "") return [];
  return [
    text(
      `${entry.file} lacks top-level names that ${manifest.id} needs: ${lacked}. Is it the work for another lesson?`,
      `${entry.file} 缺少 ${manifest.id} 需要的顶层名称：${lacked}。它是不是另一课的作业？`,
      `${entry.file} 缺少 ${manifest.id} 需要的頂層名稱：${lacked}。它是不是另一課的作業？`,
    ),
  ];
}

const MOST_PASSED_OVER = 8;

function passedOverNotes(passedOver: readonly PassedOver[]): Text[] {
  const notes = passedOver.slice(0, MOST_PASSED_OVER).map(({ what, error }) => {
    const why = showError({ ...error, message: shorten(error.message, 100) });
    return what === "cell"
      ? text(
          `Passed over a cell that is not code: ${why}`,
          `跳过了一个不是有效代码的单元格：${why}`,
          `略過了一個不是有效程式碼的儲存格：${why}`,
        )
      : text(`Passed over a statement: ${why}`, `跳过了一条语句：${why}`, `略過了一個敘述：${why}`);
  });
  const more = passedOver.length - notes.length;
  return more > 0
    ? [...notes, text(`Passed over ${more} more.`, `另外还跳过了 ${more} 处。`, `另外還略過了 ${more} 處。`)]
    : notes;
}

/** What the top level did that a student may want to know of. Exiting and reading input are no news. */
export function loadNotes({ ok, ending, assertion, passedOver = [] }: Loaded): Text[] {
  const notes = passedOverNotes(passedOver);
  if (!ok) return notes;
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
