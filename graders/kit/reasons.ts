import { parseJson } from "../base/json.ts";
import { leavesOf } from "../runtime/nearest.ts";

/** What says that there was an error, and nothing about it. */
const MERE_FLAG = /\[object \w+\]|\b(error|true|false|none|null|undefined)\b|错误|錯誤/gi;

/** Whether an error's text, plain or JSON, has any word of explanation. */
export function givesAReason(text: string): boolean {
  const parsed = parseJson(text);
  const values = parsed === undefined ? [text] : leavesOf(parsed).map(([, value]) => value);
  return /\p{L}/u.test(values.join(" ").replace(MERE_FLAG, ""));
}
