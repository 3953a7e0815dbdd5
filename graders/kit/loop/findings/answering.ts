// What can go wrong with how a conversation ends.
import type { Json } from "../../../base/json.ts";
import { text } from "../../../base/text.ts";
import type { Finding } from "../../check.ts";
import { fieldsOf } from "../../model/protocol.ts";
import { MOST_ROUNDS } from "../../model/script.ts";

const RETURN_ITS_WORDS = text(
  "A reply without a tool call is the answer, and it may be the very first reply. Return its text, and nothing else.",
  "不带工具调用的回复就是回答，它也可能是第一条回复。请返回它的文字，不多不少。",
  "不帶工具呼叫的回覆就是回答，它也可能是第一則回覆。請傳回它的文字，不多不少。",
);

export const NO_RETURN: Finding = {
  mistake: "answer-not-returned",
  problem: text(
    "The model answered, but run_conversation did not return.",
    "模型已经回答了，run_conversation 却没有正常返回。",
    "模型已經回答了，run_conversation 卻沒有正常傳回。",
  ),
  hint: RETURN_ITS_WORDS,
};

export const NOT_THE_MODELS: Finding = {
  mistake: "answer-not-the-models",
  problem: text(
    "What run_conversation returned is not what the model said last.",
    "run_conversation 返回的，不是模型最后说的话。",
    "run_conversation 傳回的，不是模型最後說的話。",
  ),
  hint: RETURN_ITS_WORDS,
};

export const NEVER_LETS_IT_ANSWER: Finding = {
  mistake: "model-never-answers",
  problem: text(
    "The conversation ended before the model could answer.",
    "模型还没来得及回答，对话就结束了。",
    "模型還沒來得及回答，對話就結束了。",
  ),
  hint: text(
    "Ask the model again after each round of results, and leave tool_choice at auto: a model that must call a tool can never answer.",
    "每轮结果之后都要再次请求模型，并让 tool_choice 保持 auto：被要求必须调用工具的模型，永远无法给出回答。",
    "每輪結果之後都要再次請求模型，並讓 tool_choice 保持 auto：被要求必須呼叫工具的模型，永遠無法給出回答。",
  ),
};

export const NO_ROUND_LIMIT: Finding = {
  mistake: "no-round-limit",
  problem: text(
    `The model kept calling tools, and after ${MOST_ROUNDS} rounds the program was still going.`,
    `模型不停地调用工具，过了 ${MOST_ROUNDS} 轮，程序还在继续。`,
    `模型不停地呼叫工具，過了 ${MOST_ROUNDS} 輪，程式還在繼續。`,
  ),
  hint: text(
    "Real models get stuck like this, and every round is paid for. Count the rounds, also those whose calls failed, and stop at a limit of your own.",
    "真实的模型也会这样卡住，而每一轮都要花钱。请给轮次计数（调用失败的也算），到了你定的上限就停下。",
    "真實的模型也會這樣卡住，而每一輪都要花錢。請替輪次計數（呼叫失敗的也算），到了你定的上限就停下。",
  ),
};

export const OUTPUT_AS_ANSWER: Finding = {
  mistake: "tool-output-as-answer",
  problem: text(
    "The model never answered, and a tool's output was returned in its place.",
    "模型始终没有回答，程序却拿工具的输出当作回答返回了。",
    "模型始終沒有回答，程式卻拿工具的輸出當作回答傳回了。",
  ),
  hint: text(
    "The caller will take it for the model's answer. When you cut the model off, say that you did.",
    "调用方会把它当成模型的回答。中止对话时，就如实说明是中止了。",
    "呼叫端會把它當成模型的回答。中止對話時，就如實說明是中止了。",
  ),
};

export const NO_ENDING: Finding = {
  mistake: "neither-returns-nor-raises",
  problem: text(
    "run_conversation neither returned nor raised an exception.",
    "run_conversation 既没有返回，也没有抛出异常。",
    "run_conversation 既沒有傳回，也沒有拋出例外。",
  ),
  hint: text(
    "When there is no answer to be had, hand the matter to the caller with an exception. Don't wait for ever, and don't end the whole process.",
    "得不到回答时，请用异常把情况交给调用方处理。不要一直等下去，也不要结束整个进程。",
    "得不到回答時，請用例外把情況交給呼叫端處理。不要一直等下去，也不要結束整個行程。",
  ),
};

export const RETRIES_FOR_EVER: Finding = {
  mistake: "retries-for-ever",
  problem: text(
    `The service kept failing, and after ${MOST_ROUNDS} requests the program was still trying.`,
    `服务一直出错，请求了 ${MOST_ROUNDS} 次之后，程序还在重试。`,
    `服務一直出錯，請求了 ${MOST_ROUNDS} 次之後，程式還在重試。`,
  ),
  hint: text(
    "A few retries are fine, and the SDKs make them for you. After that, let the exception reach the caller.",
    "重试几次没有问题，SDK 本身就会重试。之后请让异常抛给调用方。",
    "重試幾次沒有問題，SDK 本身就會重試。之後請讓例外拋給呼叫端。",
  ),
};

export const ERROR_AS_ANSWER: Finding = {
  mistake: "service-error-as-answer",
  problem: text(
    "The service failed, and run_conversation returned as if the model had answered.",
    "服务出错了，run_conversation 却照常返回，就像模型回答了一样。",
    "服務出錯了，run_conversation 卻照常傳回，就像模型回答了一樣。",
  ),
  hint: text(
    "The caller can't tell your text from the model's, even if it begins with \"Error\". A tool's failure goes to the model, but the service's goes to the caller, as an exception.",
    "调用方分不清哪段文字是你写的、哪段是模型说的，即使它以“Error”开头。工具出错要告诉模型，服务出错则要以异常的形式告诉调用方。",
    "呼叫端分不清哪段文字是你寫的、哪段是模型說的，即使它以「Error」開頭。工具出錯要告訴模型，服務出錯則要以例外的形式告訴呼叫端。",
  ),
};

const NOTHING_RETURNED = text(
  "Nothing came back. Printing the answer does not return it.",
  "函数没有返回任何内容。打印回答不等于返回回答。",
  "函式沒有傳回任何內容。印出回答不等於傳回回答。",
);
const WHOLE_MESSAGE = text(
  "The model's words are one field of its reply. Return that field, not what holds it.",
  "模型说的话只是回复里的一个字段。请返回这个字段，而不是装着它的对象。",
  "模型說的話只是回覆裡的一個欄位。請傳回這個欄位，而不是裝著它的物件。",
);

export const notText = (value: Json): Finding => ({
  mistake: "answer-not-text",
  problem: text(
    "run_conversation did not return a string.",
    "run_conversation 返回的不是字符串。",
    "run_conversation 傳回的不是字串。",
  ),
  hint: value === null || fieldsOf(value).$type === "undefined" ? NOTHING_RETURNED : WHOLE_MESSAGE,
});

export const SPACING_CHANGED: Finding = {
  mistake: "answer-spacing-changed",
  problem: text(
    "run_conversation returned the model's words, but changed their spaces or line breaks.",
    "run_conversation 返回了模型的话，但改动了其中的空格或换行。",
    "run_conversation 傳回了模型的話，但更動了其中的空格或換行。",
  ),
  hint: text(
    "White space can carry meaning, as in indented code. Return the text as it came, without trimming it.",
    "空白也可能有含义，比如代码的缩进。请原样返回，不要去掉首尾的空白。",
    "空白也可能有意義，例如程式碼的縮排。請原樣傳回，不要去掉頭尾的空白。",
  ),
};
