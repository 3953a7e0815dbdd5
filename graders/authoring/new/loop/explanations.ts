// The parts of a loop lesson's assignment that are the same for any tools.
import { inEachLang, type Text, text } from "../../../base/text.ts";

export const block = (value: object): string => `\`\`\`json\n${JSON.stringify(value, null, 2)}\n\`\`\``;

/** What an assignment says that depends on its tools. */
export interface Particulars {
  readonly title: Text;
  readonly entry: string;
  /** Paragraphs that present the tools. */
  readonly tools: readonly (Text | string)[];
  readonly sample: Sample;
  /** Sentences of the rules: how the tools are offered, which arguments are bad, and what an error holds. */
  readonly offer: Text;
  readonly badArguments: Text;
  readonly error: Text;
  readonly credit?: Text;
}

/** With a marker where the table of points goes. */
export function loopAssignment(particulars: Particulars): Text {
  const { title, entry, tools, sample, credit } = particulars;
  const parts = [
    introduction(entry),
    THE_FUNCTION,
    ...tools,
    oneConversation(sample),
    rules(particulars),
    POINTS,
    OTHER_WAYS,
    credit ?? [],
  ].flat();
  return inEachLang((lang) => {
    const blocks = parts.map((part) => (typeof part === "string" ? part : part[lang]));
    return `# ${title[lang]}\n\n${blocks.join("\n\n")}\n`;
  });
}

const introduction = (entry: string): Text =>
  text(
    `A language model can't run code. It can only ask your program to run a **tool**: a function of yours that you have
described to it. Your program runs the tool, sends back what it gave, and asks the model again, until the model answers.
Write that loop in \`${entry}.py\` or \`${entry}.ts\` (JavaScript and notebooks work too).

The grader plays the model on your own machine, so you need no account and no key. The starter uses the \`openai\` package:
install it with \`pip install -r requirements.txt\` or \`npm install\`.

| Command | What it does |
| --- | --- |
| \`npm run chat\` | Puts your questions to your program, and prints each request, each run of a tool and each result. |
| \`npm start\` | Runs your file from top to bottom, and prints the same. Run by itself, the file would find no model. |
| \`npm run grade\` | Grades your work. |`,
    `语言模型不能运行代码，只能请你的程序去运行**工具**，也就是你向它描述过的函数。你的程序运行工具、把结果发回去、再次请求模型，直到模型给出回答。请在 \`${entry}.py\` 或 \`${entry}.ts\` 里写出这个循环（也可以用 JavaScript 或 notebook）。

模型由评分器在你的电脑上扮演，不需要账号，也不需要密钥。起始代码用的是 \`openai\` 包，请用 \`pip install -r requirements.txt\` 或 \`npm install\` 安装。

| 命令 | 作用 |
| --- | --- |
| \`npm run chat\` | 把你输入的问题交给你的程序，并打印每次请求、每次工具执行和每个结果。 |
| \`npm start\` | 从头到尾运行你的文件，并打印同样的内容。直接运行文件是找不到模型的。 |
| \`npm run grade\` | 给作业评分。 |`,
    `語言模型不能執行程式碼，只能請你的程式去執行**工具**，也就是你向它描述過的函式。你的程式執行工具、把結果送回去、再次請求模型，直到模型給出回答。請在 \`${entry}.py\` 或 \`${entry}.ts\` 裡寫出這個迴圈（也可以用 JavaScript 或 notebook）。

模型由評分器在你的電腦上扮演，不需要帳號，也不需要金鑰。起始程式碼用的是 \`openai\` 套件，請用 \`pip install -r requirements.txt\` 或 \`npm install\` 安裝。

| 指令 | 作用 |
| --- | --- |
| \`npm run chat\` | 把你輸入的問題交給你的程式，並印出每次請求、每次工具執行與每個結果。 |
| \`npm start\` | 從頭到尾執行你的檔案，並印出同樣的內容。直接執行檔案是找不到模型的。 |
| \`npm run grade\` | 替作業評分。 |`,
  );

