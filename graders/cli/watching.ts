import { isDeepStrictEqual } from "node:util";
import { gradeSubmission } from "../grade/grade.ts";
import { watchAndGrade } from "../practice/watch.ts";
import { renderProgress, watchingLine } from "../report/progress.ts";
import { openSubmission } from "../runtime/submission/submission.ts";
import { complainOf } from "./complain.ts";
import { type GradeFlags, optionsFor } from "./grade-flags.ts";
import { chosenLang, configOf } from "./options.ts";
import { writeOutputs } from "./outputs.ts";
import { styleFor } from "./report-style.ts";
import { terminalStyle } from "./terminal.ts";

// The cursor goes home and the screen is erased. What has scrolled away stays.
const CLEAR = "\x1b[H\x1b[J";

/** `grade --watch`. Ctrl-C ends it as it ends `grade`: the runtime removes its processes and files on the way out. */
export async function gradeOnSave(path: string, flags: GradeFlags): Promise<void> {
  // What is wrong from the start ends the command.
  openSubmission(path);
  let config = configOf(flags);
  let options = await optionsFor(path, flags);
  const isPretty = flags.format === "pretty";
  const { stdout } = process;
  const freshPage = stdout.isTTY && process.env.TERM !== "dumb" ? CLEAR : "\n";
  const readerGone = new AbortController();
  stdout.on("error", () => readerGone.abort());
  await watchAndGrade(
    {
      path,
      config: config.path,
      async grade(signal) {
        const current = configOf(flags);
        if (!isDeepStrictEqual(current, config)) [options, config] = [await optionsFor(path, flags), current];
        return gradeSubmission(path, { ...options, signal });
      },
      async show(report, previous) {
        const style = styleFor(report, path, flags);
        await writeOutputs(
          report,
          [...(flags.report ?? []), ...(isPretty ? [] : [{ format: flags.format }])],
          path,
          style,
        );
        if (isPretty)
          stdout.write(freshPage + renderProgress(report, previous, style) + watchingLine(report.lang, style));
      },
      complain(error) {
        const lang = chosenLang(flags);
        if (isPretty) stdout.write(freshPage);
        complainOf(error, lang);
        if (isPretty) stdout.write(watchingLine(lang, terminalStyle()));
      },
    },
    readerGone.signal,
  );
}
