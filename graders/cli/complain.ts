import { inspect } from "node:util";
import { GraderError, messageOf } from "../base/errors.ts";
import { type Lang, text } from "../base/text.ts";
import { safeReason } from "../report/log-safe.ts";

const DEBUG_LINES = 100;

/** One line on standard error. */
export function complain(message: string): void {
  process.stderr.write(`toolgrade: ${safeReason(message)}\n`);
}

export function complainOf(error: unknown, lang: Lang): void {
  const reason = messageOf(error);
  const unexpected = text(
    `The grader could not do its work: ${reason}`,
    `评分器无法完成工作：${reason}`,
    `評分器無法完成工作：${reason}`,
  );
  complain((error instanceof GraderError ? error.text : unexpected)[lang]);
  if (process.env.TOOLGRADE_DEBUG) console.error(inspect(error).split("\n", DEBUG_LINES).map(safeReason).join("\n"));
}
