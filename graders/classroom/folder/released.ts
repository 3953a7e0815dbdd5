// The first release kept no class and no history, but what it published tells both.
import { existsSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { parse } from "csv-parse/sync";
import { LANGS } from "../../base/text.ts";
import type { Report } from "../../schemas/report.generated.ts";
import { studentFileName } from "../dashboard/file-name.ts";
import type { Decision } from "../decisions/decision.ts";
import { NOT_HANDED_IN } from "../gradebook/apply-roster.ts";
import { fillGradebook, type Roster, readRoster, withColumn } from "../gradebook/index.ts";
import { foldedKey } from "../gradebook/keys.ts";
import type { Row } from "../types.ts";
import { digestOf } from "./digest.ts";
import { type Attempt, choiceKey, type GradedClass, type Seat } from "./graded-class.ts";
import { reportAt } from "./kept-reports.ts";
import type { ReleasedOverride, RunRecord } from "./run-record.ts";

export interface Released {
  /** Absent where the run never finished. */
  readonly graded?: GradedClass;
  readonly decisions: readonly Decision[];
  readonly reports: ReadonlyMap<string, Report>;
  readonly roster?: Roster;
}

type Line = Partial<Record<string, string>> & { readonly student: string };

/** Such a folder has no digest of anyone's work, so its automatic score stands for it. */
export const workByScore = (report: Report | undefined): string => `score ${report?.score}`;
export const isWorkByScore = (work: string): boolean => work.startsWith("score ");

/** The lines of `grades.csv`, or none where it can't be read. */
export function publishedLines(folder: string): Line[] {
  try {
    const cast = (value: string): string => value.replace(/^'(?=[=+\-@＝＋－＠])/, "");
    const lines = parse<Line>(readFileSync(join(folder, "grades.csv")), { bom: true, columns: true, cast });
    return lines.filter(({ student }) => student);
  } catch {
    return [];
  }
}

export async function readReleased(folder: string, record: RunRecord): Promise<Released> {
  const lines = publishedLines(folder);
  const ids = lines.map(({ student }) => student);
  const overrides = new Map(record.overrides?.decisions.map((each) => [each, ownerOf(each, lines)]));
  const reports = new Map<string, Report>();
  const seats = lines.map((line) => {
    const report = reportAt(join(folder, "students", `${studentFileName(line.student, ids)}.json`));
    if (report) reports.set(digestOf(report), report);
    return seatOf(line, report, [...overrides].find(([, id]) => id === line.student)?.[0]);
  });
  const at = statSync(join(folder, "toolgrade-run.json"), { throwIfNoEntry: false })?.mtime ?? new Date();
  const decisions = [...overrides].map(([override, id]): Decision => {
    const { student, reason } = override;
    const ruling =
      override.kind === "score"
        ? { kind: override.kind, score: override.score }
        : { kind: override.kind, path: override.path };
    const work = seats.find(({ row }) => row.id === id)?.own.work;
    const file = record.overrides?.path;
    return {
      id: digestOf(override),
      student: id ?? student,
      named: student,
      ruling,
      reason,
      file,
      at: at.toISOString(),
      work,
    };
  });
  if (lines.length === 0) return { decisions, reports };
  const assignment = assignmentOf(folder, record, lines, [...reports.values()]);
  const rows = seats.map(({ row }, index) => ({ ...row, ...scoreIn(lines[index], assignment.maxScore) }));
  const roster = record.upload ? await filledIn(join(folder, record.upload), { ...assignment, rows }) : undefined;
  return { graded: { assignment, seats }, decisions, reports, roster };
}

/** A line may have named its student by a key of the roster. Then the reason, which began the note, tells who it is. */
function ownerOf({ student, reason }: ReleasedOverride, lines: readonly Line[]): string | undefined {
  const only = (fits: (line: Line) => unknown): string | undefined => {
    const [line, other] = lines.filter(fits);
    return other ? undefined : line?.student;
  };
  return (
    only((line) => line.student === student) ??
    only((line) => foldedKey(line.student) === foldedKey(student)) ??
    only(({ note }) => note === reason || note?.startsWith(`${reason} — `))
  );
}

function seatOf(line: Line, report: Report | undefined, override: ReleasedOverride | undefined): Seat {
  const { student: id, name = "", note: whole = "", late } = line;
  const note =
    override && whole.startsWith(override.reason) ? whole.slice(override.reason.length).replace(/^ — /, "") : whole;
  const aliases = override && override.student !== id ? [override.student] : [];
  const row: Row = { id, name, aliases, late: late === "true", state: "graded", note: "" };
  const isAbsent = Object.values(NOT_HANDED_IN).includes(note);
  const attempt: Attempt = report
    ? { kind: "graded", key: digestOf(report), notes: note ? [note] : [] }
    : { kind: isAbsent ? "not-handed-in" : "needs-person", reason: note };
  if (override?.kind !== "replacement") return { row, own: { ...attempt, work: workByScore(report) } };
  return { row, own: { kind: "needs-person" }, chosen: { [choiceKey(override)]: attempt } };
}

function assignmentOf(folder: string, { lesson, seed }: RunRecord, lines: readonly Line[], reports: readonly Report[]) {
  const page = join(folder, "index.html");
  const dashboard = existsSync(page) ? readFileSync(page, "utf8") : "";
  const [fullest] = reports.toSorted((a, b) => b.maxScore - a.maxScore);
  const headings = Object.keys(lines[0] ?? {});
  const checks = headings.slice(headings.indexOf("passed") + 1, headings.lastIndexOf("note")).map((id) => {
    const { title = id, maxPoints = 0 } = fullest?.checks.find((check) => check.id === id) ?? {};
    return { id, title, maxPoints };
  });
  return {
    lesson,
    seed,
    lessonTitle: fullest?.lessonTitle ?? lesson,
    lang: fullest?.lang ?? LANGS.find((lang) => dashboard.includes(`<html lang="${lang}"`)) ?? "en",
    sandboxed: !dashboard.includes('id="warning"'),
    hasRoster: lines.some(({ note = "" }) => Object.values(NOT_HANDED_IN).includes(note)),
    maxScore: fullest?.fullScore ?? Math.max(...lines.map((line) => Number(line.max_score) || 0)),
    checks,
    strays: [],
  };
}

const scoreIn = (line: Line | undefined, maxScore: number): Pick<Row, "score" | "outOf"> =>
  line?.score ? { score: Number(line.score), outOf: Number(line.max_score) || maxScore } : {};

/** The upload is the LMS's export, and our column is the one that filling in again leaves as it is. */
async function filledIn(upload: string, results: Parameters<typeof fillGradebook>[1]): Promise<Roster | undefined> {
  const roster = await readRoster(upload, { column: false }).catch(() => undefined);
  const fitting = roster?.assignments.flatMap(({ column }) => {
    try {
      const aimed = withColumn(roster, roster.sheet.header[column]);
      return fillGradebook(aimed, results)?.changesGrades ? [] : aimed;
    } catch {
      // A column without a maximum was never ours.
      return [];
    }
  });
  return fitting?.length === 1 ? fitting[0] : undefined;
}
