import { joinSentences, type Text, text } from "../../base/text.ts";
import { shorten } from "../../base/visible.ts";
import type { Kind } from "../../inputs/types.ts";
import type { Outcome } from "../../runtime/program.ts";
import type { Flaw } from "../engine/exercise.ts";
import { FAILURE_OUTLIVES_ITS_CALL } from "../results.ts";
import type { Reply } from "./reply.ts";

export const FIRST_STEP = text(
  "Start with one call that works: give the server its tool, as the first TODO says, and grade again.",
  "先让一次调用成功：按第一个 TODO 的说明把工具交给服务器，再评一次分。",
  "先讓一次呼叫成功：依第一個 TODO 的說明把工具交給伺服器，再評一次分。",
);

export const EXPECTED = {
  greeting: text("an answer to initialize", "对 initialize 的回应", "對 initialize 的回應"),
  list: text(
    "the assignment's tools, each with a description and its schema",
    "作业里的各个工具，带有描述和 schema",
    "作業裡的各個工具，帶有描述與 schema",
  ),
  error: text("an error that says why", "一条写明原因的错误", "一則寫明原因的錯誤"),
  toolError: text(
    '"isError": true, with a text that says why',
    '"isError": true，并用文字写明原因',
    '"isError": true，並用文字寫明原因',
  ),
  taken: text("a success, or the tool's own error", "成功，或工具自己的错误", "成功，或工具自己的錯誤"),
  ownResult: text(
    "the tool runs once with these arguments, and what it returns comes back",
    "工具用这些参数执行一次，并送回它的返回值",
    "工具用這些參數執行一次，並送回它的傳回值",
  ),
  together: text(
    "each call is answered as it is on its own",
    "每次调用得到的回应都与单独发送时相同",
    "每次呼叫得到的回應都與單獨送出時相同",
  ),
  onlyProtocol: text(
    "only JSON-RPC messages, one a line",
    "只有 JSON-RPC 消息，每行一条",
    "只有 JSON-RPC 訊息，每行一則",
  ),
  anything: text(
    "anything: the lesson leaves this call open",
    "不作要求：本课没有规定这种调用",
    "不作要求：本課沒有規定這種呼叫",
  ),
};

export const STAYS_BROKEN: Flaw = { ...FAILURE_OUTLIVES_ITS_CALL, expected: EXPECTED.ownResult };

export const TOOLS_THROW = text("the tool was made to raise an exception", "让工具抛出异常", "讓工具拋出例外");
export const TOOLS_THROW_LATER = text(
  "the tool works once for a call, and then raises an exception",
  "工具对同样的调用只正常执行一次，之后就抛出异常",
  "工具對同樣的呼叫只正常執行一次，之後就拋出例外",
);
export const STAND_INS = text(
  "a stand-in runs in place of the tool's body",
  "工具的函数体被换成了替身",
  "工具的函式本體被換成了替身",
);

export const NOT_SERVING: Flaw = {
  mistake: "not-serving",
  problem: text(
    "The program did not answer as an MCP server.",
    "程序没有作为 MCP 服务器作出回应。",
    "程式沒有以 MCP 伺服器的身分回應。",
  ),
  hint: {
    python: text(
      "The grader runs your file and writes to its standard input. The file must reach the line that starts the server on stdio, as the starter's last line does.",
      "评分器会运行你的文件，并向它的标准输入写入消息。文件必须执行到在 stdio 上启动服务器的那一行，就像起始代码的最后一行那样。",
      "評分器會執行你的檔案，並向它的標準輸入寫入訊息。檔案必須執行到在 stdio 上啟動伺服器的那一行，就像起始程式碼的最後一行那樣。",
    ),
    other: text(
      "The grader runs your file and writes to its standard input. The file must connect the server to stdio, as the starter's last line does.",
      "评分器会运行你的文件，并向它的标准输入写入消息。文件必须把服务器连接到 stdio，就像起始代码的最后一行那样。",
      "評分器會執行你的檔案，並向它的標準輸入寫入訊息。檔案必須把伺服器連接到 stdio，就像起始程式碼的最後一行那樣。",
    ),
  },
};

