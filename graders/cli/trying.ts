// The work of `try`: which scenario is meant, and how it is shown.
import { GraderError } from "../base/errors.ts";
import { text } from "../base/text.ts";
import { scriptLine } from "../practice/command-line.ts";
import { isProblemNumber } from "../practice/last-run.ts";
import type { Ticket } from "../practice/ticket.ts";
import { decodeTicket } from "../practice/ticket-code.ts";
import { tryScenario, tryTicket } from "../practice/try.ts";
import { mangledQuotesNote, readRequest } from "../practice/typed-request.ts";
import { renderPretty } from "../report/pretty.ts";
import { renderTrial, type Trial } from "../report/trial.ts";
import type { Report } from "../schemas/report.generated.ts";
import { EXIT } from "./exit-codes.ts";
import { optionsFor, placed, type SandboxFlags } from "./grade-flags.ts";
import { numberedProblem } from "./numbered-problem.ts";
import { terminalStyle } from "./terminal.ts";

export interface TryFlags extends SandboxFlags {
  readonly file?: string;
  readonly replay?: string;
}

const ONE_CASE_ONLY = text(
  "That was one case. Grade again to see whether the whole check passes.",
  "这只是其中一个用例。请重新评分，看看整项检查是否通过。",
  "這只是其中一個案例。請重新評分，看看整項檢查是否通過。",
);

export async function tryIt(words: readonly string[], flags: TryFlags): Promise<void> {
  // Where a flag gives the request, the only argument is the path.
  const [request, path, ...rest] = (flags.file ?? flags.replay) === undefined ? words : [undefined, ...words];
  if (rest.length > 0) throw tooManyWords();
  if (isProblemNumber(request)) {
    const problem = await numberedProblem(Number(request), path, flags);
    return replay(problem.path, problem.ticket, problem.flags);
  }
  const [work, settled] = await placed(path ?? ".", flags);
  if (flags.replay !== undefined) return replay(work, decodeTicket(flags.replay), settled);
  const options = await optionsFor(work, settled);
  const raw = request === undefined || request === "-" ? await readRequest(flags.file, options.lang) : request;
  const note = request === undefined ? undefined : mangledQuotesNote(request, scriptLine("try"));
  show(await tryScenario(work, { steps: [raw] }, options), note && [note[options.lang]]);
}

async function replay(path: string, ticket: Ticket, flags: TryFlags): Promise<void> {
  const options = await optionsFor(path, flags);
  const seen = await tryTicket(path, ticket, options);
  show(seen, "kind" in seen && !seen.fault ? [ONE_CASE_ONLY[options.lang]] : []);
}

function show(seen: Trial | Report, notes?: readonly string[]): void {
  const isTrial = "kind" in seen;
  process.stdout.write(isTrial ? renderTrial(seen, terminalStyle(), notes) : renderPretty(seen, terminalStyle()));
  process.exitCode = (isTrial ? !seen.fault : seen.passed) ? EXIT.passed : EXIT.notPassed;
}

function tooManyWords(): GraderError {
  const command = scriptLine("try");
  return new GraderError(
    text(
      `There are too many arguments: your shell may have split the request. Run \`${command}\` on its own, and paste the request when it asks.`,
      `参数太多，终端可能把请求拆开了。请单独运行 \`${command}\`，等它提示时再粘贴请求。`,
      `引數太多，終端機可能把請求拆開了。請單獨執行 \`${command}\`，等它提示時再貼上請求。`,
    ),
  );
}
