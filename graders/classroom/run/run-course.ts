// Grades the assignments of a course, each into a folder of its own, and then the term.
import { join } from "node:path";
import { GraderError } from "../../base/errors.ts";
import { type Lang, type Text, text } from "../../base/text.ts";
import { type Assignment, assignmentOf, type Course } from "../../course/course.ts";
import { textOf } from "../../lesson/lesson.ts";
import { needsLesson } from "../decisions/overrides.ts";
import { openDownload } from "../download/open-download.ts";
import { Folder, refuseForeign } from "../folder/folder.ts";
import { keepGradebook } from "../folder/kept-gradebook.ts";
import { type OverridesFile, RUN_RECORD } from "../folder/run-record.ts";
import { type Roster, readRoster, uploadName, withColumn } from "../gradebook/index.ts";
import { sheetError } from "../gradebook/sheet-error.ts";
import { COURSE_RECORD } from "../term/course-record.ts";
import { TermFolder } from "../term/term-folder.ts";
import type { BatchOptions } from "./batch-options.ts";
import { watchDownload } from "./download-stamp.ts";
import { type AssignmentRun, namedOverrides, type PlannedRun, plan, runAssignment } from "./run-assignment.ts";
import type { Batch } from "./run-batch.ts";
import { filesOf } from "./run-decisions.ts";
import { downloadOptions, type Setup, settingsOf, setUp } from "./setup.ts";

export async function runCourse(given: BatchOptions, config: string | undefined, course: Course): Promise<Batch> {
  const { input, out } = given;
  const chosen = given.lesson === undefined ? course.assignments : [assignmentOf(course, given.lesson)];
  const setups: Setup[] = [];
  for (const assignment of chosen) setups.push(await setUp(settingsOf(given, config, assignment)));
  const [first] = setups as [Setup];
  if (RUN_RECORD.read(out)) throw holdsOneLesson(out, RUN_RECORD.read(out)?.lesson ?? "");
  refuseForeign(
    out,
    (path) => COURSE_RECORD.read(path) ?? course.assignments.some(({ id }) => RUN_RECORD.read(join(path, id))),
  );
  const roster =
    given.roster === undefined
      ? undefined
      : await readRoster(given.roster, { column: false, encoding: given.rosterEncoding });
  if (chosen.length > 1 && (given.column !== undefined || roster?.platform === "moodle"))
    throw new GraderError(FOR_ONE_ASSIGNMENT);

  const confirmDownload = watchDownload(input, out);
  const download = await openDownload(input, downloadOptions(first, join(out, chosen[0]?.id ?? "")));
  try {
    const inherited = COURSE_RECORD.read(out)?.overridesFiles;
    const plans: PlannedRun[] = [];
    for (const [at, assignment] of chosen.entries()) {
      const aimed = roster && aimedAt(roster, assignment, given, course);
      const run = { given, download, inherited, confirmDownload, setup: setups[at] as Setup, roster: aimed };
      plans.push(await plan({ ...run, out: join(out, assignment.id) }));
    }
    const shared = sharedOverrides(given, plans, course);
    const notice = await Folder.hold(out, "write", (folder) =>
      begin(folder, { course, plans, shared, lang: first.options.lang }),
    );
    const assignments: AssignmentRun[] = [];
    for (const planned of plans) {
      const run = await runAssignment(planned);
      const unfilled = planned.roster?.assignments.length && !planned.roster.target ? [NO_COLUMN] : [];
      assignments.push({ ...run, notices: [...run.notices, ...unfilled, ...(notice ? [notice] : [])] });
    }
    // Part of a class has no term.
    return { assignments, term: given.shard ? undefined : await new TermFolder(out).publish() };
  } finally {
    await download.close();
  }
}

