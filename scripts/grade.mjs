// `npm run grade` in a checkout: builds what is needed, then becomes the grader.
import { existsSync } from "node:fs";
import { join, relative } from "node:path";
import { pathToFileURL } from "node:url";
import { ensureBuilt, root } from "./checkout.mjs";

await ensureBuilt();
// npm has moved to the project's root, but the user's paths start where they were.
process.chdir(process.env.INIT_CWD ?? ".");
const args = process.argv.slice(2);
const takesNoValue = /^--(watch|sandbox|hidden|no-.*|.*=.*)$/;
const hasPath = args.some((arg, index) => {
  const previous = args[index - 1] ?? "";
  return !arg.startsWith("-") && (!previous.startsWith("--") || takesNoValue.test(previous));
});
if (!hasPath && relative(root, ".") === "" && !args.includes("--help")) {
  const named = args.includes("--lesson") ? args[args.indexOf("--lesson") + 1] : undefined;
  const lesson = named !== undefined && existsSync(join("lessons", named)) ? named : "time-tool";
  const solution = `lessons/${lesson}/solutions/python`;
  args.push(solution);
  process.once("beforeExit", () => {
    console.error(`\nThat was a shipped solution, ${solution}. To grade your own work:`);
    console.error("以上评的是自带的参考答案。要给自己的作业评分，请运行：\n  npm run grade -- PATH");
  });
}
process.argv.splice(2, Infinity, "grade", ...args);
await import(pathToFileURL(join(root, "dist", "cli.cjs")).href);
