import { followUpCommands } from "../practice/follow-up.ts";
import type { TerminalStyle } from "../report/style.ts";
import type { Report } from "../schemas/report.generated.ts";
import type { GradeFlags } from "./grade-flags.ts";
import { terminalStyle } from "./terminal.ts";

/** Only a report that a person reads has numbered problems to follow up. */
export function styleFor(report: Report, path: string, flags: GradeFlags): TerminalStyle {
  return { ...terminalStyle(), ...(flags.format === "pretty" && followUpCommands(report, path, flags)) };
}
