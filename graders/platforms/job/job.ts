// Grades one submission on a platform. Whatever decides the grade comes from the bundle, and nothing from the submission.
import { existsSync, lstatSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { GraderError, messageOf, NeedsPerson } from "../../base/errors.ts";
import { readJsonFile } from "../../base/json-file.ts";
import { removeTree } from "../../base/trees.ts";
import { gradeSubmission } from "../../grade/grade.ts";
import { settle } from "../../grade/settings.ts";
import { FORMATS, type FormatName } from "../../report/formats.ts";
import { visiblePart } from "../../report/hidden.ts";
import { jsonDocument } from "../../report/json.ts";
import { safeReason } from "../../report/log-safe.ts";
import type { Report } from "../../schemas/report.generated.ts";
import { type ExportSettings, PARTS } from "../bundle.ts";
import { FOR_A_PERSON, NOT_GRADED, PLATFORMS } from "../platforms.ts";
import { asAnotherUser } from "./another-user.ts";
import { arrangeAccess } from "./permissions.ts";

interface Job {
  /** Where it is unpacked. */
  readonly bundle: string;
  readonly submission: string;
  readonly result: string;
  /** The platform's files that student code must not read. */
  readonly withheld: readonly string[];
}

/** Whether grading ran. Either way the result file says so. */
export async function runJob(job: Job): Promise<boolean> {
  const settings = readJsonFile<ExportSettings>(join(job.bundle, PARTS.settings));
  const { companions = {}, notGraded } = PLATFORMS[settings.platform];
  try {
    const report = await grade(job, settings);
    const context = { style: { colour: false, columns: 100 }, env: process.env, submissionDir: "" };
    const render = async (format: FormatName, shown = visiblePart(report)): Promise<string> =>
      (await FORMATS[format]())(shown, context);
    replace(job.result, await render(settings.platform, report));
    for (const [name, format] of Object.entries(companions))
      replace(join(dirname(job.result), name), await render(format));
    process.stdout.write(await render("pretty"));
    return true;
  } catch (error) {
    const reason = safeReason(error instanceof GraderError ? error.text[settings.lang] : messageOf(error));
    const verdict = error instanceof NeedsPerson ? FOR_A_PERSON : NOT_GRADED;
    replace(job.result, jsonDocument(notGraded(`${verdict[settings.lang]}\n\n${reason}`)));
    process.stderr.write(`toolgrade: ${reason}\n`);
    return false;
  }
}

async function grade(job: Job, settings: ExportSettings): Promise<Report> {
  const { platform, weights, programs, assignments, packages: allowed, ...choices } = settings;
  const packages = join(job.bundle, PARTS.packages);
  const nodeModules = existsSync(packages) ? packages : undefined;
  const options = await settle(
    { ...choices, nodeModules, hidden: !PLATFORMS[platform].isPublic },
    { weights, programs, assignments, packages: allowed },
  );
  // A course's whole repository may have been handed in. A link could lead to what is withheld.
  const folder = join(job.submission, options.lesson.manifest.id);
  const isInFolder = assignments && lstatSync(folder, { throwIfNoEntry: false })?.isDirectory();
  const isRoot = process.geteuid?.() === 0;
  if (isRoot) arrangeAccess(job);
  return gradeSubmission(isInFolder ? folder : job.submission, {
    ...options,
    copyAlone: true,
    sandbox: isRoot ? asAnotherUser() : undefined,
  });
}

/** What lies there may be the student's, and a link. */
function replace(path: string, content: string): void {
  removeTree(path);
  writeFileSync(path, content, { flag: "wx" });
}
