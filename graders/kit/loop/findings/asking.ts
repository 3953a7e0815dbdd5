// What can go wrong with a request to the model.
import { type Text, text } from "../../../base/text.ts";
import type { Finding } from "../../check.ts";
import type { Refusal } from "../../model/refusal.ts";

const WHAT_IS_PLAYED = text(
  "The grader plays only /chat/completions, /responses and /v1/messages. An agent that lives in the cloud (Foundry Agent Service, Assistants) and DashScope's own API can't work offline. Use the openai package, or Agent Framework's FoundryChatClient(…).as_agent(…), which runs the loop in your program.",
  "评分器只扮演 /chat/completions、/responses 和 /v1/messages 三个接口。托管在云端的智能体（Foundry Agent Service、Assistants）和 DashScope 的原生接口无法离线使用。请改用 openai 包，或 Agent Framework 的 FoundryChatClient(…).as_agent(…)，它的循环在你的程序里运行。",
  "評分器只扮演 /chat/completions、/responses 與 /v1/messages 三個端點。託管在雲端的代理（Foundry Agent Service、Assistants）與 DashScope 的原生 API 無法離線使用。請改用 openai 套件，或 Agent Framework 的 FoundryChatClient(…).as_agent(…)，它的迴圈在你的程式裡執行。",
);

/** The report shows how the call ended, which says more than a guess would. */
export const NEVER_ASKS: Finding = {
  mistake: "never-asks-model",
  problem: text("No request reached the model.", "模型没有收到任何请求。", "模型沒有收到任何請求。"),
};

export const RETURNS_UNASKED: Finding = {
  ...NEVER_ASKS,
  hint: text(
    "run_conversation returned before it had sent one. The answer has to come from the model, at the address in the assignment's environment variables.",
    "run_conversation 还没发出请求就返回了。回答必须来自模型，它的地址在作业所列的环境变量里。",
    "run_conversation 還沒送出請求就傳回了。回答必須來自模型，它的位址在作業所列的環境變數裡。",
  ),
};

export const NEEDS_THE_CLOUD: Finding = { ...NEVER_ASKS, mistake: "needs-the-cloud", hint: WHAT_IS_PLAYED };

export const toolNotOffered = (name: string): Finding => ({
  mistake: "tool-not-offered",
  problem: text(
    `The request does not offer the model a tool named ${name}.`,
    `请求里没有向模型提供名为 ${name} 的工具。`,
    `請求裡沒有向模型提供名為 ${name} 的工具。`,
  ),
  hint: text(
    "The model can't see your code. It can only call what the request's tools describe, under that very name, and only if tool_choice lets it.",
    "模型看不到你的代码。它只能调用请求的 tools 里描述过的工具，名称要完全一致，而且 tool_choice 必须允许调用。",
    "模型看不到你的程式碼。它只能呼叫請求的 tools 裡描述過的工具，名稱要完全一致，而且 tool_choice 必須允許呼叫。",
  ),
});

const FROM_THE_SCHEMA_ALONE = text(
  "The model writes its arguments from the schema alone. Each parameter stands under properties, with its type.",
  "模型只凭 schema 来写参数。每个参数都要列在 properties 下并注明 type。",
  "模型只憑 schema 來寫參數。每個參數都要列在 properties 下並註明 type。",
);

export const parameterAbsent = (name: string, key: string): Finding => ({
  mistake: "schema-without-parameter",
  problem: text(
    `The schema of ${name} has no parameter ${key}.`,
    `${name} 的 schema 里没有参数 ${key}。`,
    `${name} 的 schema 裡沒有參數 ${key}。`,
  ),
  hint: FROM_THE_SCHEMA_ALONE,
});

export const parameterMistyped = (name: string, key: string, type: string): Finding => ({
  mistake: "schema-with-wrong-type",
  problem: text(
    `The schema of ${name} does not give ${key} the type "${type}".`,
    `${name} 的 schema 没有把 ${key} 的类型写成 "${type}"。`,
    `${name} 的 schema 沒有把 ${key} 的型別寫成 "${type}"。`,
  ),
  hint: FROM_THE_SCHEMA_ALONE,
});

export const parameterNarrowed = (name: string, key: string): Finding => ({
  mistake: "schema-with-enum",
  problem: text(
    `The schema of ${name} limits ${key} to an enum.`,
    `${name} 的 schema 用 enum 限定了 ${key}。`,
    `${name} 的 schema 用 enum 限定了 ${key}。`,
  ),
  hint: text(
    "The model could then never ask about any other value.",
    "这样模型就没法查询列表之外的值了。",
    "這樣模型就無法查詢清單之外的值了。",
  ),
});

