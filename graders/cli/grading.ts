import { gradeSubmission } from "../grade/grade.ts";
import { isUndecided } from "../grade/needs-computer.ts";
import { EXIT } from "./exit-codes.ts";
import { type GradeFlags, optionsFor } from "./grade-flags.ts";
import { writeOutputs } from "./outputs.ts";

export async function gradeOnce(path: string, flags: GradeFlags): Promise<void> {
  const report = await gradeSubmission(path, await optionsFor(path, flags));
  const { styleFor } = await import("./report-style.ts");
  await writeOutputs(report, [...(flags.report ?? []), { format: flags.format }], path, styleFor(report, path, flags));
  process.exitCode = report.passed ? EXIT.passed : isUndecided(report) ? EXIT.notGraded : EXIT.notPassed;
}
