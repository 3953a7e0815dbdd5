import { isDeepStrictEqual } from "node:util";
import { gradeSubmission } from "../grade/grade.ts";
import { watchAndGrade } from "../practice/watch.ts";
import { renderProgress, watchingLine } from "../report/progress.ts";
import { openSubmission } from "../runtime/submission/submission.ts";
import type { Report } from "../schemas/report.generated.ts";
import { complainOf } from "./complain.ts";
import { type GradeFlags, optionsFor } from "./grade-flags.ts";
import { chosenLang, configOf } from "./options.ts";
import { writeOutputs } from "./outputs.ts";
import { styleFor } from "./report-style.ts";
import { terminalStyle } from "./terminal.ts";

// The cursor goes home and the screen is erased. What has scrolled away stays.
const CLEAR = "\x1b[H\x1b[J";

/** For one of a course's assignments, which are watched together. */
export interface InCourse {
  /** The page that stands above this assignment's. */
  heading(report: Report): Promise<string>;
  readonly readerGone: AbortSignal;
}

export function whenReaderGoes(): AbortSignal {
  const gone = new AbortController();
  process.stdout.on("error", () => gone.abort());
  return gone.signal;
}

export const freshPage = (): string => (process.stdout.isTTY && process.env.TERM !== "dumb" ? CLEAR : "\n");

/** `grade --watch`. Ctrl-C ends it as it ends `grade`: the runtime removes its processes and files on the way out. */
export async function gradeOnSave(path: string, flags: GradeFlags, course?: InCourse): Promise<void> {
  // What is wrong from the start ends the command.
  openSubmission(path);
  let config = configOf(flags);
  let options = await optionsFor(path, flags);
  const isPretty = flags.format === "pretty";
  const { stdout } = process;
  await watchAndGrade(
    {
      path,
      config: course ? undefined : config.path,
      waits: course !== undefined,
      async grade(signal) {
        const current = configOf(flags);
        if (!isDeepStrictEqual(current, config)) [options, config] = [await optionsFor(path, flags), current];
        return gradeSubmission(path, { ...options, signal });
      },
      async show(report, previous) {
        const heading = (await course?.heading(report)) ?? "";
        const style = styleFor(report, path, flags);
        await writeOutputs(
          report,
          [...(flags.report ?? []), ...(isPretty ? [] : [{ format: flags.format }])],
          path,
          style,
        );
        if (isPretty)
          stdout.write(
            freshPage() + heading + renderProgress(report, previous, style) + watchingLine(report.lang, style),
          );
      },
      complain(error) {
        const lang = chosenLang(flags);
        if (isPretty) stdout.write(freshPage());
        complainOf(error, lang);
        if (isPretty) stdout.write(watchingLine(lang, terminalStyle()));
      },
    },
    course?.readerGone ?? whenReaderGoes(),
  );
}
