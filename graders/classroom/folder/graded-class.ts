// A class as it was graded, before any decision. With the decisions, it gives all that is published.

import { existsSync } from "node:fs";
import { join } from "node:path";
import * as v from "valibot";
import { GraderError } from "../../base/errors.ts";
import { text } from "../../base/text.ts";
import type { Assignment } from "../../course/course.ts";
import type { Choices } from "../../grade/settings.ts";
import type { Runtime } from "../../runtime/hosted/runtime.ts";
import { type Decision, ofKind } from "../decisions/decision.ts";
import type { ClassResults, Row } from "../types.ts";
import { digestOf } from "./digest.ts";
import type { Folder } from "./folder.ts";
import { FILES } from "./kept-files.ts";
import type { KeptGradebook } from "./kept-gradebook.ts";
import { REPORTS } from "./kept-reports.ts";
import { NewerFormat, readVersioned, versioned } from "./twice-kept.ts";

export const CLASS_FILE = join("state", "class.json");

/** What came of grading one piece of work. Its words are in the run's language. */
export interface Attempt {
  readonly kind: "graded" | "needs-person" | "grader-failed" | "not-handed-in";
  /** Names the kept report. */
  readonly key?: string;
  readonly reason?: string;
  /** A listed package that the machine lacks. */
  readonly lacks?: string;
  readonly notes?: readonly string[];
  /** Changes with the work. Absent where that could not be read. */
  readonly work?: string;
  /** Names the kept files. */
  readonly files?: string;
  /** The same for programs that differ only in comments, white space and names. */
  readonly program?: string;
  /** When git says that the graded files last changed. */
  readonly committed?: string;
}

export interface Seat {
  /** What the download and the roster say of the student. */
  readonly row: Row;
  /** The id that the download has for the hand-in. A group's members share it. */
  readonly handIn?: string;
  /** The download's name for one of its files, under which Canvas takes feedback. */
  readonly returnAs?: string;
  /** The LMS has granted an extension. */
  readonly extended?: boolean;
  readonly own: Attempt;
  /** What a person chose in its place, by `choiceKey`. */
  readonly chosen?: Readonly<Record<string, Attempt>>;
}

/** All that it takes to grade as a run did, from any folder. */
export interface Settings extends Omit<Choices, "only" | "hidden"> {
  readonly config?: string;
  readonly input: string;
  readonly zipEncoding?: string;
  readonly runtime?: Runtime["name"];
  /** In a course: whether the download is known to be this assignment's. */
  readonly isOwnDownload?: boolean;
  /** What the sandbox keeps out of sight, besides the results. */
  readonly hide: readonly string[];
}

export interface GradedClass {
  readonly assignment: Omit<ClassResults, "rows" | "filesOf">;
  readonly late?: Assignment["late"];
  readonly layout?: string;
  /** Absent in a folder of the first release. */
  readonly settings?: Settings;
  readonly gradebook?: KeptGradebook;
  /** Sorted by id. */
  readonly seats: readonly Seat[];
}

export interface Choice {
  readonly path?: string;
  readonly entry?: string;
}

/** Undefined where the hand-in counts as it is. A file that was chosen in earlier work does not outlast a replacement. */
export function choiceOf(standing: readonly Decision[]): Choice | undefined {
  const [replacement] = ofKind(standing, "replacement");
  const [entry] = ofKind(standing.slice(replacement ? standing.indexOf(replacement) : 0), "entry");
  return replacement || entry ? { path: replacement?.ruling.path, entry: entry?.ruling.file } : undefined;
}

export const choiceKey = ({ path, entry }: Choice): string => digestOf([path, entry]);

export const attemptsOf = ({ own, chosen = {} }: Seat): Attempt[] => [own, ...Object.values(chosen)];

const KEY = v.optional(v.pipe(v.string(), v.hexadecimal()));
const ATTEMPT = v.object({ kind: v.string(), key: KEY, files: KEY });
const SHAPE = v.object({
  assignment: v.object({ lesson: v.string(), maxScore: v.number(), checks: v.array(v.object({ id: v.string() })) }),
  seats: v.array(
    v.object({
      row: v.object({ id: v.string(), name: v.string(), aliases: v.array(v.string()) }),
      own: ATTEMPT,
      chosen: v.optional(v.record(v.string(), ATTEMPT)),
    }),
  ),
});

/** Undefined also where the file is damaged: a batch makes it again. */
export function readGradedClass(folder: string): GradedClass | undefined {
  const path = join(folder, CLASS_FILE);
  try {
    return existsSync(path)
      ? readVersioned(path, (value) => (v.is(SHAPE, value) ? (value as never) : undefined))
      : undefined;
  } catch (error) {
    if (error instanceof NewerFormat) throw error;
    return undefined;
  }
}

export function saveGradedClass(folder: Folder, graded: GradedClass): Promise<void> {
  const { assignment, late, layout, settings, gradebook, seats } = graded;
  return folder.saveSynced(
    CLASS_FILE,
    JSON.stringify(versioned({ assignment, late, layout, settings, gradebook, seats })),
  );
}

/** Drops the reports and files that no student has any longer. */
export function pruneState(folder: Folder, { seats }: GradedClass): void {
  const attempts = seats.flatMap(attemptsOf);
  folder.prune(FILES, new Set(attempts.map(({ files }) => `${files}.json`)));
  // Once the machine is mended, the reports of the last good run may fit again.
  if (attempts.every(({ kind }) => kind !== "grader-failed"))
    folder.prune(REPORTS, new Set(attempts.map(({ key }) => `${key}.json`)));
}

export const notFinished = (folder: string): GraderError =>
  new GraderError(
    text(
      `${folder} holds no finished results. Run batch with it as --out: decisions are kept.`,
      `${folder} 中没有已完成的评分结果。请以它作为 --out 运行 batch，已有的裁定会保留。`,
      `${folder} 中沒有已完成的評分結果。請以它作為 --out 執行 batch，已有的裁定會保留。`,
    ),
  );
