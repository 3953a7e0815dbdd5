// One repository for a whole course: a folder for each assignment, and one grader.
import { existsSync, readdirSync, writeFileSync } from "node:fs";
import { join, parse, resolve } from "node:path";
import { fieldError, readJsonFile } from "../base/json-file.ts";
import { langOfLocale } from "../base/lang.ts";
import { text } from "../base/text.ts";
import { removeTree } from "../base/trees.ts";
import { type Assignment, assignmentOf, courseOf } from "../course/course.ts";
import { setUpAssignment } from "../course/setup.ts";
import { CONFIG_FILE, type CourseConfig } from "../lesson/config.ts";
import type { Lesson } from "../lesson/lesson.ts";
import { copyOfAssignment, publicCodeNotes, refuseLeak } from "./assignment-copy.ts";
import { updatePoints } from "./course-points.ts";
import { checkStandsAlone, jsonText } from "./hand-out.ts";
import {
  addFiles,
  addGrader,
  addLesson,
  type InitChoices,
  type Initialised,
  isInside,
  OURS,
  packageJson,
  refuseInside,
} from "./repository.ts";
import { selectionOf } from "./selection.ts";
import {
  assignmentFiles,
  type Files,
  machineryFiles,
  readmeFiles,
  starterFiles,
  starterNames,
  templatePath,
} from "./template.ts";

const OPENING = text(
  `# Your course

Each assignment has a folder, with its \`ASSIGNMENT.md\` and its starter.

1. Open a terminal in this folder and run \`npm run grade\`. It shows where you stand, and the next problem.
2. Read that assignment, edit its starter, and grade again. \`npm run watch\` follows whichever file you save.
3. For one assignment's whole report, add its folder's name: \`npm run grade -- NAME\`.

`,
  `# 你的课程

每份作业有一个文件夹，里面是作业说明 \`ASSIGNMENT.zh-CN.md\` 和起始代码。

1. 在这个文件夹里打开终端，运行 \`npm run grade\`。它会显示你的进度，以及下一个要解决的问题。
2. 阅读那份作业的说明，修改起始代码，再次评分。\`npm run watch\` 会跟随你保存的文件自动评分。
3. 要看某份作业的完整报告，请加上它的文件夹名：\`npm run grade -- 名称\`。

`,
  `# 你的課程

每份作業有一個資料夾，裡面是作業說明 \`ASSIGNMENT.zh-TW.md\` 與起始程式。

1. 在這個資料夾裡開啟終端機，執行 \`npm run grade\`。它會顯示你的進度，以及下一個要解決的問題。
2. 閱讀那份作業的說明，修改起始程式，再次評分。\`npm run watch\` 會跟著你儲存的檔案自動評分。
3. 要看某份作業的完整報告，請加上它的資料夾名稱：\`npm run grade -- 名稱\`。

`,
);

const CHECKS_COPY = `${OURS}/checks`;

interface Listed {
  readonly assignment: Assignment;
  readonly config: CourseConfig;
}

