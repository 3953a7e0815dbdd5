// The entry of dist/grader.cjs. A part is evaluated when it is first asked for.
export const cli = (args: readonly string[]): Promise<void> =>
  require("../cli/program.ts").run(args, require("../cli/commands/index.ts").COMMANDS);
export const build = (): unknown => require("./draw-requests.ts");
export const kit = (): unknown => require("../kit/index.ts");
export const library = (): unknown => require("../library/index.ts");
export const vitest = (): unknown => require("../library/vitest.ts");
export const job = (): unknown => require("../platforms/job/job.ts");
