#!/usr/bin/env node
// Built as CommonJS, since Node's loader of ES modules takes a twentieth of a whole run to start.
import { runCached } from "./cached-script.ts";

declare const BUNDLE_ID: string;

const args = process.argv.slice(2);
// A cache holds what its first run needed, so each command has its own, and a run that did little leaves none.
const command = /^[a-z]+$/.exec(args[0] ?? "")?.[0];
const { exports: parts, save } = runCached<typeof import("./grade-alone.ts")>(
  `${__dirname}/${command === "grade" ? "grade" : "grader"}.cjs`,
  `${BUNDLE_ID}-${command}`,
);
void parts.cli(args).then(() => {
  if (process.exitCode !== 2 && !args.some((arg) => /^(-h|-*help|--watch)$/.test(arg))) save();
});