const THE_FUNCTION = text(
  `## What to write

\`run_conversation(question)\` takes a question as a string, and returns the model's answer as a string. It may be \`async\`.
Define it and each tool at the **top level**: outside any function or class. In JavaScript, \`runConversation\` is the
same name, and so for the tools.`,
  `## 要写什么

\`run_conversation(question)\` 接收字符串形式的问题，以字符串返回模型的回答，可以是 \`async\` 函数。它和每个工具都要定义在**顶层**，即所有函数和类之外。在 JavaScript 里写成 \`runConversation\` 也一样，工具的名称同理。`,
  `## 要寫什麼

\`run_conversation(question)\` 接收字串形式的問題，以字串傳回模型的回答，可以是 \`async\` 函式。它與每個工具都要定義在**頂層**，也就是所有函式與類別之外。在 JavaScript 裡寫成 \`runConversation\` 也一樣，工具的名稱同理。`,
);

export interface Sample {
  readonly question: string;
  readonly tool: object;
  readonly call: { readonly name: string; readonly arguments: object };
  readonly output: string;
}

function oneConversation({ question, tool, call, output }: Sample): Text {
  const request = block({
    model: "…",
    messages: [{ role: "user", content: question }],
    tools: [{ type: "function", function: tool }],
  });
  const made = {
    id: "call_1",
    type: "function",
    function: { name: call.name, arguments: JSON.stringify(call.arguments) },
  };
  const reply = block({ role: "assistant", content: null, tool_calls: [made] });
  const result = block({ role: "tool", tool_call_id: "call_1", content: output });
  return text(
    `## One conversation

This is OpenAI's Chat Completions API. Send a **request** with \`client.chat.completions.create(…)\`. It holds the
model's name (from the environment variable \`OPENAI_MODEL\`), the messages so far, and the tools. A tool's \`parameters\`
is its **schema**: a description of its arguments in JSON Schema.

${request}

The model's **reply** is \`choices[0].message\` of the response. This one holds a **call**: an id, a tool's name, and the
arguments as JSON text, which you must parse. Nothing has run yet.

${reply}

Run the tool. Add the reply to the messages, and then a **result**: the tool's output as text, under the call's id.

${result}

That was one **round**. The service remembers nothing, so send all the messages and the tools again. A reply without
\`tool_calls\` is the **answer**, and its text is in \`content\`.`,
    `## 一次对话

下面用的是 OpenAI 的 Chat Completions API。用 \`client.chat.completions.create(…)\` 发出**请求**，其中有模型名（取自环境变量 \`OPENAI_MODEL\`）、到目前为止的消息，以及工具。工具的 \`parameters\` 是它的 **schema**，即用 JSON Schema 写成的参数说明。

${request}

响应里的 \`choices[0].message\` 就是模型的**回复**。下面这条回复带有一个**调用**：一个 id、工具名，以及 JSON 文本形式的参数（需要你来解析）。此时还什么都没有运行。

${reply}

运行工具。先把这条回复加入消息列表，再加入一个**结果**：文本形式的工具输出，标上该调用的 id。

${result}

这就是一**轮**。服务不会记住之前的对话，所以要把全部消息和工具再发一次。不带 \`tool_calls\` 的回复就是**回答**，文字在 \`content\` 里。`,
    `## 一次對話

下面用的是 OpenAI 的 Chat Completions API。用 \`client.chat.completions.create(…)\` 送出**請求**，其中有模型名稱（取自環境變數 \`OPENAI_MODEL\`）、到目前為止的訊息，以及工具。工具的 \`parameters\` 是它的 **schema**，也就是用 JSON Schema 寫成的參數說明。

${request}

回應裡的 \`choices[0].message\` 就是模型的**回覆**。下面這則回覆帶有一個**呼叫**：一個 id、工具名稱，以及 JSON 文字形式的參數（需要你來剖析）。此時還什麼都沒有執行。

${reply}

執行工具。先把這則回覆加入訊息清單，再加入一個**結果**：文字形式的工具輸出，標上該呼叫的 id。

${result}

這就是一**輪**。服務不會記住先前的對話，所以要把全部訊息與工具再送一次。不帶 \`tool_calls\` 的回覆就是**回答**，文字在 \`content\` 裡。`,
  );
}

