import { inEachLang, type Text, text } from "../../../base/text.ts";
import { block } from "../loop/explanations.ts";
import type { NamedTool } from "../names.ts";

const task = (entry: string): Text =>
  text(
    `A **tool** is a function that a language model may ask for. **MCP**, the Model Context Protocol, lets any application use
your tools: the application, called the **client**, starts your program, the **server**, and they exchange JSON messages on
its standard input and output. The client asks for the list of tools (\`tools/list\`), and then sends **calls** (\`tools/call\`),
each with a tool's name and arguments. The official **SDK**, a package, writes these messages for you.

Write the server in \`${entry}.py\` or \`${entry}.ts\`. First run \`pip install -r requirements.txt\` or \`npm install\`. Run
\`npm run grade\` after each step.

## The tools

Each is a function at the top level, outside any function or class, with the name below. It may take one object, as in the
starter, or a parameter for each argument. The grader may put a stand-in in place of its body, so do your checking outside
it. \`parameters\` is the tool's **schema**: JSON that says which arguments are valid. All of this is also in \`tools.json\`.`,
    `**工具**是语言模型可以请求使用的函数。**MCP**（模型上下文协议）让任何应用都能使用你的工具：应用（称为**客户端**）启动你的程序（称为**服务器**），双方通过标准输入和标准输出交换 JSON 消息。客户端先索取工具列表（\`tools/list\`），再发出一次次**调用**（\`tools/call\`），每次带有工具名和参数。这些消息由官方的 **SDK**（一个包）替你读写。

请把服务器写在 \`${entry}.py\` 或 \`${entry}.ts\` 里。先运行 \`pip install -r requirements.txt\` 或 \`npm install\`；每完成一步，就运行 \`npm run grade\`。

## 工具

每个工具都是定义在顶层（所有函数和类之外）的函数，名称见下。它可以像起始代码那样接收一个对象，也可以每个参数各用一个形参。评分器可能用替身代替它的函数体，所以检查要写在工具之外。\`parameters\` 是工具的 **schema**：用 JSON 说明哪些参数合法。这些定义也在 \`tools.json\` 里。`,
    `**工具**是語言模型可以要求使用的函式。**MCP**（模型上下文協定）讓任何應用程式都能使用你的工具：應用程式（稱為**用戶端**）啟動你的程式（稱為**伺服器**），雙方透過標準輸入與標準輸出交換 JSON 訊息。用戶端先索取工具清單（\`tools/list\`），再送出一次次**呼叫**（\`tools/call\`），每次帶有工具名稱與參數。這些訊息由官方的 **SDK**（一個套件）替你讀寫。

請把伺服器寫在 \`${entry}.py\` 或 \`${entry}.ts\` 裡。先執行 \`pip install -r requirements.txt\` 或 \`npm install\`；每完成一步，就執行 \`npm run grade\`。

## 工具

每個工具都是定義在頂層（所有函式與類別之外）的函式，名稱如下。它可以像起始程式碼那樣接收一個物件，也可以每個參數各寫一個。評分器可能用替身取代它的函式本體，所以檢查要寫在工具之外。\`parameters\` 是工具的 **schema**：用 JSON 說明哪些參數合法。這些定義也在 \`tools.json\` 裡。`,
  );

const RULES = text(
  `## What is graded

1. Each valid call runs its tool's function once, with the arguments as they came. What it returns goes back whole, written
   as JSON, in the result's text.
2. The list holds every tool and no other, each with a description, and with a schema that allows and forbids the same arguments.
3. A call of an unknown tool, or with invalid arguments, gets an error, and no tool runs.
4. When a tool raises an exception, the result has \`"isError": true\` and a text that says why. It is never a success.
5. Calls that are sent at once each get their own answer.
6. Nothing but MCP's messages goes to standard output. Log with \`print(…, file=sys.stderr)\` or \`console.error(…)\`.

**Time limits.** The grader waits 30 seconds for the server to start, and 5 for a call.

<!-- points -->

Not judged, because the SDKs differ: an argument that the schema doesn't name, a string's \`format\`, and a value that an SDK
converts, such as \`"2"\` for a number.`,
  `## 评分项目

1. 每次合法的调用都用原样的参数把对应的函数执行一次，再把它的返回值完整地写成 JSON，放在结果的文本里发回。
2. 列表里恰好是这些工具，每个都有描述，schema 允许和禁止的参数也与上面一致。
3. 调用未知的工具，或参数不合法时，返回错误，不执行任何工具。
4. 工具抛出异常时，结果带有 \`"isError": true\`，并用文字写明原因，绝不能报告成功。
5. 同时发来的多次调用，各自得到自己的回应。
6. 标准输出里只能有 MCP 的消息。日志请用 \`print(…, file=sys.stderr)\` 或 \`console.error(…)\`。

**时限**：评分器最多等 30 秒让服务器启动，对每次调用最多等 5 秒。

<!-- points -->

各个 SDK 的处理不同，所以不作要求：schema 里没有的参数、字符串的 \`format\`，以及 SDK 会自动转换的值（如用 \`"2"\` 表示数字）。`,
  `## 評分項目

1. 每次合法的呼叫都用原樣的參數把對應的函式執行一次，再把它的傳回值完整地寫成 JSON，放在結果的文字裡送回。
2. 清單裡恰好是這些工具，每個都有描述，schema 允許與禁止的參數也和上面一致。
3. 呼叫未知的工具，或參數不合法時，傳回錯誤，不執行任何工具。
4. 工具拋出例外時，結果帶有 \`"isError": true\`，並用文字寫明原因，絕不能回報成功。
5. 同時送來的多次呼叫，各自得到自己的回應。
6. 標準輸出裡只能有 MCP 的訊息。記錄請用 \`print(…, file=sys.stderr)\` 或 \`console.error(…)\`。

**時限**：評分器最多等 30 秒讓伺服器啟動，對每次呼叫最多等 5 秒。

<!-- points -->

各個 SDK 的處理方式不同，所以不作要求：schema 裡沒有的參數、字串的 \`format\`，以及 SDK 會自動轉換的值（如用 \`"2"\` 表示數字）。`,
);

/** With a marker where the table of points goes. */
export function assignmentOf(entry: string, title: Text, tools: readonly NamedTool[]): Text {
  // Whatever a definition says stays inside its code block.
  const definitions = tools.map(
    ({ function: called, name, description, parameters }) =>
      `### \`${called}\`\n\n${block({ name, description, parameters })}`,
  );
  return inEachLang((lang) => `${[`# ${title[lang]}`, task(entry)[lang], ...definitions, RULES[lang]].join("\n\n")}\n`);
}
