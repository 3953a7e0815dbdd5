import { type Text, text } from "../base/text.ts";
import type { Answer } from "../runtime/program.ts";
import type { Finding } from "./check.ts";
import { resultOf, whyNoResult } from "./results.ts";
import { asText, type Message } from "./words.ts";

/** A reason to reject a request. */
interface WrittenKind {
  readonly id: string;
  readonly title: Message;
  readonly hint?: Message;
}

export const A_REJECTION: Text = text(
  'a rejection: {"ok": false, "error": "<the reason>"}',
  '拒绝：{"ok": false, "error": "<原因>"}',
  '拒絕：{"ok": false, "error": "<原因>"}',
);

export const NO_REASON: Finding = {
  mistake: "rejection-without-error",
  field: "error",
  problem: text(
    "The rejection gives no reason in error.",
    "拒绝结果的 error 里没有写明原因。",
    "拒絕結果的 error 裡沒有寫明原因。",
  ),
  hint: text(
    "A model can only correct a request if it is told what was wrong. error must be text, and not empty.",
    "模型只有知道错在哪里，才能改正请求。error 必须是非空的文本。",
    "模型只有知道錯在哪裡，才能修正請求。error 必須是非空的文字。",
  ),
};

/** `payload` is the field in which a success holds the tool's answer. */
export function rejectionWithPayload(payload: string): Finding {
  return {
    mistake: "rejection-with-answer",
    field: payload,
    problem: text(`A rejection carries a ${payload}.`, `拒绝结果里带着 ${payload}。`, `拒絕結果裡帶著 ${payload}。`),
    hint: text(
      "Nothing was obtained for this request, so there is nothing to pass on. Is a value left over from an earlier request, or copied from this one?",
      "这条请求什么也没有取得，也就没有东西可以转交。这个值是上一条请求留下的，还是从请求里抄来的？",
      "這筆請求什麼也沒有取得，也就沒有東西可以轉交。這個值是上一筆請求留下的，還是從請求裡抄來的？",
    ),
  };
}

/** Why the answer to an invalid request of some kind is not a rejection. Undefined where it is one. */
export function whyNotRejected(answer: Answer, kind: WrittenKind, payload: string): Finding | undefined {
  if (answer.outcome.kind === "threw") {
    const title = asText(kind.title);
    const problem = text(
      `An exception is not a rejection. Why this request should be rejected: ${title.en}.`,
      `抛出异常不等于拒绝。这条请求应当被拒绝，原因是：${title["zh-CN"]}。`,
      `拋出例外不等於拒絕。這筆請求應該被拒絕，原因是：${title["zh-TW"]}。`,
    );
    return { mistake: `throws-on-${kind.id}`, problem, hint: asText(kind.hint) };
  }
  const result = resultOf(answer);
  if (!result || typeof result.ok !== "boolean") return whyNoResult(answer);
  if (result.ok) {
    const title = asText(kind.title);
    const problem = text(
      `An invalid request was reported as a success: ${title.en}.`,
      `不合法的请求被报告为成功：${title["zh-CN"]}。`,
      `不合法的請求被回報為成功：${title["zh-TW"]}。`,
    );
    return { mistake: `accepts-${kind.id}`, problem, hint: asText(kind.hint) };
  }
  if (typeof result.error !== "string" || result.error === "") return NO_REASON;
  return result[payload] == null ? undefined : rejectionWithPayload(payload);
}
