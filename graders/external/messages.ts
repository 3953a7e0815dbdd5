import { joinSentences, type Text, text, verbatim } from "../base/text.ts";
import type { Finding } from "../kit/check.ts";
import type { ProgramKind } from "../schemas/config.generated.ts";
import type { ChosenExternal } from "./allowed.ts";
import type { Setback } from "./installation.ts";

const KINDS = {
  lines: text("a program that speaks JSON lines", "按 JSON 行协议通信的程序", "以 JSON 行協定通訊的程式"),
  mcp: text("an MCP server", "使用 MCP 协议的服务器", "使用 MCP 協定的伺服器"),
};

export function gradedAs({ kind: { protocol, command }, file }: ChosenExternal): Text {
  const [kind, run] = [KINDS[protocol], command.join(" ")];
  return text(
    `${file} was graded as ${kind.en}, run with \`${run}\`. Checks that have to look inside a program are skipped, and their points come off the maximum.`,
    `${file} 是作为${kind["zh-CN"]}来评分的，启动命令为 \`${run}\`。需要查看程序内部的检查会跳过，其分值从满分中扣除。`,
    `${file} 是當作${kind["zh-TW"]}來評分的，啟動指令為 \`${run}\`。需要查看程式內部的檢查會略過，其配分從滿分中扣除。`,
  );
}

const GREETINGS = {
  lines: text(
    'As soon as it starts, the program must print the line {"ready":true}. Flush the output after every line, and keep reading until the input ends.',
    '程序启动后必须先输出一行 {"ready":true}。每输出一行都要刷新缓冲区（flush），并持续读取，直到输入结束。',
    '程式啟動後必須先輸出一行 {"ready":true}。每輸出一行都要清空緩衝區（flush），並持續讀取，直到輸入結束。',
  ),
  mcp: text(
    "The server must answer initialize on standard input and output. Is it connected to a stdio transport, and are its packages installed?",
    "服务器必须通过标准输入输出回应 initialize。它连接到 stdio 传输了吗？所需的包都安装了吗？",
    "伺服器必須透過標準輸入輸出回應 initialize。它連接到 stdio 傳輸了嗎？所需的套件都安裝了嗎？",
  ),
};

const WHAT_HAPPENED = {
  "build-failed": text("The build failed.", "构建失败。", "建置失敗。"),
  "build-timed-out": text("The build did not finish in time.", "构建没有在时限内完成。", "建置沒有在時限內完成。"),
  "start-failed": text("The program failed before it was ready.", "程序还没就绪就出错了。", "程式還沒就緒就出錯了。"),
  "start-timed-out": text(
    "The program never said that it was ready.",
    "程序一直没有表示就绪。",
    "程式一直沒有表示就緒。",
  ),
};

export function setbackProblem({ stage, how, said }: Setback, { protocol, build }: ProgramKind): Finding {
  const mistake = `${stage}-${how}` as const;
  const command = build?.join(" ");
  const buildIt = text(
    `Run \`${command}\` yourself, and mend the first error that it names.`,
    `请自己运行 \`${command}\`，先修正它报告的第一个错误。`,
    `請自己執行 \`${command}\`，先修正它回報的第一個錯誤。`,
  );
  return {
    mistake,
    problem: joinSentences(WHAT_HAPPENED[mistake], said === "" ? undefined : verbatim(said)),
    hint: stage === "build" ? buildIt : GREETINGS[protocol],
  };
}
