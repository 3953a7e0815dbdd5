import { gradeSubmission } from "../grade/grade.ts";
import { recallRun, ticketNumbered } from "../practice/last-run.ts";
import { type Ticket, ticketsOf } from "../practice/ticket.ts";
import { optionsFor, placed, type SandboxFlags } from "./grade-flags.ts";

/** A problem of the report that the student last saw or, with none remembered, of the one that they would see now. */
export async function numberedProblem(
  number: number,
  givenPath: string | undefined,
  flags: SandboxFlags,
): Promise<{ ticket: Ticket; path: string; flags: SandboxFlags }> {
  const last = recallRun();
  const [path, chosen] = await placed(givenPath ?? last?.path ?? ".", { ...last?.flags, ...flags });
  const tickets = last?.tickets ?? ticketsOf(await gradeSubmission(path, await optionsFor(path, chosen)));
  return { ticket: ticketNumbered(number, tickets), path, flags: chosen };
}