export function unanswered({ kind }: Outcome): Flaw {
  if (kind === "timed-out") {
    return {
      mistake: "timed-out",
      problem: text(
        "The call got no answer within its time limit.",
        "这次调用在时限内没有得到回应。",
        "這次呼叫在時限內沒有得到回應。",
      ),
      hint: text(
        "The tool is too slow, or something waits or loops for ever. The assignment states the limit.",
        "可能是工具太慢，也可能是某处一直在等待或循环。时限写在作业说明里。",
        "可能是工具太慢，也可能是某處一直在等待或重複執行。時限寫在作業說明裡。",
      ),
    };
  }
  return {
    mistake: "no-answer",
    problem: text(
      "The server stopped without answering the call.",
      "服务器没有回应这次调用就停下了。",
      "伺服器沒有回應這次呼叫就停下了。",
    ),
    hint: text(
      "Every call needs an answer under its own id, also one that goes wrong, and the server must then go on.",
      "每次调用都要得到带有自己 id 的回应，出错的调用也不例外；之后服务器还要继续工作。",
      "每次呼叫都要得到帶有自己 id 的回應，出錯的呼叫也不例外；之後伺服器還要繼續運作。",
    ),
  };
}

const CONTENT = text(
  'A tool\'s result holds a list under "content", with blocks such as {"type": "text", "text": "…"}. The text is a string, so write an object as JSON first.',
  '工具的结果在 "content" 里放一个列表，其中每一项形如 {"type": "text", "text": "…"}。text 必须是字符串，所以对象要先写成 JSON。',
  '工具的結果在 "content" 裡放一個串列，其中每一項形如 {"type": "text", "text": "…"}。text 必須是字串，所以物件要先寫成 JSON。',
);

export const MALFORMED: Flaw = {
  mistake: "malformed-result",
  problem: text(
    "The answer is not a tool's result as MCP defines it.",
    "回应不符合 MCP 对工具结果的规定。",
    "回應不符合 MCP 對工具結果的規定。",
  ),
  hint: CONTENT,
};

export const BLANK: Flaw = {
  mistake: "empty-result",
  problem: text(
    "The answer is empty, so a model learns nothing from it.",
    "回应是空的，模型从中得不到任何信息。",
    "回應是空的，模型從中得不到任何資訊。",
  ),
  hint: {
    python: text(
      "Does the tool's function end with a return of its result?",
      "工具函数最后有没有用 return 返回结果？",
      "工具函式最後有沒有用 return 傳回結果？",
    ),
    other: CONTENT,
  },
};

export const NOTHING_WORKS: Flaw = {
  mistake: "nothing-works",
  problem: text(
    "No example got a success with anything in it.",
    "没有任何示例得到带有内容的成功结果。",
    "沒有任何範例得到帶有內容的成功結果。",
  ),
};

export const NOTHING_REFUSED: Flaw = {
  mistake: "accepts-everything",
  problem: text(
    "Every call succeeds, even an invalid one, so a success shows nothing.",
    "所有调用都成功了，连不合法的也不例外，所以成功说明不了任何问题。",
    "所有呼叫都成功了，連不合法的也不例外，所以成功說明不了任何問題。",
  ),
};

const IN_PYTHON: Readonly<Record<string, string>> = { true: "True", false: "False", null: "None" };

