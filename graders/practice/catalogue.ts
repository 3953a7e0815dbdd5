// What `lessons` and `explain` say, read from the lessons' manifests.
import type { Lang } from "../base/text.ts";
import type { GradeOptions } from "../grade/grade.ts";
import { checkOf } from "../grade/settings.ts";
import { starterNames } from "../handout/template.ts";
import { prerequisitesInWords } from "../kit/prerequisites.ts";
import { builtInLessonIds, defaultLessonId, openLesson, textOf, titleOf } from "../lesson/lesson.ts";
import type { CheckSummary, LessonSummary } from "../report/catalogue.ts";

/** The default lesson comes first. */
export function lessonSummaries(lang: Lang): LessonSummary[] {
  return [...new Set([defaultLessonId(), ...builtInLessonIds()])].map((id) => {
    const lesson = openLesson(id);
    return {
      id,
      title: textOf(lesson.manifest.title)[lang],
      checks: lesson.checks.length,
      points: lesson.checks.reduce((total, { points }) => total + points, 0),
      starters: starterNames(lesson),
    };
  });
}

/** One check or all, with the course's points. */
export function checkSummaries({ lesson, weights, lang }: GradeOptions, only: string | undefined): CheckSummary[] {
  const coursePoints = new Map(Object.entries(weights ?? {}));
  return (only === undefined ? lesson.checks : [checkOf(lesson, only)]).map(({ id, title, points, why, ...check }) => ({
    id,
    title: textOf(title)[lang],
    points: coursePoints.get(id) ?? points,
    why: [textOf(why), ...prerequisitesInWords(check, (id) => titleOf(lesson, id))]
      .map((each) => each[lang])
      .join("\n\n"),
  }));
}
