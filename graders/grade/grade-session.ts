// Runs a lesson's checks on one loaded candidate.
import { beforeDeadline } from "../base/deadline.ts";
import { GraderError, MissingPackage } from "../base/errors.ts";
import { hiddenPointsNote } from "../base/hidden-words.ts";
import { KEY_IN_SOURCE, withKeysMasked } from "../base/keys.ts";
import { type Lang, text } from "../base/text.ts";
import { blocked, type Finding, skipped, type Verdict } from "../kit/check.ts";
import { textOf } from "../lesson/lesson.ts";
import type { Config } from "../schemas/config.generated.ts";
import type { CheckSpec } from "../schemas/manifest.generated.ts";
import type { Report } from "../schemas/report.generated.ts";
import { attentionFor, CUT_OFF } from "./attention.ts";
import { checkSeconds } from "./bound.ts";
import { withRootCause, worldNotes } from "./causes.ts";
import { checkResults, type Judged } from "./check-results.ts";
import { checksForComputer, needsComputer, onAComputer } from "./needs-computer.ts";
import { keysOf, lackedNamesNote, unverifiedNote } from "./notes.ts";
import { absentPackage, missingImports } from "./packages.ts";
import { brokenChecks, checksFile } from "./rubric.ts";
import type { Session, SessionOptions } from "./session.ts";
import { withTracedAnswers } from "./traced.ts";
import { asVerdict } from "./verdict.ts";

export interface GradeOptions extends SessionOptions {
  readonly lang: Lang;
  /** The course's points, by check id. */
  readonly weights?: Config["weights"];
  /** The course's `programs` as it wrote them, for handing on to another machine. */
  readonly coursePrograms?: Config["programs"];
  /** The packages that the course allows besides the lesson's. */
  readonly packages?: readonly string[];
  /** Run these checks alone. The report is then partial. */
  readonly only?: readonly string[];
  /** Told as each check finishes. The report has the last word, and another candidate starts over. */
  onStatus?(id: string, status: Verdict["status"]): void;
}

const SWITCHED_OFF: Finding = {
  mistake: "switched-off",
  problem: text("Switched off for this course.", "本课程已关闭这项检查。", "本課程已關閉這項檢查。"),
};
const NOT_SELECTED: Finding = {
  mistake: "not-selected",
  problem: text("Not selected for this run.", "本次没有选择这项检查。", "本次沒有選擇這項檢查。"),
};

const TOO_MUCH: Finding = {
  mistake: "cut-off",
  problem: CUT_OFF,
  hint: text(
    "Look for work that every call or every load repeats, and for large values in your results.",
    "请检查有没有每次调用或每次加载都在重复做的事，以及结果里有没有很大的值。",
    "請檢查有沒有每次呼叫或每次載入都在重複做的事，以及結果裡有沒有很大的值。",
  ),
};

export async function reportOn(session: Session, options: GradeOptions): Promise<Report> {
  const { lesson, lang, seed } = options;
  const { judged, missing } = withMissingImports(await judgeAll(session, options), session, options);
  const names = session.kind === "ready" ? session.loaded.names : {};
  const [{ name: mainName }] = lesson.manifest.names;
  // A function's header is near its mistake, and a class's says nothing.
  const main = /^[A-Z]/.test(mainName) ? undefined : names[mainName];
  const results = checkResults(judged, {
    lang,
    watchesTools: lesson.manifest.names.some(({ name, kind }) => kind === "tool" && names[name]?.state === "found"),
    fallbackLocation: main?.state === "found" ? main.at : undefined,
  });
  const sum = (field: "points" | "maxPoints"): number => results.reduce((total, each) => total + each[field], 0);
  const selected = judged.filter(({ verdict }) => verdict.status !== "skipped" || verdict.finding !== NOT_SELECTED);
  const fullScore = selected.reduce((total, { check }) => total + check.points, 0);
  const counted = results.filter(({ status }) => status !== "skipped");
  const isUnfinished = checksForComputer({ checks: results }).length > 0;
  const passed = !isUnfinished && counted.length > 0 && counted.every(({ status }) => status === "pass");
  const keys = keysOf(session.entry);
  const unverified = session.kind === "ready" && !session.grading.hasSeams ? (options.rubric.unverified ?? []) : [];
  const notes = [
    ...(isUnfinished ? [onAComputer(lesson.manifest.id)] : []),
    ...session.notes,
    ...(passed ? [] : lackedNamesNote(session.entry, session.loaded, lesson)),
    ...(passed
      ? []
      : worldNotes(
          session.run?.incidents ?? [],
          results.map(({ mistake }) => mistake),
        )),
    ...(session.kind === "ready" ? session.grading.notes : []),
    ...(lesson.withheld?.points ? [hiddenPointsNote(lesson.withheld.points)] : []),
    ...unverifiedNote(unverified),
    ...(keys.length > 0 ? [KEY_IN_SOURCE] : []),
  ];
  const attention = attentionFor(session, passed, lang);
  const report: Report = {
    schemaVersion: 1,
    lesson: lesson.manifest.id,
    lessonTitle: textOf(lesson.manifest.title)[lang],
    seed,
    lang,
    passed,
    score: sum("points"),
    maxScore: sum("maxPoints"),
    fullScore: fullScore > sum("maxPoints") ? fullScore : undefined,
    partial: isUnfinished || selected.length < judged.length || undefined,
    entry: session.file,
    loaded: session.kind === "ready" ? undefined : false,
    missingImports: missing.length > 0 ? missing : undefined,
    unverified: unverified.length > 0 ? [...unverified] : undefined,
    attention: attention.length > 0 ? attention : undefined,
    checks: results,
    notes: [...new Set(notes.map((note) => note[lang]))],
  };
  return withKeysMasked(report, keys);
}

