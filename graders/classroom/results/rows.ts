// The graded class and the decisions about it, put together.
import { type Lang, type Text, text } from "../../base/text.ts";
import type { Report } from "../../schemas/report.generated.ts";
import { concern, sentences } from "../concerns.ts";
import { type Decision, ofKind, standing } from "../decisions/decision.ts";
import { historiesOf } from "../decisions/ledger.ts";
import { groupBy } from "../download/item.ts";
import { type Attempt, choiceKey, choiceOf, type GradedClass, type Seat } from "../folder/graded-class.ts";
import { isWorkByScore, workByScore } from "../folder/released.ts";
import { NOT_HANDED_IN } from "../gradebook/apply-roster.ts";
import type { Comment, Concern, Row, Step } from "../types.ts";
import {
  concernsIn,
  firstProblem,
  type Lacking,
  obstacleOf,
  packagesLacked,
  pendingPoints,
  workChanged,
} from "./findings.ts";
import { daysLate } from "./lateness.ts";
import { scoreOf } from "./score.ts";

/** One student, with the work that counts. */
interface Case {
  readonly seat: Seat;
  readonly decisions: readonly Decision[];
  readonly attempt: Attempt;
  readonly report?: Report;
  /** Of the hand-in as it is. */
  readonly ownReport?: Report;
}

export function rowsOf(
  graded: GradedClass,
  history: readonly Decision[],
  reportOf: (key: string) => Report | undefined,
): Row[] {
  const histories = historiesOf(
    history,
    graded.seats.map(({ row }) => row),
  );
  const cases = graded.seats.map((seat): Case => {
    const decisions = standing(histories.get(seat.row.id) ?? []);
    const choice = choiceOf(decisions);
    const attempt: Attempt = choice ? (seat.chosen?.[choiceKey(choice)] ?? { kind: "grader-failed" }) : seat.own;
    const [report, ownReport] = [attempt, seat.own].map(({ key }) => (key ? reportOf(key) : undefined));
    return { seat, decisions, attempt, report, ownReport };
  });
  const lacked = groupBy(
    cases.flatMap(({ attempt, report }) => packagesLacked(attempt, report)),
    String,
  );
  const twins = samePrograms(cases);
  return cases.map((each) => ({
    ...rowOf(each, graded, (name) => lacked.get(name)?.length ?? 0),
    sameProgram: twins.get(each.attempt.program ?? ""),
  }));
}

/** The members of one group are no twins of each other. */
function samePrograms(cases: readonly Case[]): Map<string, string[]> {
  const groups = [...groupBy(cases, ({ attempt }) => attempt.program ?? "")].filter(
    ([program, members]) => program !== "" && members.some(({ seat }) => seat.handIn !== members[0].seat.handIn),
  );
  return new Map(groups.map(([program, members]) => [program, members.map(({ seat }) => seat.row.id)]));
}

function rowOf(student: Case, graded: GradedClass, lacking: Lacking): Row {
  const { seat, decisions, attempt, report } = student;
  const { lang, maxScore } = graded.assignment;
  const timing = timingOf(student, graded);
  const obstacle = obstacleOf(attempt, report, lacking, lang);
  const { score, outOf, steps } = scoreOf(obstacle ? undefined : report, decisions, timing, graded);
  const blocker = score === undefined ? (obstacle ?? pendingPoints(steps, lang)) : undefined;
  const looks = looksOf(student, timing, graded).filter(({ kind }) => !(obstacle && kind === "not-loaded"));
  const concerns = [...(blocker ? [blocker] : []), ...looks];
  const state = stateOf(student, score, blocker);

  const absent = state === "not-handed-in" ? NOT_HANDED_IN[lang] : undefined;
  const isExplained = looks.some(({ kind }) => kind === "not-loaded");
  const remarks = [
    absent,
    ...concerns.map(({ what }) => what),
    outOf === maxScore ? undefined : partlyJudged(outOf)[lang],
    report?.unverified && notVerified(report.unverified)[lang],
    score === 0 && !isExplained ? whyZero(student, steps, lang) : undefined,
    ...(attempt.notes ?? []),
  ];
  const decided = new Set(decisions.flatMap(({ reason, note }) => [reason, note]));
  return {
    ...seat.row,
    ...timing,
    late: timing.lateDays === undefined ? seat.row.late : timing.lateDays > 0,
    state,
    score,
    outOf: outOf === maxScore ? undefined : outOf,
    note: [...decided, sentences(remarks, lang)].filter(Boolean).join(" — "),
    studentNote: absent ?? (blocker?.kind === "not-graded" ? blocker.what : undefined),
    needsLook: looks.length > 0,
    concerns,
    report,
    steps: steps.some(({ kind }) => kind !== "checks") ? steps : undefined,
    comments: commentsOf(decisions, steps),
    decisions,
    files: attempt.files,
  };
}

