// Why the service turns a request away. The program gets the English, and the report the student's own language.
import type { Json, JsonObject } from "../../base/json.ts";
import { type Text, text } from "../../base/text.ts";

export interface Refusal {
  readonly status: number;
  readonly reason:
    | "unanswered-call"
    | "stray-result"
    | "result-not-text"
    | "tool-definition"
    | "tool-schema"
    | "old-functions"
    | "not-played"
    | "key"
    | "request"
    | "outage";
  readonly message: Text;
  readonly param?: string;
}

type Reason = Refusal["reason"];

export const invalid = (reason: Reason, param: string, message: Text): Refusal => ({
  status: 400,
  reason,
  param,
  message,
});

export const missing = (param: string, reason: Reason = "request"): Refusal =>
  invalid(
    reason,
    param,
    text(`Missing required parameter: '${param}'.`, `缺少必需的参数 '${param}'。`, `缺少必要的參數 '${param}'。`),
  );

/** `expected` lists the choices in JSON's own terms, so it needs no translation. */
export const wrongType = (param: string, expected: string, reason: Reason = "request"): Refusal =>
  invalid(
    reason,
    param,
    text(
      `Invalid value for '${param}'. Expected: ${expected}`,
      `'${param}' 的值不合法，应为：${expected}`,
      `'${param}' 的值不合法，應為：${expected}`,
    ),
  );

export const notTogether = (one: string, other: string): Refusal =>
  invalid(
    "request",
    one,
    text(
      `'${one}' and '${other}' cannot be sent together.`,
      `'${one}' 和 '${other}' 不能同时发送。`,
      `'${one}' 與 '${other}' 不能同時送出。`,
    ),
  );

export const notStored = (param: string, id: Json | undefined, status: number): Refusal => ({
  ...invalid(
    "request",
    param,
    text(
      `'${param}' names ${JSON.stringify(id)}, and nothing is stored under that id.`,
      `'${param}' 指向 ${JSON.stringify(id)}，但服务没有保存这个 id 的内容。`,
      `'${param}' 指向 ${JSON.stringify(id)}，但服務沒有儲存這個 id 的內容。`,
    ),
  ),
  status,
});

/** `result` is what the protocol calls one. */
export const unansweredCall = (param: string, result: string, ids: readonly string[]): Refusal =>
  invalid(
    "unanswered-call",
    param,
    text(
      `Each tool call needs a result (${result}) straight after it. None has the id ${ids.join(", ")}.`,
      `每个工具调用之后都必须紧跟一个结果（${result}），但 ${ids.join("、")} 没有结果。`,
      `每個工具呼叫之後都必須緊接一個結果（${result}），但 ${ids.join("、")} 沒有結果。`,
    ),
  );

export const strayResult = (param: string, result: string, id: string): Refusal =>
  invalid(
    "stray-result",
    param,
    text(
      `A result (${result}) must answer an open tool call before it. No such call has the id ${id}.`,
      `结果（${result}）必须对应它前面一个尚未回复的工具调用，但没有 id 为 ${id} 的这种调用。`,
      `結果（${result}）必須對應它前面一個尚未回覆的工具呼叫，但沒有 id 為 ${id} 的這種呼叫。`,
    ),
  );

export const whyNoList = (body: JsonObject, key: string): Refusal | undefined =>
  body[key] == null || Array.isArray(body[key]) ? undefined : wrongType(key, "[…]", "tool-definition");

export function firstOf<Each>(
  list: readonly Each[],
  whyRefused: (each: Each, index: number) => Refusal | undefined,
): Refusal | undefined {
  return list.map(whyRefused).find((each) => each !== undefined);
}