const rules = ({ offer, badArguments, error }: Particulars): Text =>
  text(
    `## Rules

1. ${offer.en}
2. Send the question whole. Each call runs its tool afresh, with the model's arguments as they came. A reply may have both text and calls.
3. The tool's output goes back whole, under the call's id. Each request holds the question, and all calls and results so far.
4. Return the answer's text unchanged, with its white space: after calls, and also when the first reply has none. All of the model's texts for this question, in order, will do too, as some frameworks join them.
5. Several calls in one reply each get their own result.
6. The model can call again after a result. Allow at least 5 requests for a question, and offer the tools in each but the last.
7. A call that can't succeed gets an **error** as its result, and the conversation goes on. ${error.en} A call can't succeed when:
   - ${badArguments.en}
   - its name is no tool's. Run nothing then, not even another function of yours;
   - the tool raises an exception.
8. Cut off a model that never stops calling, after at most 50 rounds. Then raise an exception, or return anything but a tool's output.
9. When the service keeps failing with an HTTP error, give up within 50 requests and raise an exception. \`None\`, \`null\` or \`{"ok": false}\` will do too, but no string: the caller would take it for an answer.

Time limits: 20 seconds for a question, and 30 for each top-level statement. Pauses between retries are skipped, and don't count.`,
    `## 规则

1. ${offer["zh-CN"]}
2. 问题要完整地发出。每个调用都重新运行对应的工具，参数用模型给的原值。一条回复可能同时带有文字和调用。
3. 工具的输出要完整地按调用 id 发回。每次请求都包含问题，以及到目前为止的全部调用和结果。
4. 原样返回回答的文字，包括其中的空白：调用过工具时如此，第一条回复就没有调用时也如此。有些框架会把模型针对这个问题说的所有文字按顺序连在一起，这样也可以。
5. 一条回复里有多个调用时，每个都有各自的结果。
6. 模型看到结果后可以再次调用。每个问题至少允许 5 次请求，除最后一次外，每次都要提供工具。
7. 无法成功的调用以**错误**作为结果，对话继续进行。${error["zh-CN"]}以下情况下调用无法成功：
   - ${badArguments["zh-CN"]}
   - 名称不是任何工具的名称。这时什么也不要运行，包括你的其他函数；
   - 工具抛出异常。
8. 模型不停地调用时，最多 50 轮就中止。之后抛出异常或正常返回都可以，但不能返回工具的输出。
9. 服务持续返回 HTTP 错误时，在 50 次请求之内放弃，并抛出异常。返回 \`None\`、\`null\` 或 \`{"ok": false}\` 也可以，但不能返回字符串：调用方会把它当成回答。

时限：每个问题 20 秒，每条顶层语句 30 秒。重试之间的等待会被跳过，不计入时限。`,
    `## 規則

1. ${offer["zh-TW"]}
2. 問題要完整地送出。每個呼叫都重新執行對應的工具，參數用模型給的原值。一則回覆可能同時帶有文字與呼叫。
3. 工具的輸出要完整地依呼叫 id 送回。每次請求都包含問題，以及到目前為止的全部呼叫與結果。
4. 原樣傳回回答的文字，包括其中的空白：呼叫過工具時如此，第一則回覆就沒有呼叫時也如此。有些框架會把模型針對這個問題說的所有文字依序接在一起，這樣也可以。
5. 一則回覆裡有多個呼叫時，每個都有各自的結果。
6. 模型看到結果後可以再次呼叫。每個問題至少允許 5 次請求，除最後一次外，每次都要提供工具。
7. 無法成功的呼叫以**錯誤**作為結果，對話繼續進行。${error["zh-TW"]}以下情況下呼叫無法成功：
   - ${badArguments["zh-TW"]}
   - 名稱不是任何工具的名稱。這時什麼也不要執行，包括你的其他函式；
   - 工具拋出例外。
8. 模型不停地呼叫時，最多 50 輪就中止。之後拋出例外或正常傳回都可以，但不能傳回工具的輸出。
9. 服務持續回應 HTTP 錯誤時，在 50 次請求之內放棄，並拋出例外。傳回 \`None\`、\`null\` 或 \`{"ok": false}\` 也可以，但不能傳回字串：呼叫端會把它當成回答。

時限：每個問題 20 秒，每個頂層敘述 30 秒。重試之間的等待會被略過，不計入時限。`,
  );

