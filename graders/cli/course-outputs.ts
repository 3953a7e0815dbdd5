// Several assignments' reports in each format.
import { extname } from "node:path";
import { GraderError } from "../base/errors.ts";
import { type Lang, text } from "../base/text.ts";
import type { CourseConfig } from "../lesson/config.ts";
import { textOf } from "../lesson/lesson.ts";
import { commandLine } from "../practice/command-line.ts";
import { isInCourseRepository, rememberRun } from "../practice/last-run.ts";
import { asArguments } from "../practice/run-flags.ts";
import type { Place } from "../practice/whereabouts.ts";
import { ALL_DONE, NOTHING_CHANGED, nextUp, renderStandings } from "../report/course.ts";
import type { FormatName } from "../report/formats.ts";
import { renderGithubOutput } from "../report/github.ts";
import { jsonDocument } from "../report/json.ts";
import { renderProgress } from "../report/progress.ts";
import type { TerminalStyle } from "../report/style.ts";
import type { Report } from "../schemas/report.generated.ts";
import type { GradeFlags } from "./grade-flags.ts";
import { chosenLang } from "./options.ts";
import { type Output, rendered, write, writeOutputs } from "./outputs.ts";
import { styleFor } from "./report-style.ts";
import { PLAIN_STYLE, terminalStyle } from "./terminal.ts";

export interface Graded extends Place {
  /** Absent where it could not be graded. */
  readonly report?: Report;
}

/** Any other format gets a file for each assignment. */
const JOINED: readonly FormatName[] = ["pretty", "json", "markdown", "github", "github-output"];

export function checkOutputs({ format, only }: GradeFlags): void {
  const flag = only ? "--only" : JOINED.includes(format) ? undefined : `--format ${format}`;
  if (flag === undefined) return;
  throw new GraderError(
    text(
      `${flag} is for one assignment. Name it, as in: grade ID ${flag}`,
      `${flag} 只能用于一份作业。请指明是哪一份，例如：grade ID ${flag}`,
      `${flag} 只能用於一份作業。請指明是哪一份，例如：grade ID ${flag}`,
    ),
  );
}

export async function writeCourseOutputs(
  all: readonly Graded[],
  flags: GradeFlags,
  config: CourseConfig,
): Promise<void> {
  const graded = all.flatMap(({ report, ...place }) => (report ? { ...place, report } : []));
  const reports = graded.map(({ report }) => report);
  const sum = (field: "score" | "maxScore"): number => reports.reduce((total, report) => total + report[field], 0);
  const totals = { passed: all.every(({ report }) => report?.passed), score: sum("score"), maxScore: sum("maxScore") };
  const joined = async (output: Output): Promise<string> => {
    if (output.format === "pretty") return overview(all, flags, config, output.file === undefined);
    if (output.format === "json") return jsonDocument({ schemaVersion: 1, ...totals, assignments: reports });
    if (output.format === "github-output") return graded.length < all.length ? "" : renderGithubOutput(totals);
    return (await Promise.all(graded.map(({ report, path }) => rendered(report, output, path, PLAIN_STYLE)))).join(
      "\n",
    );
  };
  const outputs: Output[] = [...(flags.report ?? []), { format: flags.format }];
  for (const output of outputs) {
    if (JOINED.includes(output.format)) write(output, await joined(output));
    else
      for (const { report, path } of graded)
        await writeOutputs(report, [named(output, report.lesson)], path, PLAIN_STYLE);
  }
}

/** A file for one assignment alone. */
export function named({ format, file = "" }: Output, id: string): Output {
  const ending = extname(file);
  return { format, file: `${file.slice(0, file.length - ending.length)}-${id}${ending}` };
}

export function standingsPage(
  all: readonly Graded[],
  lang: Lang,
  { timeZone }: CourseConfig,
  style: TerminalStyle,
): string {
  const standings = all.map(({ assignment: { id, due, lesson }, report }) => ({
    id,
    due,
    report,
    title: textOf(lesson.manifest.title)[lang],
  }));
  return renderStandings(standings, lang, timeZone, style);
}

function overview(all: readonly Graded[], flags: GradeFlags, config: CourseConfig, isShown: boolean): string {
  const lang = chosenLang(flags);
  if (all.length === 0) return `${NOTHING_CHANGED[lang]}\n`;
  const standings = standingsPage(all, lang, config, isShown ? terminalStyle() : PLAIN_STYLE);
  const next = all.find(({ report }) => report && !report.passed);
  if (!next?.report) {
    if (isShown && isInCourseRepository()) rememberRun({ path: ".", flags: {}, tickets: [] });
    return all.every(({ report }) => report) ? `${standings}\n${ALL_DONE[lang]}\n` : standings;
  }
  const { report, path, assignment } = next;
  const style = isShown ? styleFor(report, path, { ...flags, lesson: assignment.id }) : PLAIN_STYLE;
  const command = isInCourseRepository()
    ? `npm run grade -- ${assignment.id}`
    : commandLine("grade", path, ...asArguments(flags));
  return `${standings}\n${nextUp(assignment.id, command)[lang]}\n\n${renderProgress(report, undefined, style)}`;
}
