import { type Command, InvalidArgumentError } from "commander";
import type { Shard } from "../../classroom/folder/run-record.ts";
import type { BatchOptions } from "../../classroom/run/run-batch.ts";
import { chosenLang, example, runtimeOption, wholeNumber, withRunOptions } from "../options.ts";

export function addBatch(program: Command): void {
  withRunOptions(program.command("batch"))
    .description("grade a whole class: a gradebook, feedback pages and a dashboard")
    .argument("<input>", "a folder or a zip: plain, git clones, or an LMS's bulk download")
    .requiredOption("--out <dir>", "where the results go; a rerun there grades only what has changed")
    .option("--jobs <n>", "how many submissions to grade at once (default: the number of cores)", wholeNumber)
    .addOption(runtimeOption())
    .option("--no-sandbox", "run students' code uncontained, with all your rights; a browser, without its own sandbox")
    .option("--shard <k/n>", "grade the k-th of n parts of the class, for `merge`; needs --seed", shard)
    .option("--zip-encoding <name>", "of names that a zip does not mark as Unicode, such as gb18030 (default: utf-8)")
    .option("--roster <file>", "a list of students (CSV or .xlsx), or an LMS's gradebook to fill in")
    .option("--roster-encoding <name>", "of the roster and the overrides, such as gb18030 (default: utf-8)")
    .option("--column <assignment>", "the gradebook's assignment to fill in, by title or number")
    .option(
      "--overrides <file>",
      "your own decisions (CSV or .xlsx): a score, replacement, adjust, comment, due or manual points",
    )
    .addHelpText(
      "after",
      example(
        "batch submissions.zip --out results",
        'batch submissions.zip --out results --roster grades.csv --column "HW 3"',
      ),
    )
    .action(batch);
  // How batch and review grade one student in a process of their own.
  program
    .command("grade-apart", { hidden: true })
    .action(async () => (await import("../../classroom/run/apart.ts")).answerOrder());
}

function shard(value: string): Shard {
  const [, index, count] = /^(\d+)\/(\d+)$/.exec(value) ?? [];
  if (index === undefined) throw new InvalidArgumentError("Give K/N, such as 1/4.");
  return { index: Number(index), count: Number(count) };
}

async function batch(input: string, flags: Omit<BatchOptions, "input">, command: Command): Promise<void> {
  const [{ runClass }, { findClassConfig }] = await Promise.all([
    import("../run-class.ts"),
    import("../../classroom/run/class-config.ts"),
  ]);
  const config = flags.config ?? findClassConfig(input) ?? false;
  // An error's language comes from the same file.
  command.setOptionValue("config", config);
  await runClass({ ...flags, input, config }, chosenLang({ lang: flags.lang, config }));
}
