import { userInfo } from "node:os";
import { type Command, InvalidArgumentError, Option } from "commander";
import { LANGS, type Lang, text } from "../../base/text.ts";
import type { Runtime } from "../../runtime/hosted/runtime.ts";
import { example, runtimeOption, wholeNumber } from "../options.ts";

interface Flags {
  readonly port?: number;
  readonly open: boolean;
  readonly by?: string;
  readonly lang?: Lang;
  readonly runtime?: Runtime["name"];
}

export function addReview(program: Command): void {
  program
    .command("review")
    .description("mark a graded class in the browser: read code, comment, give points, settle appeals")
    .argument("<dir>", "the --out folder of `batch` or `merge`")
    .option("--port <n>", "on 127.0.0.1 (default: any free one)", port)
    .option("--no-open", "only print the address")
    .option("--by <name>", "signs your decisions, for students to read (default: your user name)")
    .addOption(
      new Option("--lang <lang>", "the language of the interface (default: that of the results)").choices(LANGS),
    )
    .addOption(runtimeOption("as the class was graded"))
    .addHelpText("after", example('review results --by "Your Name"'))
    .action(review);
}

function port(value: string): number {
  const number = wholeNumber(value);
  if (number < 0 || number > 65_535) throw new InvalidArgumentError("Give a number from 0 to 65535.");
  return number;
}

const RUNNING = text(
  "Whoever has this address can change grades. Press Ctrl+C to stop; every edit is saved as you make it.",
  "任何拿到此地址的人都能修改成绩。按 Ctrl+C 停止；每次修改都会立即保存。",
  "任何拿到此網址的人都能修改成績。按 Ctrl+C 停止；每次修改都會立即儲存。",
);

async function review(folder: string, flags: Flags): Promise<void> {
  const [{ serveReview }, { default: open }] = await Promise.all([import("../../review/server.ts"), import("open")]);
  const { url, ticketUrl, lang, close } = await serveReview(folder, { ...flags, by: flags.by ?? userName() });
  const stopped = new Promise((resolve) => {
    for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.once(signal, resolve);
  });
  process.stdout.write(`${url}\n`);
  process.stderr.write(`${RUNNING[lang]}\n`);
  // Where there is no browser, the printed address serves.
  if (flags.open) open(ticketUrl).catch(() => undefined);
  await stopped;
  await close();
}

/** In a container, a user may have none. */
function userName(): string {
  try {
    return userInfo().username;
  } catch {
    return "";
  }
}
