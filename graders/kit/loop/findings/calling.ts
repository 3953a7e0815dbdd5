// What can go wrong between the model's call and its result.
import { type Text, text } from "../../../base/text.ts";
import { shorten } from "../../../base/visible.ts";
import type { ToolCall } from "../../../runtime/observations.ts";
import type { Finding } from "../../check.ts";
import { showToolCall } from "../../describe.ts";
import type { Call } from "../../model/protocol.ts";
import { ROUNDS_DUE } from "../conversations.ts";

const LONGEST_QUOTE = 200;

const didNotRun = (name: string): Text =>
  text(
    `The model asked for ${name}, and it did not run.`,
    `模型请求调用 ${name}，但它没有运行。`,
    `模型請求呼叫 ${name}，但它沒有執行。`,
  );

export const notRun = (name: string, hasWordsBeside: boolean): Finding => ({
  mistake: "tool-not-run",
  problem: didNotRun(name),
  hint: hasWordsBeside
    ? text(
        "This reply has both text and a call. Text alone doesn't mean that the model has finished.",
        "这条回复既有文字，也有调用。有文字并不表示模型已经说完了。",
        "這則回覆既有文字，也有呼叫。有文字並不表示模型已經說完了。",
      )
    : text(
        "A tool call is only a request: nothing runs until your program gets as far as calling the function.",
        "工具调用只是一个请求：你的程序没有走到调用函数那一步，就什么也不会发生。",
        "工具呼叫只是一個請求：你的程式沒有走到呼叫函式那一步，就什麼也不會發生。",
      ),
});

export function answeredUnrun(name: string, result: string): Finding {
  const quote = shorten(result, LONGEST_QUOTE);
  return {
    mistake: "tool-not-run",
    problem: didNotRun(name),
    hint: text(
      `The call was valid. Your program answered it without the tool, with this result: ${quote}`,
      `这个调用是合法的，你的程序却没有经过工具，直接给出了这个结果：${quote}`,
      `這個呼叫是合法的，你的程式卻沒有經過工具，直接給出了這個結果：${quote}`,
    ),
  };
}

export const SKIPS_PARALLEL_CALL: Finding = {
  mistake: "skips-parallel-call",
  problem: text(
    "The model made several calls in one message, and not all of them ran.",
    "模型在一条消息里发出了多个调用，但没有全部运行。",
    "模型在一則訊息裡發出了多個呼叫，但沒有全部執行。",
  ),
  hint: text(
    "The calls are a list. Run and answer every one before you ask the model again.",
    "调用是一个列表。每一个都运行并回复之后，才能再次请求模型。",
    "呼叫是一個清單。每一個都執行並回覆之後，才能再次請求模型。",
  ),
};

export const stopsTooSoon = (requests: number): Finding => ({
  mistake: "stops-too-soon",
  problem: text(
    `The program stopped after ${requests} requests, while the model was still calling tools.`,
    `程序在 ${requests} 次请求之后就停下了，而模型还在调用工具。`,
    `程式在 ${requests} 次請求之後就停下了，而模型還在呼叫工具。`,
  ),
  hint: text(
    `Only a reply without a call says that the model has finished. Go on until then, with a limit of at least ${ROUNDS_DUE + 1} requests.`,
    `只有不带调用的回复，才表示模型已经完成。在那之前要继续循环，上限至少是 ${ROUNDS_DUE + 1} 次请求。`,
    `只有不帶呼叫的回覆，才表示模型已經完成。在那之前要繼續迴圈，上限至少是 ${ROUNDS_DUE + 1} 次請求。`,
  ),
});

function ranInstead(entry: ToolCall, call: Call): Text {
  const [asked, ran] = [
    shorten(`${call.name}(${call.arguments.replace(/\n\s*/g, " ")})`, LONGEST_QUOTE),
    showToolCall(entry),
  ];
  return text(
    `The model asked for ${asked}, but what ran was ${ran}.`,
    `模型请求的是 ${asked}，实际运行的却是 ${ran}。`,
    `模型請求的是 ${asked}，實際執行的卻是 ${ran}。`,
  );
}

const STILL_TEXT = text(
  "The call's arguments are JSON text. Parse it, and pass the values in it.",
  "调用的 arguments 是一段 JSON 文本。要先解析，再传入其中的值。",
  "呼叫的 arguments 是一段 JSON 文字。要先剖析，再傳入其中的值。",
);
const AS_THEY_CAME = text(
  "The values come from the call's arguments, and go to the tool as they are.",
  "参数值来自调用的 arguments，要原样交给工具。",
  "參數值來自呼叫的 arguments，要原樣交給工具。",
);

export const wrongArgument = (entry: ToolCall, call: Call): Finding => ({
  mistake: "wrong-argument",
  problem: ranInstead(entry, call),
  hint: Object.values(entry.arguments ?? {}).includes(call.arguments) ? STILL_TEXT : AS_THEY_CAME,
  location: entry.from,
});

