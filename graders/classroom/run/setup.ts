// From the settings that a folder keeps to all that grading needs.
import { existsSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { GraderError } from "../../base/errors.ts";
import { joinSentences, text } from "../../base/text.ts";
import { type Assignment, assignmentOf, type Course, courseOf } from "../../course/course.ts";
import { type GradeOptions, weightedChecks } from "../../grade/grade.ts";
import { settle } from "../../grade/settings.ts";
import { readConfig } from "../../lesson/config.ts";
import { builtInLessonIds, textOf } from "../../lesson/lesson.ts";
import { findPython } from "../../runtime/process/python.ts";
import { openSandbox } from "../../runtime/sandbox/open-sandbox.ts";
import type { DownloadOptions } from "../download/open-download.ts";
import type { GradedClass, Settings } from "../folder/graded-class.ts";
import type { BatchOptions } from "./batch-options.ts";

export interface Setup {
  readonly settings: Settings;
  readonly options: GradeOptions;
  readonly course?: Course;
  readonly assignment?: Assignment;
}

/** The flags, with every path made absolute. */
export function settingsOf(given: BatchOptions, config: string | undefined, assignment?: Assignment): Settings {
  const { lesson, lang, python, nodeModules, timeScale, zipEncoding, runtime } = given;
  return {
    config: config && resolve(config),
    input: resolve(given.input),
    lesson:
      assignment?.id ?? (lesson === undefined || builtInLessonIds().includes(lesson) ? lesson : resolveLesson(lesson)),
    isOwnDownload: lesson !== undefined,
    python: python && /[\\/]/.test(python) ? resolve(python) : python,
    nodeModules: nodeModules && resolve(nodeModules),
    lang,
    timeScale,
    zipEncoding,
    runtime,
    hide: [],
  };
}

/** A name that is no folder stays, so that the message can suggest a built-in lesson. */
const resolveLesson = (lesson: string): string => (existsSync(lesson) ? resolve(lesson) : lesson);

/** Loads the lesson, and checks all that can be wrong with the course before any student code runs. */
export async function setUp(settings: Settings): Promise<Setup> {
  const { lesson, seed, lang, python, nodeModules, timeScale } = settings;
  const config = readConfig(settings.config);
  const options = await settle({ lesson, seed, lang, python, nodeModules, timeScale, hidden: true }, config);
  if (options.python !== undefined) await findPython(options.python);
  const course = courseOf(config);
  return {
    settings: { ...settings, lang: options.lang },
    options,
    course,
    assignment: course && assignmentOf(course, lesson),
  };
}

/** What no student may see, and what is no part of how the lesson grades. */
export function apartFrom({ settings, options }: Setup, out: string): string[] {
  return [
    settings.input,
    out,
    ...settings.hide,
    ...["solutions", "faults"].map((name) => join(options.lesson.folder, name)),
  ];
}

export async function contained(setup: Setup, out: string, isSandboxed = true): Promise<GradeOptions> {
  if (setup.settings.runtime === "browser") {
    const { sharedBrowser } = await import("../../runtime/web/chromium/open-browser.ts");
    return { ...setup.options, runtime: await sharedBrowser(isSandboxed) };
  }
  if (!isSandboxed) return setup.options;
  const ownChecks =
    setup.course?.assignments.flatMap(({ checks, hiddenChecks }) => [checks ?? [], hiddenChecks ?? []].flat()) ?? [];
  const hide = [...apartFrom(setup, out), ...ownChecks, ...(setup.course ? [dirname(out)] : [])];
  const sandbox = await openSandbox({ hide }).catch((cause: unknown) => {
    throw cause instanceof GraderError
      ? new GraderError(joinSentences(IN_A_BROWSER, cause.text, WITHOUT_SANDBOX), { cause })
      : cause;
  });
  return { ...setup.options, sandbox };
}

const IN_A_BROWSER = text(
  "The Linux sandbox can't start here. Add --runtime browser to grade safely in Chrome, Edge or Chromium instead.",
  "这里无法启动 Linux 沙箱。加上 --runtime browser，可以改在 Chrome、Edge 或 Chromium 里安全地评分。",
  "這裡無法啟動 Linux 沙箱。加上 --runtime browser，可以改在 Chrome、Edge 或 Chromium 裡安全地評分。",
);
const WITHOUT_SANDBOX = text(
  "Nothing was run. With batch, --no-sandbox goes ahead, and lets students' code do whatever you may.",
  "尚未运行任何代码。给 batch 加上 --no-sandbox 可以继续，但学生的代码将拥有你的全部权限。",
  "尚未執行任何程式。為 batch 加上 --no-sandbox 可以繼續，但學生的程式將擁有你的全部權限。",
);

export function downloadOptions({ settings, options, course }: Setup, out: string): DownloadOptions {
  return {
    zipEncoding: settings.zipEncoding,
    exclude: course ? dirname(out) : out,
    entryName: options.lesson.manifest.entry,
  };
}

export function described({
  options,
  course,
  assignment,
}: Setup): Omit<GradedClass["assignment"], "seed" | "sandboxed" | "strays"> {
  const { lesson, lang, weights } = options;
  const checks = weightedChecks(lesson, weights).map(({ id, title, points }) => ({
    id,
    title: textOf(title)[lang],
    maxPoints: points,
  }));
  const manual = assignment?.manual.map(({ id, title, points }) => ({ id, title: textOf(title)[lang], points }));
  const points = [...checks.map(({ maxPoints }) => maxPoints), ...(manual ?? []).map((item) => item.points)];
  return {
    lesson: lesson.manifest.id,
    lessonTitle: textOf(lesson.manifest.title)[lang],
    lang,
    maxScore: points.reduce((sum, each) => sum + each, 0),
    checks,
    manual,
    due: assignment?.due?.toISOString(),
    timeZone: course?.timeZone,
  };
}
