import { type Command, Option } from "commander";
import { example, runtimeOption, withRunOptions } from "../options.ts";

export function addTry(program: Command): void {
  withRunOptions(program.command("try"))
    .description("follow one request through a submission: request, execution, result")
    .argument("[request]", "a request, or the number of a problem in the report (default: standard input)")
    .argument("[path]", "a file or a folder (default: the current folder)")
    .allowExcessArguments()
    .option("--file <file>", "read the request from a file, for shells that mangle quotes")
    .addOption(new Option("--replay <code>", "replay a failure, by the code that its report printed").conflicts("file"))
    .option("--hidden", "also know the checks that the course hides from students")
    .option("--sandbox", "contain the submission, as batch does (Linux, with bubblewrap)")
    .addOption(runtimeOption())
    .option("--no-sandbox", "with --runtime browser: go on where the browser can't start its own sandbox")
    .addHelpText(
      "after",
      example("try 2", `try '{"name":"send_email","arguments":{}}' my-work`, "try --file request.json"),
    )
    .action(async (_request, _path, flags, command: Command) =>
      (await import("../trying.ts")).tryIt(command.args, flags),
    );
}
