import type { TerminalStyle } from "../report/style.ts";
import type { Report } from "../schemas/report.generated.ts";
import { commandLine, scriptLine } from "./command-line.ts";
import { isInCourseRepository, rememberRun } from "./last-run.ts";
import { asArguments, type RunFlags, runFlagsIn } from "./run-flags.ts";
import { ticketsOf } from "./ticket.ts";
import { encodeTicket } from "./ticket-code.ts";

/** The commands that a report prints under its problems. In a course repository, it remembers what they refer to. */
export function followUpCommands(report: Report, path: string, flags: RunFlags): Partial<TerminalStyle> {
  const tickets = ticketsOf(report);
  if (isInCourseRepository() && rememberRun({ path, flags: runFlagsIn(flags), tickets })) {
    return {
      replayCommand: (number) => scriptLine("try", String(number)),
      explainCommand: (checkId) => scriptLine("explain", checkId),
    };
  }
  const where = path === "." ? [] : [path.replace(/^-/, "./-")];
  return {
    replayCommand(number) {
      const ticket = tickets[number - 1];
      return ticket && commandLine("try", ...where, ...asArguments(flags), "--replay", encodeTicket(ticket));
    },
  };
}
