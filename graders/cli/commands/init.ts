import { type Command, InvalidArgumentError } from "commander";
import type { InitChoices } from "../../handout/repository.ts";
import { type CourseFlags, configOf, example, withLessonOptions } from "../options.ts";
import { terminalStyle } from "../terminal.ts";

export function addInit(program: Command): void {
  withLessonOptions(program.command("init"))
    .description("make the repository that students get; files that are there are kept")
    .argument("<dir>", "the repository's folder")
    .option("--starter <name>", "python or typescript (default: python)")
    .option("--grader <git-url>", "install the grader from URL#COMMIT in place of a packed copy", gitUrl)
    .addHelpText("after", example("init homework-1", "init homework-1 --starter typescript --lang zh-CN"))
    .action(async (folder: string, flags: CourseFlags & InitChoices) => {
      const [{ initRepository }, { renderInitialised }] = await Promise.all([
        import("../../handout/init.ts"),
        import("../../handout/init-summary.ts"),
      ]);
      const made = await initRepository(folder, flags, configOf(flags));
      process.stdout.write(renderInitialised(folder, made, terminalStyle()));
    });
}

/** Without a commit or a tag, the grader would change under the students' feet. */
function gitUrl(value: string): string {
  if (!/^((git\+)?(https?|ssh|file|git):\/\/|[\w.-]+@[\w.-]+:).+#\w[^#]*$/.test(value))
    throw new InvalidArgumentError("Give a git URL with a commit or tag, such as https://host/toolgrade.git#v1.0.0.");
  return value;
}