/** Nothing can be installed in a browser, so there an import that cost points leaves those checks to a computer. */
function withMissingImports(
  judged: Judged[],
  session: Session,
  options: GradeOptions,
): { judged: Judged[]; missing: string[] } {
  const verdicts = judged.map(({ verdict }) => verdict);
  if (options.runtime?.name !== "browser") return { judged, missing: missingImports(session, verdicts, options) };
  const lack = absentPackage(session, verdicts);
  const instead = (verdict: Verdict): Verdict =>
    lack && /fail|blocked/.test(verdict.status) ? needsComputer(lack, options.lesson.manifest.id) : verdict;
  return { judged: judged.map(({ check, verdict }) => ({ check, verdict: instead(verdict) })), missing: [] };
}

async function judgeAll(session: Session, options: GradeOptions): Promise<Judged[]> {
  const { lesson, rubric, weights = {}, only } = options;
  const judged: Judged[] = [];
  for (const check of weightedChecks(lesson, weights)) {
    const leftOut = weights[check.id] === "off" ? SWITCHED_OFF : only && !only.includes(check.id) && NOT_SELECTED;
    const verdict = leftOut ? skipped(leftOut) : await judge(check.id, session, options);
    judged.push({ check, verdict });
    options.onStatus?.(check.id, verdict.status);
  }
  const isTraceable = session.kind === "ready" && session.grading.hasSeams && !session.run?.lack;
  const traced = isTraceable ? await withTracedAnswers(judged, session.grading, rubric) : judged;
  return traced.map(({ check, verdict }) => {
    const hasCause =
      verdict.status === "fail" || (verdict.status === "blocked" && isAboutTheLoad(verdict.finding, session));
    return {
      check,
      verdict: hasCause ? { ...verdict, finding: withRootCause(verdict.finding, session, rubric) } : verdict,
    };
  });
}

function isAboutTheLoad({ mistake }: Finding, { kind, loaded }: Session): boolean {
  return kind === "unrunnable" || Object.keys(loaded.names).some((name) => mistake === `missing-${name}`);
}

/** The lesson's checks with the course's points. One that is switched off has none. */
export function weightedChecks<Check extends CheckSpec>(
  lesson: { readonly checks: readonly Check[] },
  weights: Config["weights"] = {},
): readonly Check[] {
  return lesson.checks.map((check) => {
    const weight = Object.hasOwn(weights, check.id) ? weights[check.id] : undefined;
    return { ...check, points: weight === "off" ? 0 : (weight ?? check.points) };
  });
}

/** A verdict stands only if it was reached before the program met a lack. */
export async function judge(id: string, session: Session, options: GradeOptions): Promise<Verdict> {
  const { id: lesson } = options.lesson.manifest;
  try {
    const verdict = session.run?.lack ? undefined : await verdictOn(id, session, options);
    return session.run?.lack ? needsComputer(session.run.lack, lesson) : (verdict as Verdict);
  } catch (error) {
    const isBeyondABrowser = error instanceof MissingPackage && options.runtime?.name === "browser";
    const lack = isBeyondABrowser ? ({ kind: "package", name: error.packageName } as const) : session.run?.lack;
    if (!lack) throw error;
    return needsComputer(lack, lesson);
  }
}

async function verdictOn(id: string, session: Session, { lesson, timeScale }: GradeOptions): Promise<Verdict> {
  if (session.kind === "unrunnable") return blocked(session.finding);
  const run = (): Promise<Verdict> => session.grading.verdictOf(id);
  const seconds = checkSeconds(lesson, timeScale);
  const overdue = brokenChecks(
    `${checksFile(lesson)} (${id})`,
    new Error(`the check did not end within ${seconds} s.`),
  );
  const verdict = await (lesson.isBuiltIn ? run() : beforeDeadline(seconds, overdue, run))
    .then(asVerdict)
    .catch((error: unknown) => {
      throw error instanceof GraderError || lesson.isBuiltIn
        ? error
        : brokenChecks(`${checksFile(lesson)} (${id})`, error);
    });
  // Once the run is cut off, every call is lost, and what a check makes of that would mislead.
  return verdict.status === "fail" && session.run?.isCutOff ? { ...verdict, finding: TOO_MUCH } : verdict;
}
