import { GraderError } from "../../base/errors.ts";
import { joinSentences, type Text, text } from "../../base/text.ts";

export function sheetError(path: string, reason: Text, line?: number): GraderError {
  const place =
    line === undefined
      ? text(`${path}:`, `${path}：`, `${path}：`)
      : text(`${path}, line ${line}:`, `${path} 第 ${line} 行：`, `${path} 第 ${line} 行：`);
  return new GraderError(joinSentences(place, reason));
}