export const parameterOptional = (name: string, key: string): Finding => ({
  mistake: "parameter-optional",
  problem: text(
    `The schema of ${name} lets the model leave ${key} out.`,
    `按照 ${name} 的 schema，模型可以不传 ${key}。`,
    `依照 ${name} 的 schema，模型可以不傳 ${key}。`,
  ),
  hint: text(
    "In JSON Schema a property is optional unless the list required names it. A framework leaves out a parameter that has a default.",
    "在 JSON Schema 里，没有列入 required 的属性都是可选的。框架不会把带默认值的参数列进去。",
    "在 JSON Schema 裡，沒有列入 required 的屬性都是選填的。框架不會把帶預設值的參數列進去。",
  ),
});

export const notDescribed = (name: string): Finding => ({
  mistake: "tool-not-described",
  problem: text(
    `The tool ${name} has no description.`,
    `工具 ${name} 没有 description。`,
    `工具 ${name} 沒有 description。`,
  ),
  hint: text(
    "A model chooses a tool by reading what it is for. Tell it in a sentence.",
    "模型是读了用途说明才选择工具的。请用一句话告诉它。",
    "模型是讀了用途說明才選擇工具的。請用一句話告訴它。",
  ),
});

export const QUESTION_NOT_SENT: Finding = {
  mistake: "question-not-sent",
  problem: text("The question never reached the model.", "问题没有发给模型。", "問題沒有送給模型。"),
  hint: text(
    "run_conversation takes the question as its argument. That text, whole and unchanged, is the user's message.",
    "run_conversation 以问题为参数。这段文字要完整、原样地作为用户消息发出。",
    "run_conversation 以問題為參數。這段文字要完整、原樣地當作使用者訊息送出。",
  ),
};

const READ_THE_REFUSAL = text(
  "A real service refuses this too. Its message names the part of the request to look at.",
  "真实的服务同样会拒绝这个请求。它的报错指出了该检查请求的哪一部分。",
  "真實的服務同樣會拒絕這個請求。它的錯誤訊息指出了該檢查請求的哪一部分。",
);

const HINTS: Partial<Record<Refusal["reason"], Text>> = {
  "not-played": WHAT_IS_PLAYED,
  "old-functions": text(
    "With tools, each call has an id, and one reply can hold several. The assignment shows that form.",
    "改用 tools 之后，每个调用都有 id，一条回复也可以带多个调用。写法见作业说明。",
    "改用 tools 之後，每個呼叫都有 id，一則回覆也可以帶多個呼叫。寫法見作業說明。",
  ),
  key: text(
    "Send the key that one of the assignment's environment variables holds, such as OPENAI_API_KEY.",
    "请发送作业所列环境变量（例如 OPENAI_API_KEY）里的密钥。",
    "請送出作業所列環境變數（例如 OPENAI_API_KEY）裡的金鑰。",
  ),
  "unanswered-call": text(
    "Before the model is asked again, each of its calls needs a result of its own, under that call's id.",
    "再次请求模型之前，它的每个调用都要有各自的结果，并带上该调用的 id。",
    "再次請求模型之前，它的每個呼叫都要有各自的結果，並帶上該呼叫的 id。",
  ),
  "stray-result": text(
    "The service remembers nothing. Is the model's own message in the history, once, before the results? And does each result carry the id of its call?",
    "服务不会记住之前的对话。模型自己的那条消息，是否在结果之前放进了历史，且只放了一次？每个结果是否带着对应调用的 id？",
    "服務不會記住先前的對話。模型自己的那則訊息，是否在結果之前放進了歷史，且只放了一次？每個結果是否帶著對應呼叫的 id？",
  ),
  "result-not-text": text(
    "A model reads text. A dict or an object has to become JSON text before it goes into a result.",
    "模型读的是文本。字典或对象要先转成 JSON 文本，才能放进结果里。",
    "模型讀的是文字。字典或物件要先轉成 JSON 文字，才能放進結果裡。",
  ),
  "tool-definition": text(
    "Each API wraps a tool's name, description and schema in its own way. Compare yours with the example in the assignment.",
    "工具的名称、说明和 schema，每种 API 的包装方式都不同。请对照作业里的示例。",
    "工具的名稱、說明與 schema，每種 API 的包裝方式都不同。請對照作業裡的範例。",
  ),
};

export function refused({ reason, status, message }: Refusal): Finding {
  return {
    mistake: `refused-${reason}`,
    problem: text(
      `The service refused a request with HTTP ${status}: ${message.en}`,
      `服务以 HTTP ${status} 拒绝了请求：${message["zh-CN"]}`,
      `服務以 HTTP ${status} 拒絕了請求：${message["zh-TW"]}`,
    ),
    hint: HINTS[reason] ?? READ_THE_REFUSAL,
  };
}