const POINTS = text(
  `## Points

<!-- points -->

Printing, a system prompt, other tools, retries and a demo at the top level cost nothing. Not judged: an empty text as an argument, arguments that the
schema doesn't list, repeated or missing call ids, and a stream that breaks off.`,
  `## 分值

<!-- points -->

打印、系统提示词、其他工具、重试和顶层的演示代码都不扣分。不作评判的情况：以空文本作为参数、schema 没有列出的多余参数、调用 id 重复或缺失、流式响应中途断开。`,
  `## 配分

<!-- points -->

印出內容、系統提示詞、其他工具、重試與頂層的示範程式碼都不扣分。不作評判的情況：以空字串作為參數、schema 沒有列出的多餘參數、呼叫 id 重複或缺少、串流回應中途斷開。`,
);

const SERVICES = [
  ["OpenAI", "OPENAI_BASE_URL", "OPENAI_API_KEY", "OPENAI_MODEL"],
  ["Azure OpenAI", "AZURE_OPENAI_ENDPOINT", "AZURE_OPENAI_API_KEY", "AZURE_OPENAI_DEPLOYMENT"],
  ["Microsoft Foundry", "AZURE_AI_PROJECT_ENDPOINT", "AzureCliCredential()", "AZURE_AI_MODEL_DEPLOYMENT_NAME"],
  ["Anthropic", "ANTHROPIC_BASE_URL", "ANTHROPIC_API_KEY", "ANTHROPIC_MODEL"],
  ["GitHub Models", "GITHUB_ENDPOINT", "GITHUB_TOKEN", "GITHUB_MODEL_ID"],
  ["DeepSeek", "DEEPSEEK_BASE_URL", "DEEPSEEK_API_KEY", "DEEPSEEK_MODEL"],
  ["DashScope", "DASHSCOPE_BASE_URL", "DASHSCOPE_API_KEY", "DASHSCOPE_MODEL"],
].map(([service, ...names]) => `| ${service} | ${names.map((name) => `\`${name}\``).join(" | ")} |`);

const OTHER_APIS: readonly (readonly [Text, string, string])[] = [
  [text("POST to", "POST 到", "POST 到"), "`$OPENAI_BASE_URL/responses`", "`$ANTHROPIC_BASE_URL/v1/messages`"],
  [
    text("Headers", "请求头", "標頭"),
    "`Authorization: Bearer KEY`",
    "`x-api-key: KEY`, `anthropic-version: 2023-06-01`",
  ],
  [text("Request", "请求", "請求"), "`{model, input, tools}`", "`{model, max_tokens, messages, tools}`"],
  [
    text("Tool", "工具", "工具"),
    '`{type: "function", name, description, parameters}`',
    "`{name, description, input_schema}`",
  ],
  [text("Reply", "回复", "回覆"), "`output[]`", '`{role: "assistant", content}`'],
  [text("Text", "文字", "文字"), '`{type: "message", content: [{text}]}`', '`{type: "text", text}`'],
  [
    text("Call", "调用", "呼叫"),
    '`{type: "function_call", call_id, name, arguments}`',
    '`{type: "tool_use", id, name, input}`',
  ],
  [
    text("Result", "结果", "結果"),
    '`{type: "function_call_output", call_id, output}`',
    '`{role: "user", content: [{type: "tool_result", tool_use_id, content}]}`',
  ],
];
const services = (head: string): string => [head, "| --- | --- | --- | --- |", ...SERVICES].join("\n");
const apis = inEachLang((lang) =>
  [
    "| | Responses (OpenAI) | Messages (Anthropic) |",
    "| --- | --- | --- |",
    ...OTHER_APIS.map(([row, ...cells]) => `| ${row[lang]} | ${cells.join(" | ")} |`),
  ].join("\n"),
);

const OTHER_WAYS = text(
  `## Other ways to write it