/** Without a `column`, an assignment fills the one that has its id or title, or the only one in its own export. */
function aimedAt(roster: Roster, assignment: Assignment, { column, lesson }: BatchOptions, course: Course): Roster {
  if (column !== undefined) return withColumn(roster, column);
  if (roster.assignments.length === 0) return roster;
  if (roster.platform === "moodle") return withColumn(roster, undefined);
  if (assignment.column !== undefined) {
    try {
      return withColumn(roster, assignment.column);
    } catch (cause) {
      throw cause instanceof GraderError ? assignment.fieldError("column", cause.message) : cause;
    }
  }
  const names = [assignment.id, ...Object.values(textOf(assignment.lesson.manifest.title))].map((name) =>
    name.toLowerCase(),
  );
  const named = roster.assignments.find(({ title }) => names.includes(title.toLowerCase()));
  const isAlone = (lesson !== undefined || course.assignments.length === 1) && roster.assignments.length === 1;
  if (named) return withColumn(roster, roster.sheet.header[named.column]);
  return isAlone && course.assignments.every((each) => each.column === undefined)
    ? withColumn(roster, undefined)
    : roster;
}

/** A file that names its lessons is the whole course's. One that does not is a single assignment's. */
function sharedOverrides(given: BatchOptions, plans: readonly PlannedRun[], { assignments }: Course): OverridesFile[] {
  const named = namedOverrides(given);
  const file = plans[0]?.overrides.find(({ path }) => path === named[0]?.path);
  if (!file || file.namesLessons) return named;
  const others = assignments.filter(({ id }) => id !== plans[0]?.subject.lesson);
  const isAnothers = others.some(({ id }) =>
    RUN_RECORD.read(join(given.out, id))?.overridesFiles?.some(({ path }) => path === file.path),
  );
  if (file.overrides.length > 0 && (plans.length > 1 || isAnothers))
    throw sheetError(file.path, needsLesson(assignments.map(({ id }) => id)));
  return [];
}

interface Beginning {
  readonly course: Course;
  readonly plans: readonly PlannedRun[];
  readonly shared: readonly OverridesFile[];
  readonly lang: Lang;
}

async function begin(folder: Folder, { course, plans, shared, lang }: Beginning): Promise<Text | undefined> {
  const earlier = COURSE_RECORD.read(folder.path);
  const assignments = course.assignments.map(({ id, lesson, share, due, column }) => {
    const { target, sheet, platform } = plans.find(({ subject }) => subject.lesson === id)?.roster ?? {};
    const filled = target && platform !== "moodle" ? sheet?.header[target.column] : undefined;
    const title = textOf(lesson.manifest.title)[lang];
    return {
      id,
      title,
      share,
      due: due?.toISOString(),
      column: filled ?? column ?? earlier?.assignments.find((each) => each.id === id)?.column,
    };
  });
  const record = { ...earlier, lang, assignments, overridesFiles: filesOf(earlier?.overridesFiles, shared) };
  const notice = await COURSE_RECORD.save(folder, record);
  const roster = plans.find((each) => each.roster?.target && each.roster.platform !== "moodle")?.roster;
  if (!roster) return notice;
  const gradebook = { ...(await keepGradebook(folder, roster)), column: false as const };
  if (earlier?.upload && earlier.upload !== uploadName(roster)) folder.remove(earlier.upload);
  await COURSE_RECORD.save(folder, { ...record, gradebook, upload: uploadName(roster) });
  return notice;
}

const FOR_ONE_ASSIGNMENT = text(
  "--column and Moodle's worksheet are for one assignment. Name it with --lesson, or give each assignment its column in toolgrade.json.",
  "--column 和 Moodle 的评分表都只针对一份作业。请用 --lesson 指定，或在 toolgrade.json 中为每份作业设置 column。",
  "--column 和 Moodle 的評分表都只針對一份作業。請用 --lesson 指定，或在 toolgrade.json 中為每份作業設定 column。",
);
const NO_COLUMN = text(
  "The gradebook was not filled in for this assignment. Give it a column in toolgrade.json.",
  "没有为这份作业填写成绩册。请在 toolgrade.json 中为它设置 column。",
  "沒有為這份作業填寫成績冊。請在 toolgrade.json 中為它設定 column。",
);
const holdsOneLesson = (out: string, id: string): GraderError =>
  new GraderError(
    text(
      `${out} holds the results of one lesson. To go on with them in a course, move them to a folder ${id} in a new --out.`,
      `${out} 中是单独一课的评分结果。要在整门课中继续使用，请把它们移到新的 --out 之下名为 ${id} 的文件夹。`,
      `${out} 中是單獨一課的評分結果。要在整門課中繼續使用，請將它們移到新的 --out 之下名為 ${id} 的資料夾。`,
    ),
  );
