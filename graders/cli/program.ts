import { Command, CommanderError } from "commander";
import { VERSION } from "../base/package.ts";
import { addBatch } from "./commands/batch.ts";
import { addDoctor } from "./commands/doctor.ts";
import { addExplain } from "./commands/explain.ts";
import { addExport } from "./commands/export.ts";
import { addGrade } from "./commands/grade.ts";
import { addInit } from "./commands/init.ts";
import { addLessons } from "./commands/lessons.ts";
import { addMerge } from "./commands/merge.ts";
import { addNew } from "./commands/new.ts";
import { addRehearse } from "./commands/rehearse.ts";
import { addReview } from "./commands/review.ts";
import { addSite } from "./commands/site.ts";
import { addTry } from "./commands/try.ts";
import { addVerify } from "./commands/verify.ts";
import { complain, complainOf } from "./complain.ts";
import { EXIT } from "./exit-codes.ts";
import { chosenLang } from "./options.ts";

/** Each only declares its flags. What a command needs in order to run is imported when it runs. */
const COMMANDS: readonly ((program: Command) => void)[] = [
  addGrade,
  addTry,
  addRehearse,
  addExplain,
  addLessons,
  addBatch,
  addMerge,
  addReview,
  addInit,
  addSite,
  addNew,
  addExport,
  addVerify,
  addDoctor,
];

export async function run(args: readonly string[]): Promise<void> {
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
  for (const add of COMMANDS) add(program);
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
