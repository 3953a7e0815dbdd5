// Whether a result tells the model that its call failed, and why. Programs and frameworks word that as they like.
import { parseJson } from "../../base/json.ts";
import type { Result } from "../model/protocol.ts";
import { givesAReason } from "../reasons.ts";
import type { LoopLesson } from "./lesson.ts";

/** Slips in an error that is known for one. One line often words every error, so each is charged once. */
export const WORDINGS = ["error-without-words", "error-with-output"] as const;
export type Wording = (typeof WORDINGS)[number];

export type Failure = "in-words" | "not-an-error" | Wording;

const NO_ERROR_FIELD = /["']\w*error["']\s*:\s*(null|none|false|""|'')/gi;
const SUCCESS_FIELD = /["'](ok|success)["']\s*:\s*true/i;
const FAILURE_WORD =
  /error|fail|false|invalid|unknown|unable|unavailable|unsupported|exception|missing|malformed|[错錯]|失[败敗]|[无無][效法]|未知|不支|不存在/i;
const SUCCESS_WORD = /\b(success(ful(ly)?)?|ok|done)\b|成功|\[object /i;
const A_PHRASE = /\p{L}+\s+\S*\p{L}|\p{Script=Han}{2}/u;

/** Any phrase will do, unless it claims success. A bare value, such as `null` or an echo, won't. */
export function howItFails({ text, flagged }: Result, { inventsOutput }: Pick<LoopLesson, "inventsOutput">): Failure {
  const parsed = parseJson(text);
  const whole = (parsed === undefined ? text : JSON.stringify(parsed)).replace(NO_ERROR_FIELD, "");
  const isInvented = inventsOutput?.(text) ?? false;
  const isPhrase = A_PHRASE.test(whole) && !isInvented && !SUCCESS_WORD.test(whole);
  if (!flagged && (SUCCESS_FIELD.test(whole) || !(FAILURE_WORD.test(whole) || isPhrase))) return "not-an-error";
  if (isInvented) return "error-with-output";
  return givesAReason(text) ? "in-words" : "error-without-words";
}
