import type { Command } from "commander";
import { example, withRunOptions } from "../options.ts";

const COMMANDS = {
  run: "run your file against the lesson's scripted model, and print each request, execution and result",
  chat: "the same for the questions that you type",
};

export function addRehearse(program: Command): void {
  for (const [name, description] of Object.entries(COMMANDS)) {
    withRunOptions(program.command(name))
      .description(description)
      .argument("[path]", "a file or a folder (default: the current folder)")
      .option("--sandbox", "contain the submission, as batch does (Linux, with bubblewrap)")
      .addHelpText("after", example(name, `${name} my-work`))
      .action(async (path = ".", flags) => (await import("../rehearsing.ts")).rehearse(path, flags, name === "run"));
  }
}
