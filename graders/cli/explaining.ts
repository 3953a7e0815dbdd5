import { settle } from "../grade/settings.ts";
import { checkSummaries } from "../practice/catalogue.ts";
import { isProblemNumber } from "../practice/last-run.ts";
import { renderReasons } from "../report/catalogue.ts";
import { placed } from "./grade-flags.ts";
import { numberedProblem } from "./numbered-problem.ts";
import { type CourseFlags, configOf } from "./options.ts";
import { terminalStyle } from "./terminal.ts";

export async function explain(check: string | undefined, given: CourseFlags): Promise<void> {
  const problem = isProblemNumber(check) ? await numberedProblem(Number(check), undefined, given) : undefined;
  const flags = problem?.flags ?? (await placed(".", given))[1];
  const options = await settle(flags, configOf(flags));
  const checks = checkSummaries(options, problem?.ticket.check ?? check);
  process.stdout.write(renderReasons(checks, options.lang, terminalStyle()));
}
