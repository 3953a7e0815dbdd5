// The arithmetic of a final score, in the words that the student reads.
import { joinSentences, type Text, text, verbatim } from "../../base/text.ts";
import type { Report } from "../../schemas/report.generated.ts";
import { type Decision, ofKind } from "../decisions/decision.ts";
import type { GradedClass } from "../folder/graded-class.ts";
import { toHundredths } from "../gradebook/cells.ts";
import { shownTime } from "../times.ts";
import type { Row, Step } from "../types.ts";
import { isPastLimit, percentOff } from "./lateness.ts";

type Timing = Pick<Row, "submitted" | "due" | "lateDays">;

export interface Score {
  /** Absent while manual points are missing. */
  readonly score?: number;
  readonly outOf: number;
  readonly steps: readonly Step[];
}

/** `report` is absent where the checks gave no score. Then only a person can give one. */
export function scoreOf(
  report: Report | undefined,
  decisions: readonly Decision[],
  timing: Timing,
  graded: GradedClass,
): Score {
  const { lang, maxScore, manual = [] } = graded.assignment;
  const step = (kind: Step["kind"], label: Text, points?: number, outOf?: number): Step => ({
    kind,
    label: label[lang],
    points,
    outOf,
  });
  const [set] = ofKind(decisions, "score");
  if (set) {
    const { score } = set.ruling;
    const label = joinSentences(
      setBy(set.by),
      reasonOf(set),
      report && checksGave(`${report.score}/${report.maxScore}`),
    );
    return { score, outOf: maxScore, steps: [step("set", label, score, maxScore)] };
  }
  if (!report) return { outOf: maxScore, steps: [] };

  const outOf = manual.reduce((sum, { points }) => sum + points, report.maxScore);
  const steps = [
    step("checks", CHECKS, report.score, report.maxScore),
    ...manual.map(({ id, title, points }) => {
      const given = ofKind(decisions, "manual").find(({ ruling }) => ruling.item === id);
      const label = [title, given?.reason].filter(Boolean).join(" — ");
      return step("manual", verbatim(label), given && Math.min(given.ruling.points, points), points);
    }),
    ...ofKind(decisions, "adjust").map((each) =>
      step("adjust", joinSentences(adjustedBy(each.by), reasonOf(each)), each.ruling.points),
    ),
  ];
  if (steps.some(({ points }) => points === undefined)) return { outOf, steps };

  const sum = steps.reduce((total, { points = 0 }) => total + points, 0);
  const kept = Math.max(0, Math.min(outOf, sum));
  if (toHundredths(kept - sum) !== 0) steps.push(step("limit", keptWithin(outOf), toHundredths(kept - sum)));
  const percent = percentOff(timing.lateDays ?? 0, graded.late);
  const score = toHundredths((kept * (100 - percent)) / 100);
  if (percent > 0) steps.push(step("late", lateness(timing, toHundredths(kept), graded), toHundredths(score - kept)));
  return { score, outOf, steps };
}

function reasonOf({ reason }: Decision): Text | undefined {
  const ended = (stop: string): string => (/[.!?。！？]$/.test(reason) ? reason : reason + stop);
  return reason ? text(`Reason: ${ended(".")}`, `原因：${ended("。")}`, `原因：${ended("。")}`) : undefined;
}

function lateness(
  { submitted = "", due = "", lateDays: days = 0 }: Timing,
  before: number,
  { late, assignment }: GradedClass,
): Text {
  const [came, deadline] = [submitted, due].map((instant) => shownTime(instant, assignment.timeZone));
  const { graceMinutes: grace = 0, percentPerDay: each, maxDays } = late ?? {};
  const percent = toHundredths(percentOff(days, late));
  const times = text(
    `Handed in ${came}, due ${deadline}${grace ? ` with ${grace} minutes' grace` : ""}: ${days} ${days === 1 ? "day" : "days"} late.`,
    `提交时间 ${came}，截止时间 ${deadline}${grace ? `（宽限 ${grace} 分钟）` : ""}，迟交 ${days} 天。`,
    `繳交時間 ${came}，截止時間 ${deadline}${grace ? `（寬限 ${grace} 分鐘）` : ""}，遲交 ${days} 天。`,
  );
  const cost = isPastLimit(days, late)
    ? text(
        `Work that is more than ${maxDays} days late scores 0.`,
        `迟交超过 ${maxDays} 天，记 0 分。`,
        `遲交超過 ${maxDays} 天，以 0 分計。`,
      )
    : text(
        `At ${each}% a day, that costs ${percent}% of ${before}.`,
        `每天扣 ${each}%，共扣除 ${before} 分的 ${percent}%。`,
        `每天扣 ${each}%，共扣除 ${before} 分的 ${percent}%。`,
      );
  return joinSentences(times, cost);
}

const CHECKS = text("Automatic checks", "自动检查", "自動檢查");
const setBy = (by?: string): Text =>
  text(
    `${by ?? "Your instructor"} set this score.`,
    `此成绩由${by ? ` ${by} ` : "老师"}裁定。`,
    `此成績由${by ? ` ${by} ` : "老師"}裁定。`,
  );
const adjustedBy = (by?: string): Text =>
  text(
    `Adjusted by ${by ?? "your instructor"}.`,
    `由${by ? ` ${by} ` : "老师"}调整。`,
    `由${by ? ` ${by} ` : "老師"}調整。`,
  );
const checksGave = (total: string): Text =>
  text(`The checks gave ${total}.`, `自动检查的得分为 ${total}。`, `自動檢查的得分為 ${total}。`);
const keptWithin = (most: number): Text =>
  text(`Kept between 0 and ${most}`, `限定在 0 到 ${most} 分之间`, `限定在 0 到 ${most} 分之間`);
