import { type Command, InvalidArgumentError, Option } from "commander";
import { langOfLocale } from "../base/lang.ts";
import { LANGS, type Lang } from "../base/text.ts";
import type { Choices } from "../grade/settings.ts";
import { type CourseConfig, findConfig, readConfig } from "../lesson/config.ts";

export interface CourseFlags extends Choices {
  /** False with --no-config. */
  readonly config?: string | false;
}

export const langOption = (): Option =>
  new Option("--lang <lang>", "the language of the messages (default: from the locale)").choices(LANGS);

export const pythonOption = (): Option =>
  new Option("--python <path>", "the Python interpreter, for example a virtual environment's");

export const runtimeOption = (byDefault = "process"): Option =>
  new Option(
    "--runtime <name>",
    `where programs run; browser contains them in the installed Chrome, Edge or Chromium (default: ${byDefault})`,
  ).choices(["process", "browser"]);

/** The flags that say which lesson, and in which language. */
export function withLessonOptions(command: Command): Command {
  return command
    .option("--lesson <id|dir>", "a built-in lesson, or a lesson's folder (default: the one in toolgrade.json)")
    .addOption(langOption())
    .option("--config <file>", "the course's toolgrade.json (default: the nearest, from the current folder up)")
    .option("--no-config", "read no toolgrade.json");
}

/** The flags of every command that runs student code. */
export function withRunOptions(command: Command): Command {
  return withLessonOptions(command)
    .option("--seed <n>", "seeds the generated inputs", wholeNumber)
    .addOption(pythonOption())
    .option("--node-modules <dir>", "a node_modules folder whose packages submissions may import")
    .option("--time-scale <factor>", "multiplies every time limit, for slow machines", positiveNumber);
}

/** The course's config is the one where the command is run, never one that lies in a submission elsewhere. */
export function configOf({ config }: CourseFlags): CourseConfig {
  return readConfig(config === false ? undefined : (config ?? findConfig(".")));
}

/** The language to complain in, also where the config is what is wrong. */
export function chosenLang(flags: CourseFlags): Lang {
  try {
    return flags.lang ?? configOf(flags).lang ?? langOfLocale();
  } catch {
    return langOfLocale();
  }
}

export function wholeNumber(value: string): number {
  if (!/^-?\d+$/.test(value) || !Number.isSafeInteger(Number(value)))
    throw new InvalidArgumentError("Give a whole number.");
  return Number(value);
}

function positiveNumber(value: string): number {
  if (!(Number(value) > 0 && Number.isFinite(Number(value)))) throw new InvalidArgumentError("Give a number above 0.");
  return Number(value);
}

export function example(...commands: string[]): string {
  return `\nExample${commands.length > 1 ? "s" : ""}:\n${commands.map((command) => `  toolgrade ${command}`).join("\n")}`;
}