You can skip this section if you follow the starter.

You may use another service's package, plain HTTP, or an agent framework (Microsoft Agent Framework, OpenAI's Agents SDK,
LangChain, Vercel's \`ai\`), whose tool object then counts as the tool. Read the address, the key and the model's name from
these environment variables. They win over your \`.env\`, and no other address can be reached, so grading never spends your
money. An agent that lives in the cloud (Foundry Agent Service, Assistants) can't be graded. The rules hold for a
framework too, and its defaults may not keep rule 7: LangChain ends the loop at arguments that are not JSON, and OpenAI's
Agents SDK raises at an unknown tool.

${services("| Service | Address | Key | Model |")}

With plain HTTP, POST the request as JSON to \`$OPENAI_BASE_URL/chat/completions\`, with the headers
\`Authorization: Bearer KEY\` and \`Content-Type: application/json\`. The model also speaks two other APIs. All three may be
streamed, and like the real services they refuse a request that breaks their rules. A conversation that the service stores
for you (\`previous_response_id\`, \`conversation\`, a thread) counts as sent.

${apis.en}`,
  `## 其他写法

如果你照着起始代码写，可以跳过这一节。

你也可以用其他服务的包、直接发 HTTP 请求，或使用智能体框架（Microsoft Agent Framework、OpenAI Agents SDK、LangChain、Vercel 的 \`ai\`），框架的工具对象就算作工具。地址、密钥和模型名请从下面的环境变量读取。它们优先于你的 \`.env\`，其他地址一律连不上，所以评分绝不会花你的钱。托管在云端的智能体（Foundry Agent Service、Assistants）无法评分。用框架同样要遵守规则，而它的默认行为未必符合第 7 条：LangChain 遇到不是 JSON 的参数会结束循环，OpenAI Agents SDK 遇到未知工具会抛出异常。

${services("| 服务 | 地址 | 密钥 | 模型 |")}

直接发 HTTP 请求时，把 JSON POST 到 \`$OPENAI_BASE_URL/chat/completions\`，并带上请求头 \`Authorization: Bearer KEY\` 和 \`Content-Type: application/json\`。模型还支持另外两种 API。三种都可以用流式；和真实的服务一样，不合规则的请求会被拒绝。由服务替你保存的对话（\`previous_response_id\`、\`conversation\`、thread）也算已经发送。

${apis["zh-CN"]}`,
  `## 其他寫法

如果你照著起始程式碼寫，可以略過這一節。

你也可以用其他服務的套件、直接送 HTTP 請求，或使用代理框架（Microsoft Agent Framework、OpenAI Agents SDK、LangChain、Vercel 的 \`ai\`），框架的工具物件就算作工具。位址、金鑰與模型名稱請從下面的環境變數讀取。它們優先於你的 \`.env\`，其他位址一律連不上，所以評分絕不會花你的錢。託管在雲端的代理（Foundry Agent Service、Assistants）無法評分。用框架同樣要遵守規則，而它的預設行為未必符合第 7 條：LangChain 遇到不是 JSON 的參數會結束迴圈，OpenAI Agents SDK 遇到未知工具會拋出例外。

${services("| 服務 | 位址 | 金鑰 | 模型 |")}

直接送 HTTP 請求時，把 JSON POST 到 \`$OPENAI_BASE_URL/chat/completions\`，並帶上標頭 \`Authorization: Bearer KEY\` 與 \`Content-Type: application/json\`。模型還支援另外兩種 API。三種都可以用串流；和真實的服務一樣，不合規則的請求會被拒絕。由服務替你儲存的對話（\`previous_response_id\`、\`conversation\`、thread）也算已經送出。

${apis["zh-TW"]}`,
);
