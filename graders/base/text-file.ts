import { readFileSync } from "node:fs";
import { GraderError, messageOf } from "./errors.ts";
import { text } from "./text.ts";

/** Reads text that a person may have edited, the same whichever line ends it was saved with. */
export function readTextFile(path: string): string {
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(readFileSync(path)).replaceAll("\r\n", "\n");
  } catch (cause) {
    const reason = messageOf(cause);
    throw new GraderError(
      text(
        `${path} can't be read as text saved in UTF-8: ${reason}`,
        `无法把 ${path} 作为 UTF-8 编码的文本读取：${reason}`,
        `無法將 ${path} 當作 UTF-8 編碼的文字讀取：${reason}`,
      ),
      { cause },
    );
  }
}
