// A toolgrade.json with `assignments`, checked and typed.
import { dirname, resolve } from "node:path";
import { GraderError } from "../base/errors.ts";
import { fieldError, noSuch } from "../base/json-file.ts";
import { nearestName } from "../base/suggest.ts";
import { text } from "../base/text.ts";
import { CONFIG_FILE, type CourseConfig } from "../lesson/config.ts";
import { type Lesson, openLesson } from "../lesson/lesson.ts";
import type { AssignmentConfig, ManualItem } from "../schemas/config.generated.ts";
import { isTimeZone, readTime } from "./time.ts";

export interface Course {
  readonly timeZone?: string;
  /** In the order of the term. */
  readonly assignments: readonly Assignment[];
}

export interface Assignment {
  /** Its lesson's id. */
  readonly id: string;
  /** Without the course's changes, which `settle` makes. */
  readonly lesson: Lesson;
  readonly due?: Date;
  readonly late?: { readonly percentPerDay: number; readonly graceMinutes: number; readonly maxDays?: number };
  readonly column?: string;
  readonly share: number;
  readonly manual: readonly ManualItem[];
  /** Absolute paths of the files of the instructor's own checks. */
  readonly checks?: string;
  readonly hiddenChecks?: string;
  /** Its entry in the file. */
  readonly written: AssignmentConfig;
  /** An error that names the file and one of this assignment's fields. */
  fieldError(field: string, reason: string): GraderError;
}

/** A manual item is a column of an overrides file, beside these. */
const DECISION_COLUMNS = ["student", "score", "replacement", "reason", "lesson", "adjust", "comment", "due"];

/** Undefined for a config with one lesson. What names a check is examined by `settle`, which loads the checks. */
export function courseOf({ assignments: entries, timeZone, path = CONFIG_FILE }: CourseConfig): Course | undefined {
  if (timeZone !== undefined && !isTimeZone(timeZone)) {
    const nearest = nearestName(timeZone, Intl.supportedValuesOf("timeZone"));
    throw fieldError(path, "/timeZone", `"${timeZone}" is not an IANA time zone. The nearest is "${nearest}".`);
  }
  if (!entries) return undefined;
  const assignments = entries.map((written, index) => readAssignment(written, `/assignments/${index}`, path, timeZone));
  const twice = repeated(assignments, ({ id }) => id);
  if (twice) throw twice.fieldError("lesson", `an earlier assignment has the id "${twice.id}" too.`);
  const sharing = repeated(assignments, ({ column }) => column);
  if (sharing) throw sharing.fieldError("column", `an earlier assignment fills "${sharing.column}" too.`);
  if (assignments.every(({ share }) => share === 0)) throw fieldError(path, "/assignments", "every share is 0.");
  return { timeZone, assignments };
}

function readAssignment(written: AssignmentConfig, place: string, path: string, timeZone?: string): Assignment {
  const wrong = (field: string, reason: string): GraderError => fieldError(path, `${place}/${field}`, reason);
  const beside = (file?: string): string | undefined => file && resolve(dirname(path), file);
  const { late, column, share = 1, manual = [] } = written;
  let lesson: Lesson;
  try {
    lesson = openLesson(written.lesson, dirname(path));
  } catch (cause) {
    throw cause instanceof GraderError ? wrong("lesson", cause.message) : cause;
  }
  const due = written.due === undefined ? undefined : readTime(written.due, timeZone);
  if (due && !(due instanceof Date)) throw wrong("due", due.problem);
  const taken = manual.find(({ id }) => DECISION_COLUMNS.includes(id)) ?? repeated(manual, ({ id }) => id);
  if (taken) throw wrong(`manual/${manual.indexOf(taken)}/id`, `"${taken.id}" is taken. Choose another id.`);
  return {
    id: lesson.manifest.id,
    lesson,
    due,
    late: late && { percentPerDay: 0, graceMinutes: 0, ...late },
    column,
    share,
    manual,
    checks: beside(written.checks),
    hiddenChecks: beside(written.hiddenChecks),
    written,
    fieldError: wrong,
  };
}

function repeated<T>(items: readonly T[], keyOf: (item: T) => string | undefined): T | undefined {
  const keys = items.map(keyOf);
  return items.find((_, index) => keys[index] !== undefined && keys.indexOf(keys[index]) < index);
}

/** By its id, or by its lesson's folder. */
export function findAssignment({ assignments }: Course, name: string): Assignment | undefined {
  return assignments.find(({ id }) => id === name) ?? assignments.find(({ lesson }) => lesson.folder === resolve(name));
}

/** The same, where there must be one. A course of one assignment needs no name. */
export function assignmentOf(course: Course, name: string | undefined): Assignment {
  const { assignments } = course;
  const found = name === undefined ? assignments.length === 1 && assignments[0] : findAssignment(course, name);
  if (found) return found;
  const ids = assignments.map(({ id }) => id);
  const [all, nearest] = [ids.join(", "), nearestName(name ?? "", ids)];
  throw new GraderError(
    name === undefined
      ? text(
          `The course has several assignments. Name one with --lesson: ${all}.`,
          `这门课有多份作业，请用 --lesson 指定一份：${all}。`,
          `這門課有多份作業，請用 --lesson 指定一份：${all}。`,
        )
      : text(
          `In this course ${noSuch("assignment", name, ids)}`,
          `这门课没有名为“${name}”的作业。最接近的是 ${nearest}。全部作业：${all}。`,
          `這門課沒有名為「${name}」的作業。最接近的是 ${nearest}。全部作業：${all}。`,
        ),
  );
}
