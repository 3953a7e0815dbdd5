// What in a student's work, or in the decisions about it, needs a person.
import { joinSentences, type Lang, type Text, text, verbatim } from "../../base/text.ts";
import { shorten } from "../../base/visible.ts";
import type { Report } from "../../schemas/report.generated.ts";
import { concern } from "../concerns.ts";
import type { Decision } from "../decisions/decision.ts";
import { inBrief } from "../decisions/rulings.ts";
import type { Attempt } from "../folder/graded-class.ts";
import type { Concern, Step } from "../types.ts";

/** How many students lack a package. */
export type Lacking = (name: string) => number;

export const packagesLacked = ({ lacks }: Attempt, report: Report | undefined): readonly string[] =>
  lacks ? [lacks] : report && !report.passed ? (report.missingImports ?? []) : [];

/** Why the checks give no score. */
export function obstacleOf(
  attempt: Attempt,
  report: Report | undefined,
  lacking: Lacking,
  lang: Lang,
): Concern | undefined {
  const { kind, reason, lacks } = attempt;
  const why = reason ? verbatim(reason) : NOT_GRADED;
  if (kind === "not-handed-in") return undefined;
  if (kind === "needs-person") return concern("not-graded", why, lang);
  if (kind === "grader-failed")
    return concern(kind, joinSentences(why, lacks ? needing(lacking(lacks)) : undefined), lang);
  if (!report) return concern("grader-failed", DAMAGED, lang);
  if (report.maxScore === 0) return concern("not-graded", NOTHING_JUDGED, lang);
  const missing = packagesLacked(attempt, report).slice(0, 5);
  const each = missing.flatMap((name) => [notInstalled(shorten(name, 80)), needing(lacking(name))]);
  return missing.length > 0 ? concern("missing-package", joinSentences(...each), lang) : undefined;
}

export function concernsIn(report: Report, lang: Lang): Concern[] {
  const attention = (report.attention ?? []).map(({ message, location }) => {
    const place = location && `${location.file}:${location.line}${location.code ? `: ${location.code.trim()}` : ""}`;
    return { ...concern("attention", verbatim(place ? `${message} (${place})` : message), lang), location };
  });
  if (report.loaded !== false) return attention;
  const location = report.checks.find(({ status }) => status === "fail" || status === "blocked")?.location;
  return [{ ...concern("not-loaded", joinSentences(NOT_LOADED, firstProblem(report)), lang), location }, ...attention];
}

export function firstProblem({ checks }: Report): Text | undefined {
  const first = checks.find(({ status }) => status === "fail") ?? checks.find(({ status }) => status === "blocked");
  return first && verbatim(shorten(first.problem ?? first.message ?? first.title, 400));
}

export function pendingPoints(steps: readonly Step[], lang: Lang): Concern | undefined {
  const titles = steps.flatMap(({ points, label }) => (points === undefined ? label : [])).join("; ");
  const what = text(
    `Manual points are still to be given: ${titles}.`,
    `尚未人工评分：${titles}。`,
    `尚未人工評分：${titles}。`,
  );
  return titles ? concern("manual-points", what, lang) : undefined;
}

export function workChanged(stale: readonly Decision[], now: Report | undefined, lang: Lang): Concern | undefined {
  const list = [...new Set(stale.map(({ ruling }) => inBrief(ruling)))].join(", ");
  const changed = text(
    `The work has changed since this was decided, and the decision stands: ${list}.`,
    `作出以下裁定之后，作业有了变化，裁定仍然有效：${list}。`,
    `做出以下裁定之後，作業有了變動，裁定仍然有效：${list}。`,
  );
  const total = `${now?.score}/${now?.maxScore}`;
  const scores = text(
    `The checks now give ${total}.`,
    `现在自动检查的得分为 ${total}。`,
    `現在自動檢查的得分為 ${total}。`,
  );
  return list ? concern("work-changed", joinSentences(changed, now && scores), lang) : undefined;
}

const NOT_GRADED = text("This work has not been graded.", "这份作业还没有评分。", "這份作業還沒有評分。");
const NOT_LOADED = text("The work did not load.", "作业未能加载。", "作業未能載入。");
const DAMAGED = text(
  "The kept report is damaged. Running batch again grades the work anew.",
  "保存的报告已损坏。再次运行 batch 即可重新评分。",
  "保存的報告已損毀。再次執行 batch 即可重新評分。",
);
const NOTHING_JUDGED = text(
  "No check can judge this kind of work.",
  "没有任何检查能评判这类作业。",
  "沒有任何檢查能評判這類作業。",
);
const notInstalled = (name: string): Text =>
  text(
    `The work imports ${name}, which is not on the grading machine, and which the course does not list.`,
    `作业导入了 ${name}，但评分用的机器上没有它，课程也没有列出它。`,
    `作業匯入了 ${name}，但評分用的機器上沒有它，課程也沒有列出它。`,
  );
const needing = (count: number): Text =>
  text(
    count === 1 ? "1 student needs it." : `${count} students need it.`,
    `共有 ${count} 名学生用到它。`,
    `共有 ${count} 位學生用到它。`,
  );