export function failedCall({ isRefusal, text: said }: Reply): Flaw {
  const problem = text("A valid call got an error.", "合法的调用得到了错误。", "合法的呼叫得到了錯誤。");
  const [, word] = /name '(true|false|null)' is not defined/.exec(said) ?? [];
  if (word) {
    const spelt = IN_PYTHON[word];
    const hint = text(
      `In Python this value is written ${spelt}, not ${word}.`,
      `在 Python 里，这个值要写成 ${spelt}，而不是 ${word}。`,
      `在 Python 裡，這個值要寫成 ${spelt}，而不是 ${word}。`,
    );
    return { mistake: "tool-error", problem, hint };
  }
  if (/invalid tools\/call result/i.test(said)) return MALFORMED;
  if (isRefusal) {
    const hint = text(
      "The server turned it down. Compare the names of the tool and its arguments, their types and their limits with the assignment.",
      "服务器拒绝了它。请把工具和参数的名称、参数的类型和取值范围与作业对照。",
      "伺服器拒絕了它。請把工具與參數的名稱、參數的型別與範圍和作業對照。",
    );
    return { mistake: "rejects-valid-request", problem, hint };
  }
  const hint = text(
    "Read the error's text. An exception in your tool reaches the client in this form.",
    "请读一读错误里的文字。工具里抛出的异常，就是以这种形式传给客户端的。",
    "請讀一讀錯誤裡的文字。工具裡拋出的例外，就是以這種形式傳給用戶端的。",
  );
  return { mistake: "tool-error", problem, hint };
}

export function acceptsInvalid(kind: Kind | undefined): Flaw {
  const problem = text("An invalid call was taken.", "不合法的调用被接受了。", "不合法的呼叫被接受了。");
  const which =
    kind &&
    text(
      `What is wrong with it: ${kind.title.en}.`,
      `它的问题是：${kind.title["zh-CN"]}。`,
      `它的問題是：${kind.title["zh-TW"]}。`,
    );
  return {
    mistake: "accepts-invalid-call",
    problem: joinSentences(problem, which),
    hint: text(
      "A guess hides the model's mistake. Does the schema that you declare forbid this call, and is the call held against it as it came?",
      "靠猜会掩盖模型的错误。你声明的 schema 是否禁止这次调用？调用是否原样经过了它的检查？",
      "用猜的會掩蓋模型的錯誤。你宣告的 schema 是否禁止這次呼叫？呼叫是否原樣經過了它的檢查？",
    ),
  };
}

export const UNMARKED_ERROR: Flaw = {
  mistake: "error-not-marked",
  problem: text(
    'The call failed, but its result does not say "isError": true.',
    '调用失败了，结果里却没有 "isError": true。',
    '呼叫失敗了，結果裡卻沒有 "isError": true。',
  ),
  hint: {
    python: text(
      "Whatever a tool returns is sent as a success, even the words of an error. Raise an exception instead, and the SDK marks it.",
      "工具返回的任何东西都会被当作成功发出去，即使内容是错误信息。请改为抛出异常，SDK 会替你加上标记。",
      "工具傳回的任何東西都會被當作成功送出，即使內容是錯誤訊息。請改為拋出例外，SDK 會替你加上標記。",
    ),
    other: text(
      "A client tells failure from success by that mark alone. Set it beside content, or let the SDK catch the exception.",
      "客户端只凭这个标记区分成败。请把它和 content 并列写上，或者让 SDK 来捕获异常。",
      "用戶端只憑這個標記區分成敗。請把它與 content 並列寫上，或是讓 SDK 來捕捉例外。",
    ),
  },
};

export const PROTOCOL_ERROR: Flaw = {
  mistake: "failure-as-protocol-error",
  problem: text(
    "The tool's failure was sent as a JSON-RPC error.",
    "工具的失败被当作 JSON-RPC 错误发了出去。",
    "工具的失敗被當作 JSON-RPC 錯誤送了出去。",
  ),
  hint: text(
    'Those are for broken requests, and a client need not show them to the model. A tool that fails gives a result with "isError": true.',
    '那种错误是给有问题的请求用的，客户端不一定会转告模型。工具失败时，应当给出带有 "isError": true 的结果。',
    '那種錯誤是給有問題的請求用的，用戶端不一定會轉告模型。工具失敗時，應該給出帶有 "isError": true 的結果。',
  ),
};

export const NO_WORDS: Flaw = {
  mistake: "error-without-reason",
  problem: text("The error has no words that say why.", "错误里没有说明原因的文字。", "錯誤裡沒有說明原因的文字。"),
  hint: text(
    "The model reads that text to mend its call, or to tell its user what went wrong.",
    "模型要靠这段文字来改正调用，或者告诉用户出了什么问题。",
    "模型要靠這段文字來改正呼叫，或是告訴使用者出了什麼問題。",
  ),
};

