// A course as its site holds it: what students may have, and nothing else.
import { existsSync, readFileSync } from "node:fs";
import { join, posix } from "node:path";
import { packagePath } from "../base/package.ts";
import { inEachLang } from "../base/text.ts";
import { type Assignment, assignmentOf, type Course, courseOf } from "../course/course.ts";
import { setUpAssignment } from "../course/setup.ts";
import { weightedChecks } from "../grade/grade.ts";
import { compiledFiles } from "../grade/rubric.ts";
import { copyOfAssignment, refuseLeak } from "../handout/assignment-copy.ts";
import { withCoursePoints } from "../handout/course-points.ts";
import { filesUnder } from "../handout/files.ts";
import { checkStandsAlone } from "../handout/hand-out.ts";
import { selectionOf } from "../handout/selection.ts";
import { starterFiles, starterNames } from "../handout/template.ts";
import { requestSpace } from "../inputs/request-space.ts";
import type { CourseConfig } from "../lesson/config.ts";
import { builtInLessonIds, defaultLessonId, type Lesson, textOf } from "../lesson/lesson.ts";
import { assignmentFile } from "../lesson/points-table.ts";
import { COURSE_FILE, type Image, type SiteLesson } from "./course-data.ts";

const COURSE = posix.dirname(COURSE_FILE);

export interface Gathered {
  readonly lessons: readonly SiteLesson[];
  readonly sources: readonly Lesson[];
  readonly image: Image;
}

export async function gather(given: CourseConfig, chosen: string | undefined): Promise<Gathered> {
  const config = asCourse(given, chosen);
  const course = courseOf(config) as Course;
  const assignments = chosen && given.assignments ? [assignmentOf(course, chosen)] : course.assignments;
  const parts = await Promise.all(assignments.map((each) => partOf(each, course, config)));
  const { timeZone, packages, timeScale } = config;
  const settings = { timeZone, packages, timeScale, assignments: parts.map(({ entry }) => entry) };
  const shared = ["lessons/index.json", ...filesUnder(packagePath("dist/model")).map((file) => `dist/model/${file}`)];
  const files = [
    [COURSE_FILE, JSON.stringify(settings)] as const,
    ...shared.map((file) => [`/${file}`, readFileSync(packagePath(file))] as const),
    ...parts.flatMap((part) => part.files),
  ];
  return {
    lessons: parts.map(({ shown }) => shown),
    sources: parts.map(({ lesson }) => lesson),
    image: Object.fromEntries(files.map(([path, content]) => [path, Buffer.from(content).toString("base64")])),
  };
}

function asCourse(config: CourseConfig, chosen: string | undefined): CourseConfig {
  if (config.assignments) return config;
  const own = config.lesson ?? (config.weights && defaultLessonId());
  if (chosen !== undefined && chosen !== own) return { assignments: [{ lesson: chosen }] };
  if (own) return { ...config, assignments: [{ lesson: own, weights: config.weights }] };
  const { order = [] } = JSON.parse(readFileSync(packagePath("lessons/index.json"), "utf8"));
  const ids = [...new Set<string>([...order, ...builtInLessonIds()])];
  return { ...config, assignments: ids.map((lesson) => ({ lesson })) as CourseConfig["assignments"] };
}

async function partOf(assignment: Assignment, course: Course, config: CourseConfig) {
  const { id, manual, due } = assignment;
  const setup = await setUpAssignment(assignment, config, false);
  const { lesson, weights } = setup;
  refuseLeak(course, lesson);
  if (!lesson.isBuiltIn) await checkStandsAlone(lesson);
  const copy = copyOfAssignment(assignment, setup, { lesson: `lessons/${id}`, checks: "checks" });
  const place = lesson.isBuiltIn ? `/lessons/${id}` : `${COURSE}/lessons/${id}`;
  // A built-in lesson's checks come compiled.
  const isNeeded = (file: string): boolean => !/^ASSIGNMENT/.test(file) && !(lesson.isBuiltIn && /^checks/.test(file));
  const compiled = lesson.isBuiltIn ? compiledFiles(id) : [];
  const files: (readonly [string, string | Uint8Array])[] = [
    ...selectionOf(lesson)
      .files.filter(isNeeded)
      .map((file) => [`${place}/${file}`, readFileSync(join(lesson.folder, file))] as const),
    ...compiled.map((file) => [`/${file}`, readFileSync(packagePath(file))] as const),
    ...[...copy.files].map(([file, content]) => [`${COURSE}/${file}`, content] as const),
  ];
  const textsOf = (starter: string): Record<string, string> =>
    Object.fromEntries([...starterFiles(lesson, starter)].map(([file, content]) => [file, String(content)]));
  const shown: SiteLesson = {
    id,
    title: textOf(lesson.manifest.title),
    assignment: inEachLang((lang) => {
      const path = [lang, "en" as const].map((each) => join(lesson.folder, assignmentFile(each))).find(existsSync);
      return path ? String(withCoursePoints(readFileSync(path), lang, { lesson, weights, manual })) : "";
    }),
    entry: lesson.manifest.entry,
    due: due?.toISOString(),
    checks: weightedChecks(lesson, weights)
      .filter((check) => weights?.[check.id] !== "off")
      .map((check) => ({ id: check.id, title: textOf(check.title), points: check.points })),
    starters: Object.fromEntries(starterNames(lesson).map((starter) => [starter, textsOf(starter)])),
    example:
      setup.rubric.rehearse || lesson.tools.length === 0 ? undefined : requestSpace(lesson.tools).valid(0)[0]?.raw,
  };
  return { lesson, shown, files, entry: copy.entry };
}
