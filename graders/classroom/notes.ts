import { joinSentences, type Lang, type Text, verbatim } from "../base/text.ts";
import type { Row } from "./types.ts";

/** The row with one more sentence for the instructor. */
export function withNote(row: Row, remark: Text | undefined, lang: Lang): Row {
  return { ...row, note: joinSentences(row.note ? verbatim(row.note) : undefined, remark)[lang] };
}

/** The row listed for a person, where there is a reason. Its score stands. */
export function forALook(row: Row, reason: Text | false | undefined, lang: Lang): Row {
  return reason ? { ...withNote(row, reason, lang), needsLook: true } : row;
}
