// Which of a course's assignments a command is about, and where its work lies.
import { existsSync } from "node:fs";
import { dirname, join, relative, resolve, sep } from "node:path";
import { execa } from "execa";
import { type Assignment, assignmentOf, type Course, courseOf, findAssignment } from "../course/course.ts";
import { CONFIG_FILE, type CourseConfig } from "../lesson/config.ts";
import { isInCourseRepository, recallRun } from "./last-run.ts";

export interface Place {
  readonly assignment: Assignment;
  readonly path: string;
}

/** One assignment, all of them, or undefined for a lesson that is not the course's. */
export function whereabouts(
  given: string,
  lesson: string | undefined,
  config: CourseConfig,
): Place | Place[] | undefined {
  const course = courseOf(config) as Course;
  const root = dirname(config.path ?? ".");
  const inFolder = (folder: string, assignment: Assignment): Place => ({
    assignment,
    path: join(folder, assignment.id),
  });
  const isId = (name: string): boolean => course.assignments.some(({ id }) => id === name);
  if (lesson !== undefined) {
    const assignment = findAssignment(course, lesson);
    if (!assignment) return undefined;
    return existsSync(join(given, assignment.id)) ? inFolder(given, assignment) : { assignment, path: given };
  }
  if (!existsSync(given) && !/[\\/.]/.test(given)) return inFolder(relative(".", root), assignmentOf(course, given));
  const steps = (from: string, path: string): string[] => relative(from, path).split(sep);
  // npm has moved to the root, from the folder that the student is in.
  const typedIn = given === "." && isInCourseRepository() ? (process.env.INIT_CWD ?? given) : given;
  const [top = ""] = steps(root, typedIn);
  if (isId(top)) {
    const assignment = assignmentOf(course, top);
    return given === "." ? inFolder(relative(".", root), assignment) : { assignment, path: given };
  }
  const all = course.assignments.map((assignment) => inFolder(given, assignment));
  if (all.some(({ path }) => existsSync(path))) return all;
  return { assignment: assignmentOf(course, resolve(given).split(sep).slice(-2).findLast(isId)), path: given };
}

/** For a command that needs one assignment: at the root, the one whose problem was shown last, or else the first. */
export function assignmentInHand(given: string, lesson: string | undefined, config: CourseConfig): Place | undefined {
  const found = whereabouts(given, lesson, config);
  if (!Array.isArray(found)) return found;
  const last = recallRun()?.flags.lesson;
  return found.find(({ assignment }) => assignment.id === last) ?? found[0];
}

/** All of them where git can't tell, as on a first push, or where something that they share has changed. */
export async function changedSince(
  commit: string,
  folder: string,
  places: readonly Place[],
): Promise<readonly Place[]> {
  const names = ["diff", "--name-only", "--no-renames", "--relative", "-z", "--end-of-options", commit, "--"];
  const [diff, untracked] = await Promise.all(
    [names, ["ls-files", "--others", "--exclude-standard", "-z"]].map((args) =>
      execa("git", ["-c", "core.fsmonitor=false", ...args], { cwd: folder, reject: false, timeout: 60_000 }),
    ),
  );
  if (diff?.exitCode !== 0) return places;
  const changed = new Set(`${diff.stdout}${untracked?.stdout}`.split("\0").map((file) => file.split("/")[0]));
  const isShared = [CONFIG_FILE, "package.json", "requirements.txt", ".toolgrade"].some((name) => changed.has(name));
  return places.filter(({ assignment }) => isShared || changed.has(assignment.id));
}
