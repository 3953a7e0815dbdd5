import { ensureBuilt } from "./checkout.mjs";

await ensureBuilt();
const { parseCLI, startVitest } = await import("vitest/node");
const { filter, options } = parseCLI(["vitest", "run", ...process.argv.slice(2)]);
// A file that is named is run, whichever project has it.
const project = options.project ?? (filter.length > 0 ? undefined : "grader*");
const vitest = await startVitest("test", filter, { ...options, project, watch: false });
await vitest.close();
