import { onExit } from "signal-exit";
import { type Lang, text } from "../base/text.ts";
import { type BatchOptions, runBatch } from "../classroom/run/run-batch.ts";
import { concludeClass } from "./class-summary.ts";
import { progressDisplay } from "./progress.ts";

const STOPPED = text(
  "Stopped. Run the same command to go on from here.",
  "已停止。再次运行同一条命令即可从这里继续。",
  "已停止。再次執行同一個指令即可從這裡繼續。",
);

/** A batch with its progress on standard error and its summary on standard output. */
export async function runClass(options: BatchOptions, lang: Lang): Promise<void> {
  const display = progressDisplay(process.stderr, lang);
  const forget = onExit((_, signal) => {
    display.end();
    if (signal) process.stderr.write(`${STOPPED[lang]}\n`);
  });
  const batch = await runBatch({
    ...options,
    onProgress: (progress) => display.update(progress),
  }).finally(() => {
    forget();
    display.end();
  });
  concludeClass(batch, options.out);
}
