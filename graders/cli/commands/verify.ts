import { type Command, InvalidArgumentError } from "commander";
import { EXIT } from "../exit-codes.ts";
import { type CourseFlags, configOf, example, wholeNumber, withRunOptions } from "../options.ts";
import { terminalStyle } from "../terminal.ts";

interface VerifyFlags extends CourseFlags {
  readonly mutants: boolean;
  readonly seeds: number;
  readonly strict?: boolean;
  readonly faultsTo?: string;
}

export function addVerify(program: Command): void {
  withRunOptions(program.command("verify"))
    .description("test a lesson's rubric against its solutions, starters, known faults and mutants")
    .argument("[lesson]", "the same as --lesson")
    .option("--no-mutants", "leave out the mutants, which take most of the time")
    .option("--seeds <n>", "how many seeds the solutions and known faults are graded under", countOfSeeds, 3)
    .option("--strict", "each known fault must cost only the checks that it names, and its examples must replay")
    .option("--faults-to <folder>", "verify nothing, but write each known fault there as a submission")
    .addHelpText("after", example("verify ./my-lesson", "verify ./my-lesson --no-mutants"))
    .action(verify);
}

function countOfSeeds(value: string): number {
  const count = wholeNumber(value);
  if (count < 1 || count > 100) throw new InvalidArgumentError("Give a number from 1 to 100.");
  return count;
}

async function verify(lesson: string | undefined, flags: VerifyFlags): Promise<void> {
  const [{ isSound, verifyLesson }, { renderVerification }, { settle }] = await Promise.all([
    import("../../authoring/verify/verify.ts"),
    import("../../authoring/verify/render.ts"),
    import("../../grade/settings.ts"),
  ]);
  // It is the lesson's own rubric that is tested, whatever a course has switched off.
  const config = configOf(flags);
  const assignments = config.assignments?.map(
    ({ weights: _, hiddenPoints: __, ...each }) => each,
  ) as typeof config.assignments;
  const options = await settle(
    { ...flags, lesson: lesson ?? flags.lesson, hidden: true },
    { ...config, weights: undefined, assignments },
  );
  if (flags.faultsTo !== undefined) {
    const { writeFaults } = await import("../../authoring/faults/known-faults.ts");
    for (const folder of writeFaults(options.lesson, flags.faultsTo)) process.stdout.write(`${folder}\n`);
    return;
  }
  const verification = await verifyLesson(options, flags, (done, total) => {
    if (process.stderr.isTTY) process.stderr.write(done < total ? `${done}/${total}\r` : `${" ".repeat(20)}\r`);
  });
  process.stdout.write(renderVerification(verification, options.lang, terminalStyle()));
  process.exitCode = isSound(verification) ? EXIT.passed : EXIT.notPassed;
}
