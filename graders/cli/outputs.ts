import { mkdirSync, statSync, writeFileSync } from "node:fs";
import { dirname, relative, sep } from "node:path";
import { InvalidArgumentError } from "commander";
import { FORMATS, type FormatName } from "../report/formats.ts";
import type { TerminalStyle } from "../report/style.ts";
import type { Report } from "../schemas/report.generated.ts";
import { PLAIN_STYLE } from "./terminal.ts";

/** A report to write: to a file, or to standard output. */
export interface Output {
  readonly format: FormatName;
  readonly file?: string;
}

export const FORMAT_NAMES = Object.keys(FORMATS) as FormatName[];

/** Collects `--report FORMAT=FILE`. */
export function addOutput(value: string, earlier: readonly Output[] = []): Output[] {
  const format = FORMAT_NAMES.find((name) => value.startsWith(`${name}=`));
  const file = value.slice(value.indexOf("=") + 1);
  if (!format || file === "")
    throw new InvalidArgumentError(`Give FORMAT=FILE, with one of ${FORMAT_NAMES.join(", ")}.`);
  return [...earlier, { format, file }];
}

export async function writeOutputs(
  report: Report,
  outputs: readonly Output[],
  submission: string,
  style: TerminalStyle,
): Promise<void> {
  for (const output of outputs) write(output, await rendered(report, output, submission, style));
}

export async function rendered(
  report: Report,
  { format, file }: Output,
  submission: string,
  style: TerminalStyle,
): Promise<string> {
  const isFile = statSync(submission, { throwIfNoEntry: false })?.isFile();
  const submissionDir = relative(".", isFile ? dirname(submission) : submission).replaceAll(sep, "/");
  const render = await FORMATS[format]();
  return render(report, { style: file === undefined ? style : PLAIN_STYLE, env: process.env, submissionDir });
}

export function write({ file }: Output, content: string): void {
  if (file === undefined) {
    process.stdout.write(content);
  } else {
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, content);
  }
}