/** `given` is the instructor's config, and `own` the repository's. All is checked before anything is written. */
export async function initCourse(
  folder: string,
  choices: InitChoices,
  given: CourseConfig,
  own: CourseConfig | undefined,
): Promise<Initialised> {
  if (own && !own.assignments)
    throw fieldError(
      own.path ?? "",
      "/lesson",
      "this repository is for one lesson, so nothing was changed. Give the course a folder of its own.",
    );
  const source = given.assignments ? given : (own as CourseConfig);
  const lang = choices.lang ?? source.lang ?? own?.lang;
  const listed = assignmentsFor(source, own, choices.lesson);
  const usual = choices.starter ?? starterInUse(folder, listed);
  const parts = await Promise.all(
    listed.map(async ({ assignment, config }) => {
      const { id, manual } = assignment;
      const setup = await setUpAssignment(assignment, config, false);
      const { lesson } = setup;
      await refuseUnfit(folder, lesson, source);
      const lessonCopy = `${OURS}/lessons/${id}`;
      const copy = copyOfAssignment(assignment, setup, { lesson: lessonCopy, checks: CHECKS_COPY });
      const wanted = choices.starter ?? starterNames(lesson).find((name) => name === usual);
      // A folder with work in it gets nothing back that its student has removed or renamed.
      const starter: Files = hasWork(join(folder, id)) ? new Map() : starterFiles(lesson, wanted);
      return { id, lessonCopy, starter, weighted: { lesson, weights: setup.weights, manual }, ...copy };
    }),
  );
  const manifest = packageJson(
    join(folder, "package.json"),
    parts.map(({ starter }) => starter),
    choices.grader,
  );
  const files: Files = new Map([...machineryFiles(!choices.grader), ...readmeFiles(lang, OPENING)]);
  for (const { id, starter, weighted } of parts) {
    const inFolder = [...assignmentFiles(weighted, lang), ...starter].filter(([file]) => file !== "package.json");
    for (const [file, content] of inFolder) files.set(`${id}/${file}`, content);
  }

  const kept = addFiles(folder, files);
  addGrader(
    folder,
    manifest,
    parts.map(({ weighted }) => weighted),
  );
  // Where the repository's own file is the course, it is the instructor's, and its lessons stay where it says.
  if (source.path !== own?.path) {
    // A check that has been hidden since must not stay behind.
    removeTree(join(folder, CHECKS_COPY));
    addFiles(folder, new Map(parts.flatMap((part) => [...part.files])));
    for (const { weighted, lessonCopy } of parts) addLesson(weighted, join(folder, lessonCopy));
    const { timeZone, programs, packages, timeScale = own?.timeScale } = source;
    const assignments = parts.map(({ entry }) => entry);
    const { lesson: _, ...template } = readJsonFile<CourseConfig>(templatePath(CONFIG_FILE));
    const config = { ...template, ...own, path: undefined, lang, timeZone, programs, packages, timeScale, assignments };
    writeFileSync(join(folder, CONFIG_FILE), jsonText(config));
  }
  const updated = parts.flatMap(({ id, weighted }) =>
    updatePoints(join(folder, id), weighted).map((file) => `${id}/${file}`),
  );
  const lessons = parts.map(({ weighted }) => weighted.lesson);
  return {
    lessons,
    isCourse: true,
    lang: lang ?? langOfLocale(),
    updated,
    kept: kept.filter((file) => !updated.includes(file)),
    notes: lessons.flatMap(publicCodeNotes),
  };
}

/** The course's assignments, or the chosen one and those that are out already. None is ever taken back. */
function assignmentsFor(source: CourseConfig, own: CourseConfig | undefined, chosen: string | undefined): Listed[] {
  const listedIn = (config: CourseConfig): Listed[] =>
    courseOf(config)?.assignments.map((assignment) => ({ assignment, config })) ?? [];
  const [all, out] = [listedIn(source), listedIn(own ?? {})];
  const isIn = (list: readonly Listed[], { assignment }: Listed): boolean =>
    list.some((each) => each.assignment.id === assignment.id);
  const wanted = chosen && assignmentOf({ assignments: all.map(({ assignment }) => assignment) }, chosen);
  return [
    ...all.filter((each) => !wanted || each.assignment === wanted || isIn(out, each)),
    ...out.filter((each) => !isIn(all, each)),
  ];
}

async function refuseUnfit(folder: string, lesson: Lesson, source: CourseConfig): Promise<void> {
  const course = courseOf(source) ?? { assignments: [] };
  refuseInside(folder, lesson.folder);
  refuseInside(join(folder, lesson.manifest.id), lesson.folder);
  refuseLeak(course, lesson);
  const inside = course.assignments.find(({ hiddenChecks }) => hiddenChecks && isInside(hiddenChecks, folder));
  if (inside)
    throw inside.fieldError(
      "hiddenChecks",
      `the file lies in ${resolve(folder)}, which students get. Make the repository in another folder.`,
    );
  if (selectionOf(lesson).isListed && !lesson.isBuiltIn) await checkStandsAlone(lesson);
}

const namesIn = (folder: string): string[] => (existsSync(folder) ? readdirSync(folder) : []);

const hasWork = (folder: string): boolean => namesIn(folder).some((name) => !/^(ASSIGNMENT\.|\.)/.test(name));

/** Next week's starter is in the language of last week's. */
function starterInUse(folder: string, listed: readonly Listed[]): string | undefined {
  const used = listed.flatMap(({ assignment: { id, lesson } }) => {
    const entries = namesIn(join(folder, id)).filter((name) => parse(name).name === lesson.manifest.entry);
    return starterNames(lesson).filter((name) => entries.some((entry) => starterFiles(lesson, name).has(entry)));
  });
  return used.at(-1);
}
