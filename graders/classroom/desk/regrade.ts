// Grades one student's work again, in the sandbox and in a process of its own.
import { join } from "node:path";
import { GraderError } from "../../base/errors.ts";
import { text, verbatim } from "../../base/text.ts";
import { builtInLessonIds } from "../../lesson/lesson.ts";
import type { Report } from "../../schemas/report.generated.ts";
import { handInAt, openDownload } from "../download/open-download.ts";
import { digestOf } from "../folder/digest.ts";
import type { Folder } from "../folder/folder.ts";
import type { Attempt, Choice, GradedClass, Seat, Settings } from "../folder/graded-class.ts";
import { FILES } from "../folder/kept-files.ts";
import { keepReport } from "../folder/kept-reports.ts";
import { gradeApart } from "../run/apart.ts";
import { attempt, placedAt, type Workshop } from "../run/attempt.ts";
import { findClassConfig } from "../run/class-config.ts";
import { reportKeys, termsOf } from "../run/fingerprints.ts";
import { givenPrograms } from "../run/same-program.ts";
import { apartFrom, contained, described, downloadOptions, type Setup, setUp } from "../run/setup.ts";
import { withScratchFolder } from "../run/temporary.ts";
import type { HandIn, WorkFile } from "../types.ts";

export interface Regraded {
  readonly attempt: Attempt;
  /** Keeps its report and its files. A batch that ends meanwhile would drop them, so they are written with the change. */
  keep(folder: Folder): Promise<void>;
}

/** It throws where the grader or the download is at fault, so that a grade is never lost to that. */
export async function regrade(
  out: string,
  graded: GradedClass,
  seat: Seat,
  choice: Choice = {},
  runtime = graded.settings?.runtime,
): Promise<Regraded> {
  const settings = graded.settings ?? guessedSettings(out, graded);
  const setup = await setUp({ ...settings, runtime, hide: [...settings.hide, ...(choice.path ? [choice.path] : [])] });
  const points = ({ lesson, checks }: Pick<GradedClass["assignment"], "lesson" | "checks">) =>
    JSON.stringify([lesson, checks.map(({ id, maxPoints }) => [id, maxPoints])]);
  if (points(described(setup)) !== points(graded.assignment)) throw new GraderError(RULES_CHANGED);
  const options = downloadOptions(setup, out);
  if (choice.path !== undefined) return gradeOne(handInAt(choice.path, [], options), choice, setup, out);
  if (!graded.settings) throw new GraderError(NO_DOWNLOAD);
  const download = await openDownload(settings.input, options);
  try {
    const handIn = download.handIns.find(({ students }) => students[0]?.id === seat.handIn);
    if (!handIn) throw new GraderError(NO_DOWNLOAD);
    return await gradeOne(handIn, choice, setup, out);
  } finally {
    await download.close();
  }
}

/** A folder of the first release does not say how it was graded. */
function guessedSettings(out: string, { assignment: { lesson, seed, lang } }: GradedClass): Settings {
  const config = findClassConfig(out);
  return { config, input: out, seed, lang, lesson: builtInLessonIds().includes(lesson) ? lesson : undefined, hide: [] };
}

async function gradeOne(handIn: HandIn, { path, entry }: Choice, setup: Setup, out: string): Promise<Regraded> {
  const options = await contained(setup, out);
  const keyOf = reportKeys(options, await termsOf(options, apartFrom(setup, out)));
  const [reports, files] = [new Map<string, Report>(), new Map<string, readonly WorkFile[]>()];
  const made = await withScratchFolder((temporaryFolder) => {
    const workshop: Workshop = {
      setup,
      temporaryFolder,
      given: givenPrograms(options.lesson),
      async reportOn(folder, work) {
        const key = await keyOf(folder, work, entry);
        const order = {
          path: join(folder, entry ?? ""),
          settings: setup.settings,
          out,
          sandboxed: true,
          temporaryFolder,
        };
        const report = placedAt(await gradeApart(order), entry);
        reports.set(key, report);
        return { key, report };
      },
      async keep(shown) {
        files.set(digestOf(shown), shown);
        return digestOf(shown);
      },
    };
    return attempt({ handIn, entry, isReplacement: path !== undefined }, join(temporaryFolder, "work"), workshop);
  });
  if (!made || made.kind === "grader-failed") throw new GraderError(verbatim(made?.reason ?? ""));
  return {
    attempt: made,
    async keep(folder) {
      for (const [key, report] of reports) await keepReport(folder, key, report);
      for (const [key, shown] of files) await folder.save(join(FILES, `${key}.json`), JSON.stringify(shown));
    },
  };
}

const RULES_CHANGED = text(
  "The lesson or its points are not those that the class was graded with. Run batch again first.",
  "课程或分值与全班评分时的不同。请先再次运行 batch。",
  "課程或配分與全班評分時的不同。請先再次執行 batch。",
);
const NO_DOWNLOAD = text(
  "This student's hand-in is not at hand. Give a replacement, or run batch again first.",
  "找不到这名学生提交的内容。请指定替换文件，或先再次运行 batch。",
  "找不到這位學生繳交的內容。請指定替換檔案，或先再次執行 batch。",
);
