import { LANGS, text } from "../../base/text.ts";
import { assignmentFile } from "../../lesson/points-table.ts";
import type { CheckSpec, Manifest } from "../../schemas/manifest.generated.ts";
import { entryOf } from "./folder.ts";
import type { NamedTool } from "./names.ts";

const RUNNING: [CheckSpec, ...CheckSpec[]] = [
  {
    id: "example-requests",
    points: 15,
    title: text("The example requests get the right answers", "示例请求都得到正确的回应", "範例請求都得到正確的回應"),
    why: text(
      "A request holds only a name and arguments. Nothing has happened until your program calls that tool.",
      "请求里只有工具名和参数。在你的程序调用那个工具之前，什么都还没有发生。",
      "請求裡只有工具名稱與參數。在你的程式呼叫那個工具之前，什麼都還沒有發生。",
    ),
  },
  {
    id: "valid-requests",
    points: 20,
    title: text(
      "Valid requests reach their tool unchanged",
      "合法的请求原样到达对应的工具",
      "合法的請求原樣送到對應的工具",
    ),
    why: text(
      "A model may space, order and escape its JSON as it likes, and use any value that the schema allows, up to each limit. Each request runs its tool once, with those values.",
      "模型写 JSON 时，空白、顺序和转义都不固定，也可能用到 schema 允许的任何值，包括边界值。每条请求都要用这些值把对应的工具执行一次。",
      "模型寫 JSON 時，空白、順序與跳脫都不固定，也可能用到 schema 允許的任何值，包括邊界值。每筆請求都要用這些值把對應的工具執行一次。",
    ),
  },
  {
    id: "real-results",
    points: 15,
    title: text("The result is what the tool returned", "结果就是工具的返回值", "結果就是工具的傳回值"),
    why: text(
      "The model believes what you report. Anything but the tool's own answer is made up.",
      "你报告什么，模型就相信什么。只要不是工具自己给出的答案，就是编造。",
      "你回報什麼，模型就相信什麼。只要不是工具自己給出的答案，就是編造。",
    ),
  },
  {
    id: "tool-failures",
    points: 10,
    title: text("A failing tool is never a success", "工具失败时不报告成功", "工具失敗時不回報成功"),
    why: text(
      "Real services fail. If that is reported as a success, the model tells its user that the job is done.",
      "真实的服务会出故障。如果把故障报告成成功，模型就会告诉用户事情已经办好。",
      "真實的服務會故障。如果把故障回報成成功，模型就會告訴使用者事情已經辦好。",
    ),
  },
];

const REJECTING: [CheckSpec, ...CheckSpec[]] = [
  {
    id: "malformed-requests",
    points: 20,
    title: text("Malformed requests are rejected", "不合法的请求都被拒绝", "不合法的請求都被拒絕"),
    why: text(
      "Models cut requests short, wrap them in prose, invent fields and overstep limits. Each needs a rejection that the model can read and correct.",
      "模型会写到一半就断、夹带说明文字、编造字段、超出限制。每一种都需要一条模型读得懂、改得了的拒绝。",
      "模型會寫到一半就斷、夾帶說明文字、編造欄位、超出限制。每一種都需要一則模型讀得懂、改得了的拒絕。",
    ),
  },
  {
    id: "rejects-before-running",
    points: 10,
    title: text("Checks come before running", "先检查，再执行", "先檢查，再執行"),
    why: text(
      "A tool may send a message or place an order. Once it has run, a rejection comes too late.",
      "工具可能会发消息、下订单。一旦执行，再拒绝就晚了。",
      "工具可能會傳訊息、下訂單。一旦執行，再拒絕就晚了。",
    ),
  },
  {
    id: "no-code-execution",
    points: 10,
    title: text("No request runs as code", "请求不会被当作代码执行", "請求不會被當作程式碼執行"),
    why: text(
      "Whoever can talk to the model can shape its requests. Evaluating one, or finding a function by whatever name it gives, hands them your program.",
      "能和模型对话的人，就能影响它写出的请求。对请求求值，或凭请求里的名字随意查找函数，等于把程序交给了对方。",
      "能和模型對話的人，就能影響它寫出的請求。對請求求值，或憑請求裡的名字隨意尋找函式，等於把程式交給了對方。",
    ),
  },
];

export function manifestOf(id: string, tools: readonly NamedTool[]): Manifest {
  return {
    formatVersion: 1,
    id,
    title: text(`${id}: a request is not a result`, `${id}：请求不等于结果`, `${id}：請求不等於結果`),
    entry: entryOf(id),
    names: [
      { name: "dispatch", kind: "function" },
      ...tools.map((tool) => ({ name: tool.function, kind: "tool" as const })),
    ],
    handOut: [...LANGS.map(assignmentFile), "checks.ts", "fixtures.json", "starters", "tools.json"],
    groups: [
      { title: text("Running what was asked for", "执行请求的工具", "執行請求的工具"), checks: RUNNING },
      { title: text("Refusing everything else", "拒绝其余的一切", "拒絕其餘的一切"), checks: REJECTING },
    ],
  };
}
