import { type Text, text } from "../../base/text.ts";
import type { Finding } from "../check.ts";

export const REFUSED: Finding = {
  mistake: "rejects-valid-request",
  problem: text("A valid request was rejected.", "合法的请求被拒绝了。", "合法的請求被拒絕了。"),
  hint: text(
    "Which of your checks is stricter than the tool's schema? An optional argument may be missing, a limit may itself be allowed, and a zero, an empty list or an empty text is a value too.",
    "哪一项检查比工具的 schema 更严？可选参数可以不给，边界值本身可能是允许的，0、空列表和空字符串也都是值。",
    "哪一項檢查比工具的 schema 更嚴？選用參數可以不給，邊界值本身可能是允許的，0、空串列與空字串也都是值。",
  ),
};

export const notRun = (tool: string): Finding => ({
  mistake: "success-without-tool",
  problem: text(
    `A success was reported, but ${tool} did not run.`,
    `报告了成功，但 ${tool} 并没有执行。`,
    `回報了成功，但 ${tool} 並沒有執行。`,
  ),
  hint: text(
    "A request is not a result. Let the name in the request pick the function, and call it for every request, also for one that you have seen before.",
    "请求不等于结果。请根据请求里的名称选出函数，并且每条请求都真正调用它，见过的请求也不例外。",
    "請求不等於結果。請依請求裡的名稱選出函式，而且每筆請求都真的呼叫它，見過的請求也不例外。",
  ),
});

export const RAN_MORE: Finding = {
  mistake: "runs-more-than-asked",
  problem: text(
    "One request ran more than one tool call.",
    "一条请求引起了不止一次工具调用。",
    "一筆請求引起了不只一次工具呼叫。",
  ),
  hint: text(
    "A tool may send a message or place an order, so each extra call does harm. Call the one that was asked for, once, and keep what it returns.",
    "工具可能会发消息、下订单，多调用一次就多一次后果。只调用请求的那个工具，只调用一次，并保存它的返回值。",
    "工具可能會傳訊息、下訂單，多呼叫一次就多一次後果。只呼叫請求的那個工具，只呼叫一次，並保存它的傳回值。",
  ),
};

export const CHANGED_ARGUMENTS: Finding = {
  mistake: "changes-arguments",
  problem: text(
    "The tool did not get the arguments that the request gave.",
    "工具收到的参数与请求给出的不一致。",
    "工具收到的參數與請求給出的不一致。",
  ),
  hint: text(
    "Pass each value on as it came, to the parameter of its name. A request may list its arguments in any order, and nothing may be trimmed, converted or dropped for looking empty.",
    "每个值都要原样交给同名的参数。请求里参数的顺序是任意的；不要去掉空白、转换类型，也不要因为值看起来是空的就丢掉它。",
    "每個值都要原樣交給同名的參數。請求裡參數的順序是任意的；不要去掉空白、轉換型別，也不要因為值看起來是空的就丟掉它。",
  ),
};

export const LEAKED_ARGUMENT: Finding = {
  mistake: "keeps-earlier-argument",
  problem: text(
    "The tool got an argument from an earlier request.",
    "工具收到了之前某条请求的参数。",
    "工具收到了先前某筆請求的參數。",
  ),
  hint: text(
    "Each request stands alone. Is an object of defaults shared between requests, and changed by them?",
    "每条请求都是独立的。存放默认值的对象是不是被多条请求共用，又被它们改动了？",
    "每筆請求都是獨立的。存放預設值的物件是不是被多筆請求共用，又被它們改動了？",
  ),
};

export const NOT_THE_TOOLS: Finding = {
  mistake: "result-not-from-tool",
  field: "result",
  problem: text(
    "result is not what the tool returned.",
    "result 不是工具实际返回的值。",
    "result 不是工具實際傳回的值。",
  ),
  hint: text(
    "Only the tool knows the answer. Put its return value under result unchanged, whatever its type, also when it is 0 or empty. If the tool is async, wait for it.",
    "只有工具知道答案。请把它的返回值原样放进 result，不论是什么类型，即使是 0 或空值。如果工具是异步的，要等它完成。",
    "只有工具知道答案。請把它的傳回值原樣放進 result，不論是什麼型別，即使是 0 或空值。如果工具是非同步的，要等它完成。",
  ),
};

export const HIDDEN_FAILURE: Finding = {
  mistake: "hides-tool-failure",
  problem: text(
    "The tool failed, and a success was reported.",
    "工具执行失败，却报告了成功。",
    "工具執行失敗，卻回報了成功。",
  ),
  hint: text(
    "The model will tell its user that the job is done. Where you catch the exception, say that it failed; a fallback value is a made-up result.",
    "模型会据此告诉用户事情已经办好。捕获异常之后要如实报告失败；用一个备用值顶替，就是在编造结果。",
    "模型會據此告訴使用者事情已經辦好。捕捉例外之後要如實回報失敗；用一個備用值頂替，就是在編造結果。",
  ),
};

export const NOTHING_WORKS: Finding = {
  mistake: "nothing-succeeds",
  problem: text(
    "No valid request reaches its tool and succeeds yet, so this would prove nothing. Mend example-requests first.",
    "目前还没有任何合法请求能执行工具并成功，这一项说明不了问题。请先通过 example-requests。",
    "目前還沒有任何合法請求能執行工具並成功，這一項說明不了問題。請先通過 example-requests。",
  ),
};

export const NOTHING_REFUSED: Finding = {
  mistake: "nothing-refused",
  problem: text(
    "No invalid request is rejected yet, so a success would prove nothing. Mend example-requests first.",
    "目前还没有任何不合法的请求被拒绝，此时的“成功”说明不了问题。请先通过 example-requests。",
    "目前還沒有任何不合法的請求被拒絕，此時的「成功」說明不了問題。請先通過 example-requests。",
  ),
};

export const FIRST_STEP = text(
  "Start with one success: make dispatch parse the request, call the tool that it names, and return what the tool gives under result.",
  "先从一条成功结果做起：让 dispatch 解析请求，调用其中指名的工具，再把工具的返回值放在 result 里返回。",
  "先從一筆成功結果做起：讓 dispatch 剖析請求，呼叫其中指名的工具，再把工具的傳回值放在 result 裡傳回。",
);

export const aSuccess = (tool: string): Text =>
  text(
    `one call of ${tool} with these arguments, then {"ok": true, "result": <what it returned>}`,
    `用这些参数调用一次 ${tool}，然后返回 {"ok": true, "result": <它的返回值>}`,
    `用這些參數呼叫一次 ${tool}，然後傳回 {"ok": true, "result": <它的傳回值>}`,
  );

export const ANY_SUCCESS = text(
  'a success: {"ok": true, "result": <what the tool returned>}',
  '成功：{"ok": true, "result": <工具的返回值>}',
  '成功：{"ok": true, "result": <工具的傳回值>}',
);

export const NO_SUCCESS = text(
  "a rejection, or the tool's exception",
  "拒绝，或者工具抛出的异常",
  "拒絕，或是工具拋出的例外",
);
export const TOOLS_THROW = text("the tool was made to throw", "已让工具抛出异常", "已讓工具拋出例外");
export const SOMETHING_ELSE = text("another value", "别的值", "別的值");
export const A_RANDOM_VALUE = text("a random value", "一个随机值", "一個隨機值");

export const toolReturns = (value: Text): Text =>
  text(`the tool was made to return ${value.en}`, `已让工具返回 ${value["zh-CN"]}`, `已讓工具傳回 ${value["zh-TW"]}`);
