// One piece of work, from its download to what is kept of it.
import { mkdir } from "node:fs/promises";
import { join, posix } from "node:path";
import { GraderError, MissingPackage, messageOf, NeedsPerson } from "../../base/errors.ts";
import { joinSentences, type Lang, text, verbatim } from "../../base/text.ts";
import { checksForComputer } from "../../grade/needs-computer.ts";
import { listContents } from "../../runtime/submission/submission.ts";
import type { Report } from "../../schemas/report.generated.ts";
import { digestOf, digestOfFiles, filesUnder } from "../folder/digest.ts";
import type { Attempt } from "../folder/graded-class.ts";
import type { HandIn, WorkFile } from "../types.ts";
import { examine } from "./examine.ts";
import { lastCommitted } from "./git-time.ts";
import { partOf } from "./own-folder.ts";
import type { Setup } from "./setup.ts";

export interface Task {
  readonly handIn: HandIn;
  /** The file that a person chose. */
  readonly entry?: string;
  /** A person gave it for this assignment. */
  readonly isReplacement?: boolean;
}

export interface Workshop {
  readonly setup: Setup;
  readonly temporaryFolder: string;
  /** Digests of the programs that everyone was given. */
  readonly given: ReadonlySet<string | undefined>;
  /** Undefined where the work is to be tried again later. */
  reportOn(folder: string, work: string, entry?: string): Promise<{ key: string; report: Report } | undefined>;
  /** Gives the name that they are kept under. */
  keep(files: readonly WorkFile[]): Promise<string>;
}

export const NOTHING_HANDED_IN: Attempt = { kind: "not-handed-in", work: "nothing" };

export async function attempt(task: Task, into: string, workshop: Workshop): Promise<Attempt | undefined> {
  const { setup, temporaryFolder, given } = workshop;
  const { options, assignment, settings } = setup;
  const { lang } = options;
  const { handIn, entry } = task;
  await mkdir(into);
  const unpacked = await handIn.unpack(into, assignment?.id);
  const part = partOf(into, task.isReplacement ? { ...setup, settings: { ...settings, isOwnDownload: true } } : setup);
  if (part === "absent") return NOTHING_HANDED_IN;
  const prefix = part === "unclear" ? "" : part.folder;
  const folder = join(into, prefix);
  const work = await digestOfFiles(folder, filesUnder(folder));

  const isGone = entry !== undefined && !listContents(folder).files.includes(entry);
  const refusal = !unpacked.gradable ? unpacked.reason : part === "unclear" ? UNCLEAR : isGone && chosenIsGone(entry);
  const graded = refusal
    ? failure(new NeedsPerson(refusal), lang)
    : await workshop
        .reportOn(folder, work, entry)
        .then(onlyIfComplete)
        .catch((error: unknown) => failure(error, lang));
  if (!graded) return undefined;
  const report = "report" in graded ? graded.report : undefined;
  const { shown, graded: files, program } = examine(folder, report, options);
  const paths = files.map((file) => prefix + file);
  return {
    ...("report" in graded ? { kind: "graded", key: graded.key } : graded),
    notes: unpacked.gradable ? unpacked.notes.map((note) => note[lang]) : undefined,
    work: unpacked.gradable ? work : digestOf([work, unpacked.reason.en]),
    files: await workshop.keep(shown),
    program: given.has(program) ? undefined : program,
    committed: handIn.folder && assignment?.due && (await lastCommitted(handIn.folder, paths, temporaryFolder)),
  };
}

/** What a browser could judge of the work is not its score. */
function onlyIfComplete<Graded extends { report: Report } | undefined>(graded: Graded): Graded {
  const [check] = graded ? checksForComputer(graded.report) : [];
  if (check) throw new NeedsPerson(joinSentences(verbatim(check.problem ?? ""), ON_LINUX));
  return graded;
}

const ON_LINUX = text(
  "Grade it on Linux or WSL, without --runtime browser.",
  "请在 Linux 或 WSL 上评分，不要加 --runtime browser。",
  "請在 Linux 或 WSL 上評分，不要加 --runtime browser。",
);

export function failure(error: unknown, lang: Lang): Attempt {
  const why = messageOf(error);
  const unexpected = text(`The grader failed: ${why}`, `评分程序出错：${why}`, `評分程式出錯：${why}`);
  return {
    kind: error instanceof NeedsPerson ? "needs-person" : "grader-failed",
    reason: (error instanceof GraderError ? error.text : unexpected)[lang],
    lacks: error instanceof MissingPackage ? error.packageName : undefined,
  };
}

/** A file that is named is graded in its own folder. The report then names places as it does for the whole hand-in. */
export function placedAt(report: Report, entry: string | undefined): Report {
  if (entry === undefined) return report;
  const placed = (field: string, value: { file?: string }): unknown =>
    field === "location" && value.file ? { ...value, file: posix.join(posix.dirname(entry), value.file) } : value;
  return { ...JSON.parse(JSON.stringify(report), placed), entry };
}

const UNCLEAR = text(
  "No folder or file of the hand-in is named after an assignment. If the download is of one assignment, name it with --lesson.",
  "提交的内容中没有以任何一份作业命名的文件夹或文件。如果下载的只是其中一份作业，请用 --lesson 指定。",
  "繳交的內容中沒有以任何一份作業命名的資料夾或檔案。如果下載的只是其中一份作業，請用 --lesson 指定。",
);
const chosenIsGone = (file: string) =>
  text(
    `The file that was chosen, ${file}, is not in the work.`,
    `作业中没有选定的文件 ${file}。`,
    `作業中沒有選定的檔案 ${file}。`,
  );
