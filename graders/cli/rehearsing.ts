// The work of `run` and `chat`.
import { createInterface } from "node:readline";
import { type Lang, text } from "../base/text.ts";
import { visible } from "../base/visible.ts";
import { rehearse as play } from "../practice/rehearsal.ts";
import { renderScene, type Scene } from "../report/scene.ts";
import { EXIT } from "./exit-codes.ts";
import { optionsFor, type SandboxFlags } from "./grade-flags.ts";
import { terminalStyle } from "./terminal.ts";

const greeting = (example: string) =>
  text(
    `Type a question, such as: ${example}\nOr type a call for the model to make: a tool's name, then its arguments as JSON. Ctrl+C ends the chat.`,
    `请输入问题，例如：${example}\n也可以直接写出要模型发出的调用：先写工具名，再写 JSON 形式的参数。按 Ctrl+C 结束。`,
    `請輸入問題，例如：${example}\n也可以直接寫出要模型發出的呼叫：先寫工具名稱，再寫 JSON 形式的參數。按 Ctrl+C 結束。`,
  );

export async function rehearse(path: string, flags: SandboxFlags, asScript: boolean): Promise<void> {
  const options = await optionsFor(path, flags);
  const show = (scene: Scene): void => {
    process.stdout.write(renderScene(scene, terminalStyle()));
    if (scene.failed) process.exitCode = EXIT.notPassed;
  };
  await play(path, options, show, asScript ? undefined : (example) => typedQuestions(example, options.lang));
}

async function* typedQuestions(example: string, lang: Lang): AsyncIterable<string> {
  const { isTTY } = process.stdin;
  const terminal = createInterface({
    input: process.stdin,
    output: isTTY ? process.stderr : undefined,
    prompt: "\n> ",
  });
  let isOpen = true;
  terminal
    .on("SIGINT", () => terminal.close())
    .on("close", () => {
      isOpen = false;
    });
  if (isTTY) process.stderr.write(`${greeting(visible(example))[lang]}\n`);
  try {
    terminal.prompt();
    for await (const line of terminal) {
      if (line.trim() !== "") yield line.trim();
      if (isOpen) terminal.prompt();
    }
  } finally {
    terminal.close();
  }
}
