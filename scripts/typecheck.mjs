// Code that runs in a page has other globals, and so a tsconfig.json of its own.
import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { root } from "./checkout.mjs";

const PROJECTS = [".", "graders/classroom/dashboard/browser", "graders/review/browser", "graders/runtime/web/browser"];

for (const project of PROJECTS) {
  const args = [join(root, "node_modules/typescript/bin/tsc"), "-p", project];
  if (spawnSync(process.execPath, args, { cwd: root, stdio: "inherit" }).status !== 0) process.exitCode = 1;
}
