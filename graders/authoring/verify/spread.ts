// How much single mistakes cost: the known faults' scores, and the mutants'.
import { type Lang, text } from "../../base/text.ts";
import type { FaultTrial } from "./fault-trial.ts";
import type { Judged } from "./mutation.ts";
import { checksWith } from "./scorecard.ts";

const HALF = 50;
const LONGEST_BAR = 40;

const RULES = text(
  "Rules of the assignment, with the score of each fault that breaks one and the checks that catch it:",
  "作业里的规则，以及违反它的已知错误的得分和检出它的检查：",
  "作業裡的規則，以及違反它的已知錯誤的得分與檢出它的檢查：",
);
const COSTLY = text(
  "These mutants lose more than half. Where that is too much for one slip, a check judges or waits for more than its own rule:",
  "下列变异体丢了一半以上的分。如果一处失误不该扣这么多，说明有检查评判或等待了它自己那条规则以外的东西：",
  "下列變異體失去一半以上的分數。如果一處失誤不該扣這麼多，表示有檢查評判或等待了它自己那條規則以外的東西：",
);

const scoreCell = (score: number): string => String(score).padStart(5);

export function ruleLines(trials: readonly FaultTrial[], lang: Lang): string[] {
  const caught = trials.filter(({ flaw }) => !flaw);
  const lines = [...new Set(caught.flatMap(({ fault }) => fault.rules))].flatMap((rule) => [
    `  ${rule}`,
    ...caught
      .filter(({ fault }) => fault.rules.includes(rule))
      .map(({ fault, card }) => `  ${scoreCell(card.score)}  ${fault.name}: ${checksWith(card, "fail").join(", ")}`),
  ]);
  return lines.length > 0 ? [RULES[lang], ...lines] : [];
}

export function costlyLines(mutants: readonly Judged[], lang: Lang): string[] {
  const lines = mutants.flatMap(({ fate, path, line, key }) =>
    fate.kind === "killed" && fate.score < HALF
      ? `${scoreCell(fate.score)}  ${path}:${line}  ${key}  [${fate.by}]`
      : [],
  );
  return lines.length > 0 ? [COSTLY[lang], ...lines] : [];
}

/** A mutant that is marked as equivalent is no mistake, and is left out. */
export function spreadLines(mutants: readonly Judged[], lang: Lang): string[] {
  const scores = mutants.flatMap(({ fate, isMarked }) => (fate.kind === "killed" ? fate.score : isMarked ? [] : 100));
  if (scores.length === 0) return [];
  const counts = Array.from(
    { length: 11 },
    (_, band) => scores.filter((each) => Math.floor(each / 10) === band).length,
  );
  const bars = counts.map((count, band) => {
    const range = band === 10 ? "100" : `${10 * band}-${10 * band + 9}`;
    const bar = "#".repeat(Math.ceil((count * Math.min(LONGEST_BAR, Math.max(...counts))) / Math.max(...counts)));
    return `${range.padStart(7)} ${scoreCell(count)} ${bar}`.trimEnd();
  });
  const low = scores.filter((each) => each < HALF).length;
  const [share, percent] = [`${low}/${scores.length}`, `${Math.round((100 * low) / scores.length)}%`];
  const heading = text(
    `The mutants' scores out of 100. Under ${HALF}: ${share} (${percent})`,
    `变异体的得分（满分 100）。低于 ${HALF} 分：${share}（${percent}）`,
    `變異體的得分（滿分 100）。低於 ${HALF} 分：${share}（${percent}）`,
  );
  return [heading[lang], ...bars];
}
