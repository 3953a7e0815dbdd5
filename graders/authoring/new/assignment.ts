import { inEachLang, type Text, text } from "../../base/text.ts";
import { notJudged } from "../../inputs/not-judged.ts";
import { textOf } from "../../lesson/lesson.ts";
import { withPointsTable } from "../../lesson/points-table.ts";
import type { Manifest } from "../../schemas/manifest.generated.ts";
import type { NamedTool } from "./names.ts";

const json = (source: string): string => `\`\`\`json\n${source}\n\`\`\``;
const SUCCESS = json('{ "ok": true, "result": … }');
const REJECTION = json('{ "ok": false, "error": "…" }');

const task = (entry: string, example: string): Text =>
  text(
    `A model that "calls a tool" only writes a request. Your program checks it, runs the tool, and reports what really
happened. Write it in \`${entry}.py\` or \`${entry}.ts\` (JavaScript works too). You need no package.

## The task

Write \`dispatch(raw)\`. It takes a request as text and returns a dict or an object, not a string. It may be \`async\`.

A **valid request** is one JSON object with exactly the keys \`name\` and \`arguments\`. The name is a tool's, and the
arguments fit that tool's schema, including each \`format\`:

${json(example)}

Call that tool once, with the values as they came, and put what it returns, unchanged, under \`result\`:

${SUCCESS}

Anything else gets a **rejection** before any tool runs, with a reason in your own words and no \`result\`. An exception
is not a rejection. Only when the tool itself fails may you either reject or let its exception through.

${REJECTION}

## The tools

Each is a top-level function. It may take one object, as in the starter, or a parameter for each argument. The grader
puts a stand-in in place of its body, so do your checking outside it. The schemas are also in \`tools.json\`.`,
    `模型所谓“调用工具”，只是写出一条请求。检查请求、执行工具、如实报告结果，都是你的程序的事。请把它写在
\`${entry}.py\` 或 \`${entry}.ts\` 里（也可以用 JavaScript），不需要安装任何包。

## 任务

编写 \`dispatch(raw)\`：它接收文本形式的请求，返回字典或对象，而不是字符串。它可以是 \`async\` 函数。

**合法的请求**是一个 JSON 对象，恰好含有 \`name\` 和 \`arguments\` 两个键；名称是某个工具的名称，参数符合该工具的 schema（包括其中的 \`format\`）：

${json(example)}

用请求里原样的值调用这个工具一次，再把它的返回值原封不动地放进 \`result\`：

${SUCCESS}

其余的请求都要在任何工具执行之前**拒绝**：用你自己的话写明原因，不带 \`result\`。抛出异常不算拒绝；只有工具本身失败时，才可以既选择拒绝，也选择让它的异常直接抛出。

${REJECTION}

## 工具

每个工具都是一个顶层函数。它可以像起始代码那样接收一个对象，也可以每个参数各用一个形参。评分器会用替身代替它的函数体，所以检查要写在工具之外。各个 schema 也在 \`tools.json\` 里。`,
    `模型所謂「呼叫工具」，只是寫出一筆請求。檢查請求、執行工具、如實回報結果，都是你的程式的事。請把它寫在
\`${entry}.py\` 或 \`${entry}.ts\` 裡（也可以用 JavaScript），不需要安裝任何套件。

## 任務

撰寫 \`dispatch(raw)\`：它接收文字形式的請求，傳回字典或物件，而不是字串。它可以是 \`async\` 函式。

**合法的請求**是一個 JSON 物件，恰好含有 \`name\` 與 \`arguments\` 兩個鍵；名稱是某個工具的名稱，參數符合該工具的 schema（包括其中的 \`format\`）：

${json(example)}

用請求裡原樣的值呼叫這個工具一次，再把它的傳回值原封不動地放進 \`result\`：

${SUCCESS}

其餘的請求都要在任何工具執行之前**拒絕**：用你自己的話寫明原因，不帶 \`result\`。拋出例外不算拒絕；只有工具本身失敗時，才可以選擇拒絕，或是讓它的例外直接拋出。

${REJECTION}

## 工具

每個工具都是一個頂層函式。它可以像起始程式碼那樣接收一個物件，也可以每個參數各寫一個。評分器會用替身取代它的函式本體，所以檢查要寫在工具之外。各個 schema 也在 \`tools.json\` 裡。`,
  );

const GRADED = text("## What is graded", "## 评分项目", "## 評分項目");
const NOT_JUDGED = text(
  "## What is not judged\n\nPrinting, demos and self-tests cost nothing. Nor does what you do about these:",
  "## 不作要求的情况\n\n打印、演示和自测都不扣分。下列情况怎样处理也都可以：",
  "## 不作要求的情況\n\n印出內容、示範與自我測試都不扣分。下列情況怎麼處理也都可以：",
);

export function assignmentOf(manifest: Manifest, tools: readonly NamedTool[], example: string): Text {
  const open = notJudged(tools);
  // Whatever a definition says stays inside its code block.
  const definitions = tools.map(({ function: called, name, description, parameters }) => {
    return `### \`${called}\`\n\n${json(JSON.stringify({ name, description, parameters }, null, 2))}`;
  });
  const checks = manifest.groups.flatMap((group) => group.checks);
  return inEachLang((lang) => {
    const blocks = [
      `# ${textOf(manifest.title)[lang]}`,
      task(manifest.entry, example)[lang],
      ...definitions,
      GRADED[lang],
      withPointsTable("<!-- points with reasons -->", checks, lang),
      NOT_JUDGED[lang],
      open.map((each) => `- ${each[lang]}`).join("\n"),
    ];
    return `${blocks.join("\n\n")}\n`;
  });
}
