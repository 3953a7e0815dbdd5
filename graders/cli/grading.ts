import { pythonOf } from "../grade/chosen-paths.ts";
import { FORMATS } from "../report/formats.ts";
import { headStart } from "../runtime/process/head-start.ts";
import type { Report } from "../schemas/report.generated.ts";
import { EXIT } from "./exit-codes.ts";
import type { GradeFlags } from "./grade-flags.ts";
import { configOf } from "./options.ts";
import { writeOutputs } from "./outputs.ts";

export async function gradeOnce(path: string, flags: GradeFlags): Promise<void> {
  const report = await reportOn(path, flags);
  const { styleFor } = await import("./report-style.ts");
  const { isUndecided } = await import("../grade/needs-computer.ts");
  await writeOutputs(report, [...(flags.report ?? []), { format: flags.format }], path, styleFor(report, path, flags));
  process.exitCode = report.passed ? EXIT.passed : isUndecided(report) ? EXIT.notGraded : EXIT.notPassed;
}

async function reportOn(path: string, flags: GradeFlags): Promise<Report> {
  const isUncontained = !flags.sandbox && flags.runtime !== "browser";
  const early = isUncontained ? headStart(path, { python: pythonOf(flags, configOf(flags)) }) : undefined;
  try {
    // So that the host is on its way before the rest is loaded.
    await new Promise(setImmediate);
    const { optionsFor } = await import("./grade-flags.ts");
    const { gradeSubmission } = await import("../grade/grade.ts");
    const grading = gradeSubmission(path, { runtime: early?.runtime, ...(await optionsFor(path, flags)) });
    // These load while the host is still starting.
    const printers = new Promise(setImmediate).then(() =>
      Promise.all([import("./report-style.ts"), FORMATS[flags.format]()]),
    );
    return (await Promise.all([grading, printers]))[0];
  } finally {
    await early?.end();
  }
}