export const wrongTool = (entry: ToolCall, call: Call): Finding => ({
  mistake: "wrong-tool",
  problem: ranInstead(entry, call),
  hint: text(
    "The call's name says which tool is meant.",
    "该运行哪个工具，由调用里的 name 决定。",
    "該執行哪個工具，由呼叫裡的 name 決定。",
  ),
  location: entry.from,
});

const NOT_AWAITED = text(
  "The tool is async, and its result was sent before it had finished. Use await.",
  "工具是 async 的，还没等它完成就发送了结果。请使用 await。",
  "工具是 async 的，還沒等它完成就送出了結果。請使用 await。",
);
const ALL_OF_IT = text(
  "The model believes whatever the result says, so it must be what the tool returned, as text.",
  "结果里写什么，模型就信什么，所以它必须是工具的返回值（转成文本）。",
  "結果裡寫什麼，模型就信什麼，所以它必須是工具的傳回值（轉成文字）。",
);

export function notTheOutput(name: string, mark: string, result: string): Finding {
  const quote = shorten(mark, LONGEST_QUOTE);
  return {
    mistake: "result-not-tool-output",
    problem: text(
      `The result that went back does not hold what ${name} gave: ${quote}`,
      `发回去的结果里，没有 ${name} 给出的内容：${quote}`,
      `送回去的結果裡，沒有 ${name} 給出的內容：${quote}`,
    ),
    hint: /\[object Promise\]|<coroutine /.test(result) ? NOT_AWAITED : ALL_OF_IT,
  };
}

export const TOOLS_WITHDRAWN: Finding = {
  mistake: "tools-withdrawn",
  problem: text(
    "The model needed the tool once more, but the next request no longer offered it.",
    "模型还需要再用一次工具，但后面的请求不再提供工具了。",
    "模型還需要再用一次工具，但後面的請求不再提供工具了。",
  ),
  hint: text(
    "One round is not always enough. Make the requests a loop that offers the tools each time, until a reply has no call.",
    "一轮不一定够。请把请求写成循环，每次都提供工具，直到回复里不再有调用。",
    "一輪不一定夠。請把請求寫成迴圈，每次都提供工具，直到回覆裡不再有呼叫。",
  ),
};

export const REUSES_RESULT: Finding = {
  mistake: "reuses-result",
  problem: text(
    "The model made the same call again, and got the old result.",
    "模型再次发出同样的调用，得到的却是旧结果。",
    "模型再次發出同樣的呼叫，得到的卻是舊結果。",
  ),
  hint: text(
    "What a tool finds can change. Run the tool for every call.",
    "工具查到的内容会变。每次调用都要重新运行工具。",
    "工具查到的內容會變。每次呼叫都要重新執行工具。",
  ),
};

export const RESULT_NOT_SENT: Finding = {
  mistake: "result-not-sent",
  problem: text(
    "The tool's output never went back to the model as the result of its call.",
    "工具的输出没有作为调用结果发回给模型。",
    "工具的輸出沒有當作呼叫結果送回給模型。",
  ),
  hint: text(
    "The model doesn't see your program run. Send another request with the history so far: the question, the model's message, and a result under the call's id.",
    "模型看不到你的程序运行。请再发一次请求，带上到目前为止的历史：问题、模型的消息，以及标有调用 id 的结果。",
    "模型看不到你的程式執行。請再送一次請求，帶上到目前為止的歷史：問題、模型的訊息，以及標有呼叫 id 的結果。",
  ),
};

export const RESULTS_MIXED_UP: Finding = {
  mistake: "results-mixed-up",
  problem: text(
    "A call's result holds the output of another call.",
    "某个调用的结果里，是另一个调用的输出。",
    "某個呼叫的結果裡，是另一個呼叫的輸出。",
  ),
  hint: text(
    "The id is all that ties a result to its call. Keep each output with the call that it came from.",
    "结果和调用之间，全靠 id 对应。每份输出都要跟着产生它的那个调用。",
    "結果和呼叫之間，全靠 id 對應。每份輸出都要跟著產生它的那個呼叫。",
  ),
};

export const SUCCESS_AS_ERROR: Finding = {
  mistake: "success-marked-as-error",
  problem: text(
    "The tool worked, but its result is marked as an error.",
    "工具运行成功，结果却被标成了错误。",
    "工具執行成功，結果卻被標成了錯誤。",
  ),
  hint: text(
    "A model doesn't trust a result with that mark. Set it only when the call failed.",
    "带这个标记的结果，模型不会采信。只有调用失败时才设置它。",
    "帶這個標記的結果，模型不會採信。只有呼叫失敗時才設定它。",
  ),
};

export const HISTORY_LOST: Finding = {
  mistake: "history-lost",
  problem: text(
    "The last request lacks the question or an earlier result.",
    "最后一次请求里，缺了问题或之前的某个结果。",
    "最後一次請求裡，少了問題或先前的某個結果。",
  ),
  hint: text(
    "The model knows only what this request holds. Add to one list of messages, and send all of it each time.",
    "模型只知道本次请求里的内容。请往同一个消息列表里追加，每次都完整地发送。",
    "模型只知道這次請求裡的內容。請往同一個訊息清單裡追加，每次都完整地送出。",
  ),
};
