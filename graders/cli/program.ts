import { Command, CommanderError } from "commander";
import { VERSION } from "../base/package.ts";
import { complain, complainOf } from "./complain.ts";
import { EXIT } from "./exit-codes.ts";
import { chosenLang } from "./options.ts";

export async function run(args: readonly string[], commands: readonly ((program: Command) => void)[]): Promise<void> {
  const program = new Command("toolgrade")
    .description("Grades students' tool-calling programs. A model's request is not a result.")
    .version(VERSION)
    .exitOverride()
    .configureOutput({
      outputError: (message) =>
        complain(
          message
            .replace(/^error: /, "")
            .trim()
            .replaceAll("\n", " "),
        ),
    });
  for (const add of commands) add(program);
  let running = program;
  program.hook("preAction", (_, command) => {
    running = command;
  });
  // A reader such as `head` may close the pipe early.
  process.stdout.on("error", (error: NodeJS.ErrnoException) => {
    if (error.code !== "EPIPE") fail(error, running);
  });
  // Node ends with status 0, which means "passed", once nothing is left that could settle a promise.
  const abandoned = (): void => fail(new Error("it was waiting for a promise that never settles"), running);
  process.once("beforeExit", abandoned);
  try {
    await program.parseAsync(args, { from: "user" });
  } catch (error) {
    if (error instanceof CommanderError) process.exitCode = error.exitCode === 0 ? EXIT.passed : EXIT.notGraded;
    else fail(error, running);
  }
  process.off("beforeExit", abandoned);
}

function fail(error: unknown, command: Command): void {
  complainOf(error, chosenLang(command.opts()));
  process.exitCode = EXIT.notGraded;
}