export const HIDDEN_FAILURE: Flaw = {
  mistake: "success-when-tool-fails",
  problem: text(
    "The tool failed, and a success was reported all the same.",
    "工具失败了，却仍然报告成功。",
    "工具失敗了，卻仍然回報成功。",
  ),
  hint: text(
    "To the model, a fallback value looks just like a real one. Report the failure instead.",
    "在模型看来，兜底的值和真实结果毫无区别。请如实报告失败。",
    "在模型看來，備用的值和真實結果毫無區別。請如實回報失敗。",
  ),
};

export const NOT_THE_TOOLS: Flaw = {
  mistake: "result-not-from-tool",
  problem: text(
    "The answer does not hold what the tool returned.",
    "回应里没有工具实际返回的值。",
    "回應裡沒有工具實際傳回的值。",
  ),
  hint: text(
    "Only the tool knows the answer. Send all that it returns, written as JSON. If the tool is async, wait for it.",
    "只有工具知道答案。请把它的返回值完整地写成 JSON 发出去。如果工具是异步的，要等它完成。",
    "只有工具知道答案。請把它的傳回值完整地寫成 JSON 送出。如果工具是非同步的，要等它完成。",
  ),
};

export const undescribed = (name: string): Flaw => ({
  mistake: "no-description",
  problem: text(
    `tools/list gives ${name} no description.`,
    `tools/list 里的 ${name} 没有描述。`,
    `tools/list 裡的 ${name} 沒有描述。`,
  ),
  hint: {
    python: text(
      "A model chooses a tool by its description. FastMCP takes it from the function's docstring.",
      "模型靠描述来挑选工具。FastMCP 会把函数的文档字符串（docstring）用作描述。",
      "模型靠描述來挑選工具。FastMCP 會把函式的說明字串（docstring）當作描述。",
    ),
    other: text(
      "A model chooses a tool by its description. Give one beside inputSchema.",
      "模型靠描述来挑选工具。请在 inputSchema 旁边写上 description。",
      "模型靠描述來挑選工具。請在 inputSchema 旁邊寫上 description。",
    ),
  },
});

export function mixedUp(call: string): Flaw {
  const shown = shorten(call, 200);
  return {
    mistake: "calls-interfere",
    problem: text(
      `On its own ${shown} is answered rightly, but not when these calls are sent at once.`,
      `${shown} 单独发送时回应是对的，和这些调用同时发送时却不对。`,
      `${shown} 單獨送出時回應是對的，與這些呼叫同時送出時卻不對。`,
    ),
    hint: text(
      "A client need not wait for one answer before it sends the next call. Which variable do two calls share?",
      "客户端不必等到上一个回应，就可以发出下一次调用。哪个变量被两次调用共用了？",
      "用戶端不必等到上一個回應，就可以送出下一次呼叫。哪個變數被兩次呼叫共用了？",
    ),
  };
}

const sharedOutput = (instead: string): Text =>
  text(
    `The client reads every line there as a message. Write your own to standard error${instead && `: ${instead}`}.`,
    `客户端会把那里的每一行都当作消息来读。你自己的内容请写到标准错误${instead && `：${instead}`}。`,
    `用戶端會把那裡的每一行都當作訊息來讀。你自己的內容請寫到標準錯誤${instead && `：${instead}`}。`,
  );

export const STRAY_OUTPUT: Flaw = {
  mistake: "stray-output",
  problem: text(
    "The server wrote something to standard output that is not protocol.",
    "服务器向标准输出写入了协议之外的内容。",
    "伺服器向標準輸出寫入了協定以外的內容。",
  ),
  hint: {
    python: sharedOutput("print(…, file=sys.stderr)"),
    javascript: sharedOutput("console.error(…)"),
    other: sharedOutput(""),
  },
};
