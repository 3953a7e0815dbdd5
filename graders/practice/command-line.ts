// Commands that a reader can paste into bash, PowerShell or cmd.
import { basename, delimiter, dirname, relative, sep } from "node:path";
import { packagePath } from "../base/package.ts";
import { isInCourseRepository } from "./last-run.ts";

// PowerShell splits a word such as `-a.b`, and reads a comma or a leading @.
const BARE = /^(--?[a-z\d-]+|[\p{L}\p{N}_./][\p{L}\p{N}_./:-]*)$/u;
// Inside double quotes, bash or PowerShell still reads these.
const ACTIVE = /["$`!\\“”„]/;

/** Bare or in double quotes, a word means the same in all three. Any other is quoted for this system's usual shell. */
export function quoted(word: string, isWindows = process.platform === "win32"): string {
  const portable = isWindows ? word.replaceAll("\\", "/") : word;
  if (BARE.test(portable)) return portable;
  if (!(isWindows ? /["$`“”„]/ : ACTIVE).test(portable)) return `"${portable}"`;
  return `'${isWindows ? portable.replace(/['‘’‚‛]/g, "$&$&") : portable.replaceAll("'", "'\\''")}'`;
}

/** How the user can start this very grader again. npm puts it on the PATH only while a script runs. */
function graderCommand(): string[] {
  const started = process.argv[1] ?? "";
  const isOnPath = basename(started) === "toolgrade" && process.env.PATH?.split(delimiter).includes(dirname(started));
  if (isOnPath && !process.env.npm_execpath) return ["toolgrade"];
  const cli = packagePath("dist", "cli.cjs");
  const near = relative(".", cli);
  return ["node", near.startsWith(`..${sep}`) ? cli : near];
}

export function commandLine(...args: string[]): string {
  return [...graderCommand(), ...args].map((word) => quoted(word)).join(" ");
}

/** For a command without flags, which PowerShell could drop on their way through npm. */
export function scriptLine(...args: string[]): string {
  return isInCourseRepository() ? ["npm run", ...args].join(" ") : commandLine(...args);
}
