import { type Text, text } from "../../../base/text.ts";
import type { NamedTool } from "../names.ts";
import { block, loopAssignment, type Sample } from "./explanations.ts";

const THE_TOOLS = text(
  "The starter has a function for each tool below. Each returns text. The grader decides what it returns, or makes it raise an exception, so its body is not graded, and your checks belong outside it. A tool may take a parameter for each argument, or one object.",
  "下面每个工具，起始代码里都有对应的函数，返回的都是文本。它返回什么、是否抛出异常都由评分器决定，所以函数体不计分，检查也要写在工具之外。工具可以每个参数各用一个形参，也可以只接收一个对象。",
  "下面每個工具，起始程式碼裡都有對應的函式，傳回的都是文字。它傳回什麼、是否拋出例外都由評分器決定，所以函式本體不計分，檢查也要寫在工具之外。工具可以每個參數各寫一個，也可以只接收一個物件。",
);
const OFFER = text(
  "The first request offers every tool, each with a description. Its schema has all the parameters of its definition above. Those that are required stay required, with their type, and get no `enum` (a list of allowed values) that the definition lacks.",
  "第一次请求就提供所有工具，每个都带有 description。它的 schema 要包含上面定义里的全部参数。必填的参数仍是必填，类型不变，也不能加上定义里没有的 `enum`（允许取值的列表）。",
  "第一次請求就提供所有工具，每個都帶有 description。它的 schema 要包含上面定義裡的全部參數。必填的參數仍是必填，型別不變，也不能加上定義裡沒有的 `enum`（允許值的清單）。",
);
const BAD_ARGUMENTS = text(
  "its arguments are not JSON, lack a required argument, or have one of the wrong type. Don't repair or guess them, and don't run the tool. You need not check the schema's other limits;",
  "参数不是 JSON，或者必填参数缺失、类型不对。不要修补，不要猜，也不要运行工具。schema 里的其他限制不必检查；",
  "參數不是 JSON，或是必填參數缺少、型別不對。不要修補，不要猜，也不要執行工具。schema 裡的其他限制不必檢查；",
);
const ERROR = text(
  'An error says in words what went wrong, such as `{"error": "there is no such tool"}`.',
  '错误要用文字说明原因，例如 `{"error": "没有这个工具"}`。',
  '錯誤要用文字說明原因，例如 `{"error": "沒有這個工具"}`。',
);

export function assignmentOf(entry: string, title: Text, tools: readonly NamedTool[], sample: Sample): Text {
  // Whatever a definition says stays inside its code block.
  const definitions = tools.map(
    ({ function: called, name, description, parameters }) =>
      `### \`${called}\`\n\n${block({ name, description, parameters })}`,
  );
  return loopAssignment({
    title,
    entry,
    tools: [THE_TOOLS, ...definitions],
    sample,
    offer: OFFER,
    badArguments: BAD_ARGUMENTS,
    error: ERROR,
  });
}
