// The numbered problems that a student last saw in a course repository, so that `try 2` outlives an edit.
// They are kept in the user's cache folder, because grading never changes a submission.
import { mkdirSync, readFileSync, realpathSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import envPaths from "env-paths";
import * as v from "valibot";
import { sha256 } from "../base/digest.ts";
import { GraderError } from "../base/errors.ts";
import { text } from "../base/text.ts";
import { runFlagsSchema } from "./run-flags.ts";
import { type Ticket, ticketSchema } from "./ticket.ts";

const lastRunSchema = v.object({
  formatVersion: v.literal(1),
  path: v.string(),
  flags: runFlagsSchema,
  tickets: v.array(ticketSchema),
});
export type LastRun = Omit<v.InferOutput<typeof lastRunSchema>, "formatVersion">;

/** Whether a course repository's `npm run` started the grader. The current folder is then the repository. */
export const isInCourseRepository = (): boolean => process.env.TOOLGRADE_NPM_SCRIPTS === "1";

function lastRunFile(): string {
  const repository = sha256(realpathSync(".")).slice(0, 32);
  return join(envPaths("toolgrade", { suffix: "" }).cache, "last-run", `${repository}.json`);
}

/** Says whether it worked. A home folder that can't be written is no reason to withhold a grade. */
export function rememberRun(run: LastRun): boolean {
  try {
    const file = lastRunFile();
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, JSON.stringify({ formatVersion: 1, ...run }));
    return true;
  } catch {
    return false;
  }
}

export function recallRun(): LastRun | undefined {
  if (!isInCourseRepository()) return undefined;
  try {
    return v.parse(lastRunSchema, JSON.parse(readFileSync(lastRunFile(), "utf8")));
  } catch {
    return undefined;
  }
}

export const isProblemNumber = (argument: string | undefined): boolean => /^\d{1,3}$/.test(argument ?? "");

export function ticketNumbered(number: number, tickets: readonly Ticket[]): Ticket {
  const ticket = tickets[number - 1];
  if (ticket) return ticket;
  const known = tickets.map((_, index) => index + 1).join(", ");
  throw new GraderError(
    tickets.length === 0
      ? text(
          `There is no problem ${number}: the report has no numbered problem.`,
          `没有问题 ${number}：报告里没有带编号的问题。`,
          `沒有問題 ${number}：報告裡沒有帶編號的問題。`,
        )
      : text(
          `There is no problem ${number}. The report has only: ${known}.`,
          `没有问题 ${number}。报告里只有问题 ${known}。`,
          `沒有問題 ${number}。報告裡只有問題 ${known}。`,
        ),
  );
}