function stateOf({ decisions }: Case, score: number | undefined, blocker: Concern | undefined): Row["state"] {
  if (blocker) return blocker.kind === "grader-failed" ? blocker.kind : "needs-person";
  if (score === undefined) return "not-handed-in";
  return decisions.some(({ ruling }) => ["score", "replacement", "entry", "adjust"].includes(ruling.kind))
    ? "overridden"
    : "graded";
}

type Timing = Pick<Row, "submitted" | "due" | "lateDays">;

function timingOf({ seat, decisions, attempt }: Case, { assignment, late }: GradedClass): Timing {
  const due = ofKind(decisions, "due")[0]?.ruling.due ?? assignment.due;
  const submitted =
    attempt.kind === "not-handed-in" ? undefined : (seat.row.submitted ?? attempt.committed ?? seat.own.committed);
  return { due, submitted, lateDays: due && submitted ? daysLate(submitted, due, late) : undefined };
}

/** What a score that a person set on this very work has settled. */
const SETTLED_BY_A_SCORE: readonly Concern["kind"][] = ["not-loaded", "attention", "lateness", "draft"];

function looksOf(student: Case, timing: Timing, graded: GradedClass): Concern[] {
  const { seat, decisions, report, ownReport } = student;
  const { lang } = graded.assignment;
  const isCurrent = ({ work }: Decision): boolean =>
    !work || !seat.own.work || work === (isWorkByScore(work) ? workByScore(ownReport) : seat.own.work);
  const current = decisions.filter(isCurrent);
  // An extension is granted so that the work may change.
  const stale = decisions.filter(
    (each) => !isCurrent(each) && each.ruling.kind !== "due" && each.ruling.kind !== "seen",
  );
  const closed = [
    ...ofKind(current, "seen").map(({ ruling }) => ruling.concern),
    ...(ofKind(current, "score").length > 0 ? SETTLED_BY_A_SCORE : []),
    ...(ofKind(current, "adjust").length > 0 || ofKind(decisions, "due").length > 0 ? ["lateness"] : []),
  ];
  const doubt = doubtAboutTime(student, timing, graded);
  const all = [
    workChanged(stale, ownReport, lang),
    ...(report ? concernsIn(report, lang) : []),
    doubt && concern("lateness", doubt, lang),
    ...(seat.row.concerns ?? []),
  ];
  return all.flatMap((each) => (each && !closed.includes(each.kind) ? each : []));
}

function doubtAboutTime({ seat }: Case, { due, lateDays }: Timing, { late }: GradedClass): Text | undefined {
  if (lateDays === undefined) return seat.row.late && (due || late) ? LATE_WITHOUT_TIME : undefined;
  return lateDays > 0 && seat.extended ? EXTENDED_IN_LMS : undefined;
}

function whyZero({ report, decisions }: Case, steps: readonly Step[], lang: Lang): string | undefined {
  if (ofKind(decisions, "score")[0]?.reason) return undefined;
  const isOwnDoing = report?.score === 0 && steps[0]?.kind === "checks";
  const causes = steps.filter(({ kind, points = 0 }) => kind === "set" || (kind !== "limit" && points < 0));
  return sentences([isOwnDoing ? firstProblem(report)?.[lang] : undefined, ...causes.map(({ label }) => label)], lang);
}

/** Every comment, and each reason that the arithmetic does not give. */
function commentsOf(decisions: readonly Decision[], steps: readonly Step[]): Comment[] {
  const comments = decisions.flatMap(({ ruling, by }): Comment[] => {
    if (ruling.kind === "line-comment")
      return [{ text: ruling.text, by, at: { file: ruling.file, line: ruling.line } }];
    return ruling.kind === "comment" ? [{ text: ruling.text, by }] : [];
  });
  const reasons = decisions.filter(
    ({ ruling, reason }) => ruling.kind !== "seen" && reason && !steps.some(({ label }) => label.includes(reason)),
  );
  return [...new Map(reasons.map(({ reason, by }) => [reason, { text: reason, by }])).values(), ...comments];
}

const partlyJudged = (outOf: number): Text =>
  text(
    `Out of ${outOf}: some checks cannot judge this kind of work.`,
    `满分按 ${outOf} 计：部分检查无法评判这类作业。`,
    `滿分以 ${outOf} 計：部分檢查無法評判這類作業。`,
  );
const notVerified = (tools: readonly string[]): Text =>
  text(
    `Nothing shows that these tools' answers are right: ${tools.join(", ")}.`,
    `无法确认这些工具的回答是否正确：${tools.join("、")}。`,
    `無法確認這些工具的回答是否正確：${tools.join("、")}。`,
  );
const LATE_WITHOUT_TIME = text(
  "The LMS marks this as late but gives no time, so nothing was deducted.",
  "教学平台标记为迟交，但没有给出提交时间，因此没有扣分。",
  "教學平台標記為遲交，但沒有提供繳交時間，因此沒有扣分。",
);
const EXTENDED_IN_LMS = text(
  "This counts as late, but the LMS shows an extension.",
  "这份作业按迟交计算，但教学平台显示已获准延期。",
  "這份作業以遲交計算，但教學平台顯示已獲准延期。",
);
