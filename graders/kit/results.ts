// The shape that results have in every lesson with a dispatcher: an object whose `ok` says what happened.
import { isJsonObject, type Json, type JsonObject } from "../base/json.ts";
import { text } from "../base/text.ts";
import type { Answer } from "../runtime/program.ts";
import type { Finding } from "./check.ts";
import { isOpaque } from "./describe.ts";

/** The fields of the answer, where it is a result at all. */
export function resultOf({ outcome }: Answer): JsonObject | undefined {
  return outcome.kind === "returned" && isJsonObject(outcome.value) && !isOpaque(outcome.value)
    ? outcome.value
    : undefined;
}

const TIMED_OUT: Finding = {
  mistake: "hangs",
  problem: text(
    "The program timed out: it gave no answer within the time limit.",
    "程序超时了：在时限之内没有给出回应。",
    "程式逾時了：在時限之內沒有給出回應。",
  ),
  hint: text(
    "Follow this request through your code, and look for a loop or a wait that it never leaves.",
    "请顺着这条请求看你的代码，找找它卡在哪个循环或等待里。",
    "請順著這筆請求看你的程式，找找它卡在哪個迴圈或等待裡。",
  ),
};

const UNSETTLED: Finding = {
  mistake: "hangs",
  problem: text(
    "The program returned a promise that never settles.",
    "程序返回的 Promise 永远不会完成。",
    "程式傳回的 Promise 永遠不會完成。",
  ),
  hint: text(
    "Nothing is left running that could settle it. Which path calls neither resolve nor reject?",
    "已经没有任何还在运行的代码能让它完成。哪条分支既没有调用 resolve，也没有调用 reject？",
    "已經沒有任何還在執行的程式碼能讓它完成。哪個分支既沒有呼叫 resolve，也沒有呼叫 reject？",
  ),
};

const ENDED: Finding = {
  mistake: "exits",
  problem: text(
    "The program ended in the middle of a request.",
    "程序在处理请求的中途退出了。",
    "程式在處理請求的途中結束了。",
  ),
  hint: text(
    "One request must not stop the whole program: more are coming. Answer it, and leave exiting to the caller.",
    "一条请求不该让整个程序停下，后面还有别的请求。请给出回应，是否退出交给调用方决定。",
    "一筆請求不該讓整個程式停下，後面還有別的請求。請給出回應，是否結束交給呼叫端決定。",
  ),
};

const THREW: Finding = {
  mistake: "throws",
  problem: text("The program raised an exception.", "程序抛出了异常。", "程式拋出了例外。"),
  hint: text(
    "Go to the line shown, and ask what each value on it really is for this request.",
    "请看标出的那一行，想一想对这条请求来说，其中每个值实际上是什么。",
    "請看標出的那一行，想一想對這筆請求來說，其中每個值實際上是什麼。",
  ),
};

const NOT_LOADED: Finding = {
  mistake: "does-not-load-again",
  problem: text(
    "With this setup the program no longer loads.",
    "在这种设置下，程序无法加载。",
    "在這種設定下，程式無法載入。",
  ),
  hint: text(
    "Top-level code fails before your definitions are complete. Put demos and self-tests after them.",
    "顶层代码在定义完成之前就出错了。请把演示和自测放到所有定义之后。",
    "頂層程式碼在定義完成之前就出錯了。請把示範與自我測試放到所有定義之後。",
  ),
};

/** Why a call gave no value. Undefined where it returned one. */
export function whyNoValue({ outcome }: Answer): Finding | undefined {
  if (outcome.kind === "returned") return undefined;
  if (outcome.kind === "threw") return { ...THREW, mistake: `throws-${outcome.error.name}` };
  if (outcome.kind === "not-loaded") return NOT_LOADED;
  if (outcome.kind === "unsettled") return UNSETTLED;
  return outcome.kind === "exited" || outcome.kind === "crashed" ? ENDED : TIMED_OUT;
}

export const STRING_RESULT: Finding = {
  mistake: "returns-string",
  problem: text(
    "A string is not a result, even if it holds JSON.",
    "字符串不算结果，即使里面写的是 JSON。",
    "字串不算結果，即使裡面寫的是 JSON。",
  ),
  hint: text(
    "The caller reads fields such as ok from what you return. Return the dict or object itself, and turn it into text only to print it.",
    "调用方要从返回值里读取 ok 等字段。请直接返回字典或对象，只在打印时才转成文本。",
    "呼叫端要從傳回值裡讀取 ok 等欄位。請直接傳回字典或物件，只在印出時才轉成文字。",
  ),
};

const NO_RESULT: Finding = {
  mistake: "returns-no-result",
  problem: text(
    "What came back is not a result with fields.",
    "返回的不是带字段的结果。",
    "傳回的不是帶有欄位的結果。",
  ),
  hint: text(
    "Every path through the function must return a dict or an object. Printing a result is not returning it.",
    "函数的每条分支都要返回字典或对象。把结果打印出来不等于返回它。",
    "函式的每個分支都要傳回字典或物件。把結果印出來不等於傳回它。",
  ),
};

export const OK_NOT_BOOLEAN: Finding = {
  mistake: "ok-not-boolean",
  field: "ok",
  problem: text(
    "The result's ok is missing, or is not a real boolean.",
    "结果里没有 ok，或者它不是真正的布尔值。",
    "結果裡沒有 ok，或者它不是真正的布林值。",
  ),
  hint: text(
    'The caller decides by ok alone whether anything was done. A number or a text such as "false" can be misread.',
    '调用方只凭 ok 判断事情有没有办成。数字或 "false" 这样的文本都可能被误读。',
    '呼叫端只憑 ok 判斷事情有沒有辦成。數字或 "false" 這樣的文字都可能被誤讀。',
  ),
};

/** Why an answer is not a result with a boolean `ok`. Undefined where it is one. */
export function whyNoResult(answer: Answer): Finding | undefined {
  if (answer.outcome.kind !== "returned") return whyNoValue(answer);
  const result = resultOf(answer);
  if (!result) return typeof answer.outcome.value === "string" ? STRING_RESULT : NO_RESULT;
  return typeof result.ok === "boolean" ? undefined : OK_NOT_BOOLEAN;
}

/** Whether two JSON values are the same, whatever the order of their keys. */
export function isSameJson(a: Json | undefined, b: Json | undefined): boolean {
  if (typeof a !== "object" || typeof b !== "object" || a === null || b === null) return a === b;
  const [entries, others] = [Object.entries(a), new Map(Object.entries(b))];
  const isAlike = Array.isArray(a) === Array.isArray(b) && entries.length === others.size;
  return isAlike && entries.every(([key, each]) => others.has(key) && isSameJson(each, others.get(key)));
}

export const FAILURE_OUTLIVES_ITS_CALL: Finding = {
  mistake: "fails-after-a-failure",
  problem: text(
    "After the tool had failed once, another valid request failed too, though the tool did not fail for it.",
    "工具失败过一次之后，另一条合法的请求也失败了，可是工具这一次并没有失败。",
    "工具失敗過一次之後，另一筆合法的請求也失敗了，可是工具這一次並沒有失敗。",
  ),
  hint: text(
    "A failure belongs to its own request. What outlives it: a flag, a lock, or a queue that the next request waits in?",
    "一次失败只属于它自己那条请求。之后还留下了什么：一个标志、一把锁，还是下一条请求要排的队列？",
    "一次失敗只屬於它自己那筆請求。之後還留下了什麼：一個旗標、一把鎖，還是下一筆請求要排的佇列？",
  ),
};
