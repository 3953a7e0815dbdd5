// A request that a student gives `try`: from a file, from standard input, or typed at a prompt.
import { createReadStream } from "node:fs";
import { createInterface } from "node:readline";
import { GraderError, messageOf } from "../base/errors.ts";
import { type Lang, type Text, text } from "../base/text.ts";

const LARGEST_MEGABYTES = 1;

const PROMPT = text(
  "Type or paste a request on one line, then press Enter.",
  "请在一行内输入或粘贴一个请求，然后按回车。",
  "請在一行內輸入或貼上一個請求，然後按 Enter。",
);

/** Standard input where there is no file. One last line break is the editor's or the shell's, and is dropped. */
export async function readRequest(file: string | undefined, lang: Lang): Promise<string> {
  if (file === undefined && process.stdin.isTTY) return ask(lang);
  try {
    const chunks: Buffer[] = [];
    let size = 0;
    for await (const chunk of file === undefined ? process.stdin : createReadStream(file)) {
      size += chunk.length;
      if (size > LARGEST_MEGABYTES * 2 ** 20) throw new Error(`> ${LARGEST_MEGABYTES} MB`);
      chunks.push(chunk);
    }
    return new TextDecoder("utf-8", { fatal: true }).decode(Buffer.concat(chunks)).replace(/\r?\n$/, "");
  } catch (cause) {
    const [source, reason] = [file ?? "stdin", messageOf(cause)];
    throw new GraderError(
      text(
        `${source} can't be read as a request in UTF-8, of ${LARGEST_MEGABYTES} MB at most: ${reason}`,
        `无法把 ${source} 作为请求读取（须为 UTF-8 编码，不超过 ${LARGEST_MEGABYTES} MB）：${reason}`,
        `無法將 ${source} 當作請求讀取（須為 UTF-8 編碼，不超過 ${LARGEST_MEGABYTES} MB）：${reason}`,
      ),
      { cause },
    );
  }
}

async function ask(lang: Lang): Promise<string> {
  const terminal = createInterface({ input: process.stdin, output: process.stderr });
  terminal.on("SIGINT", () => terminal.close());
  process.stderr.write(`${PROMPT[lang]}\n`);
  terminal.prompt();
  try {
    for await (const line of terminal) return line;
  } finally {
    terminal.close();
    process.stderr.write("\n");
  }
  throw new GraderError(text("No request was given.", "没有输入请求。", "沒有輸入請求。"));
}

/** Windows shells drop the double quotes of an argument, and cmd keeps its single ones. */
export function mangledQuotesNote(argument: string, command: string): Text | undefined {
  if (!/^'?\{\s*\w+\s*:[^"]*$|^'\{.*\}'$/s.test(argument)) return undefined;
  return text(
    `Your shell may have changed this request's quotes. Run \`${command}\` on its own, and paste the request when it asks.`,
    `终端可能改动了这个请求里的引号。请单独运行 \`${command}\`，等它提示时再粘贴请求。`,
    `終端機可能改動了這個請求裡的引號。請單獨執行 \`${command}\`，等它提示時再貼上請求。`,
  );
}
