// The entry of dist/grade.cjs. A bundle's size is paid for at each start, and `grade` needs less than half of the whole.
import { addGrade } from "../cli/commands/grade.ts";
import { run } from "../cli/program.ts";

export const cli = (args: readonly string[]): Promise<void> => run(args, [addGrade]);
