import type { Command } from "commander";
import { type CourseFlags, chosenLang, example, langOption } from "../options.ts";
import { terminalStyle } from "../terminal.ts";

export function addLessons(program: Command): void {
  program
    .command("lessons")
    .description("list the built-in lessons")
    .addOption(langOption())
    .addHelpText("after", example("lessons --lang zh-CN"))
    .action(async (flags: CourseFlags) => {
      const { lessonSummaries } = await import("../../practice/catalogue.ts");
      const { renderLessons } = await import("../../report/catalogue.ts");
      const lang = chosenLang(flags);
      process.stdout.write(renderLessons(lessonSummaries(lang), lang, terminalStyle()));
    });
}
