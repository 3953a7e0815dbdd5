import { type Command, Option } from "commander";
import type { GradeFlags } from "../grade-flags.ts";
import { configOf, example, runtimeOption, withRunOptions } from "../options.ts";
import { addOutput, FORMAT_NAMES } from "../outputs.ts";

export function addGrade(program: Command): void {
  withRunOptions(program.command("grade"))
    .description("grade one submission, or every assignment of a course")
    .argument("[path]", "a file or a folder, or in a course an assignment's id", ".")
    .addOption(new Option("--format <name>", "the report on standard output").choices(FORMAT_NAMES).default("pretty"))
    .option("--report <format=file>", "also write this report to a file (repeatable)", addOutput)
    .option(
      "--only <check>",
      "run only this check (repeatable); the result is not a grade",
      (id, earlier: string[] = []) => [...earlier, id],
    )
    .option("--hidden", "also run the checks that the course hides from students")
    .option("--since <commit>", "in a course, grade only the assignments that have changed since this git commit")
    .option("--watch", "grade again on every save")
    .option("--sandbox", "contain the submission, as batch does (Linux, with bubblewrap)")
    .addOption(runtimeOption())
    .option("--no-sandbox", "with --runtime browser: go on where the browser can't start its own sandbox")
    .addHelpText("after", example("grade", "grade --watch", "grade my-work --lang zh-CN --report junit=results.xml"))
    .action(grade);
}

async function grade(path: string, flags: GradeFlags): Promise<void> {
  const config = configOf(flags);
  if (config.assignments) await (await import("../course-grading.ts")).gradeInCourse(path, flags, config);
  else if (flags.watch) await (await import("../watching.ts")).gradeOnSave(path, flags);
  else await (await import("../grading.ts")).gradeOnce(path, flags);
}
