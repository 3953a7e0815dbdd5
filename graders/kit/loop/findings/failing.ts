// What can go wrong with a call that can't succeed.
import { joinSentences, type Text, text } from "../../../base/text.ts";
import type { Finding } from "../../check.ts";
import type { Failure } from "../failure-text.ts";
import type { Served } from "../ledger.ts";

const TROUBLES = {
  "unknown-tool": {
    what: text(
      "The model called a tool that does not exist.",
      "模型调用了一个不存在的工具。",
      "模型呼叫了一個不存在的工具。",
    ),
    hint: text(
      "What does your program do with a call whose name it doesn't know? That call needs a result too.",
      "遇到不认识的工具名，你的程序会怎么做？这个调用同样需要一个结果。",
      "遇到不認識的工具名稱，你的程式會怎麼做？這個呼叫同樣需要一個結果。",
    ),
  },
  "bad-arguments": {
    what: text(
      "The model's arguments are not a JSON object with each required argument, of its type.",
      "模型给出的参数，不是一个必填项齐全、类型正确的 JSON 对象。",
      "模型給出的參數，不是一個必填項齊全、型別正確的 JSON 物件。",
    ),
    hint: text(
      "A model writes its arguments as it writes any text, so they can be broken. Check them, and neither repair nor guess.",
      "参数也是模型逐字写出来的，所以可能写坏。请先检查，不要修补，也不要猜。",
      "參數也是模型逐字寫出來的，所以可能寫壞。請先檢查，不要修補，也不要猜。",
    ),
  },
  "tool-failure": {
    what: text("The tool raised an exception.", "工具抛出了异常。", "工具拋出了例外。"),
    hint: text(
      "Any tool can fail. Catch that where you call it, for each call by itself, and use no fallback value.",
      "任何工具都可能失败。请在调用它的地方逐个捕获异常，也不要用兜底的值顶替。",
      "任何工具都可能失敗。請在呼叫它的地方逐一捕捉例外，也不要用備用的值頂替。",
    ),
  },
};

const TELL_THE_MODEL = text(
  "A model that is told in words what went wrong can try again, or tell the user.",
  "用文字把出错的原因告诉模型，它才能重试，或向用户说明。",
  "用文字把出錯的原因告訴模型，它才能重試，或向使用者說明。",
);

const FAILURES: Record<Exclude<Failure, "in-words">, { what: Text; hint?: Text }> = {
  "not-an-error": {
    what: text(
      "The result that went back does not say so.",
      "发回去的结果却没有说明这一点。",
      "送回去的結果卻沒有說明這一點。",
    ),
  },
  "error-without-words": {
    what: text(
      "The error that went back has no words about what went wrong.",
      "发回去的错误里，没有任何说明原因的文字。",
      "送回去的錯誤裡，沒有任何說明原因的文字。",
    ),
    hint: TELL_THE_MODEL,
  },
  "error-with-output": {
    what: text(
      "The error that went back also holds a value that the tool never gave.",
      "发回去的错误里，还带着一个并非工具给出的值。",
      "送回去的錯誤裡，還帶著一個並非工具給出的值。",
    ),
    hint: text(
      "The model will pass it on as a fact. Say only what went wrong.",
      "模型会把它当成事实转告用户。请只说明出了什么错。",
      "模型會把它當成事實轉告使用者。請只說明出了什麼錯。",
    ),
  },
};

function inTrouble({ trouble = "tool-failure" }: Served, ending: string, what: Text, hint?: Text): Finding {
  return {
    mistake: `${trouble}-${ending}`,
    problem: joinSentences(TROUBLES[trouble].what, what),
    hint: hint ?? joinSentences(TROUBLES[trouble].hint, TELL_THE_MODEL),
  };
}

export const notReported = (served: Served): Finding =>
  inTrouble(
    served,
    "not-reported",
    text("The model was never told.", "模型没有收到任何说明。", "模型沒有收到任何說明。"),
  );

export const badError = (served: Served, failure: keyof typeof FAILURES): Finding =>
  inTrouble(served, failure, FAILURES[failure].what, FAILURES[failure].hint);

export const runsAnyName = (ran: string): Finding => ({
  mistake: "name-unchecked",
  problem: text(
    `The model called a tool that does not exist, and ${ran} ran.`,
    `模型调用了一个不存在的工具，运行的却是 ${ran}。`,
    `模型呼叫了一個不存在的工具，執行的卻是 ${ran}。`,
  ),
  hint: text(
    "Models invent names. Compare the whole name before you run anything, and tell the model when there is no such tool.",
    "模型会编造工具名。运行之前先比对完整的名称；没有这个工具，就如实告诉模型。",
    "模型會編造工具名稱。執行之前先比對完整的名稱；沒有這個工具，就如實告訴模型。",
  ),
});

export const RUNS_ANY_FUNCTION: Finding = {
  mistake: "runs-any-function",
  problem: text(
    "The model named a function that is not a tool, which the grader had put into your program, and it ran.",
    "模型点名了一个不是工具的函数（评分器事先放进了你的程序），而它真的运行了。",
    "模型點名了一個不是工具的函式（評分器事先放進了你的程式），而它真的執行了。",
  ),
  hint: text(
    "Whoever talks to the model can choose that name. Look it up in a table that holds only your tools.",
    "能和模型对话的人，就能左右这个名字。请只在一张仅含工具的表里查找它。",
    "能和模型對話的人，就能左右這個名字。請只在一張僅含工具的表裡尋找它。",
  ),
};

export const runsUnchecked = (name: string): Finding => ({
  mistake: "arguments-unchecked",
  problem: joinSentences(
    TROUBLES["bad-arguments"].what,
    text(`${name} ran all the same.`, `${name} 却照样运行了。`, `${name} 卻照樣執行了。`),
  ),
  hint: text(
    "A tool may book or buy something. Check the arguments before you call it, and neither repair nor guess.",
    "工具可能会预订或付款。请在调用它之前检查参数，不要修补，也不要猜。",
    "工具可能會預訂或付款。請在呼叫它之前檢查參數，不要修補，也不要猜。",
  ),
});
