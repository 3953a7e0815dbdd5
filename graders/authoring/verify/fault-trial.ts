// A known fault fails the checks that it names, whatever the seed, and the rule that it breaks is in the assignment.
import { text } from "../../base/text.ts";
import type { GradeOptions } from "../../grade/grade.ts";
import type { KnownFault } from "../faults/known-faults.ts";
import { holdsWords } from "./assignment.ts";
import { type Found, ifAny } from "./found.ts";
import type { Flaw } from "./samples.ts";
import { type Scorecard, scorecardOf } from "./scorecard.ts";
import { chargedElsewhere, notReplayed } from "./strict.ts";

export interface FaultTrial {
  readonly fault: KnownFault;
  /** Under the first seed. */
  readonly card: Scorecard;
  readonly flaw?: Flaw;
}

export async function tryFault(
  fault: KnownFault,
  assignment: string,
  options: GradeOptions,
  { seeds, strict }: { readonly seeds: readonly number[]; readonly strict?: boolean },
): Promise<FaultTrial> {
  // Graded where the solution lies, it finds the same packages.
  const overlay = Object.fromEntries(fault.changed);
  const under = (seed: number, shrinks = false): Promise<Scorecard> =>
    scorecardOf(fault.base, { ...options, overlay, seed, shrinks });
  const card = await under(options.seed, strict);
  let flaw = notCaught(fault, card, options) ?? ruleNotStated(fault, assignment);
  if (strict)
    flaw ??= chargedElsewhere(fault, card, options) ?? (await notReplayed(fault, card, { ...options, overlay }));
  for (const seed of seeds.filter((each) => each !== options.seed))
    flaw ??= differences([options.seed, card], [seed, await under(seed)]);
  return { fault, card, flaw: flaw && { ...flaw, where: fault.where } };
}

function notCaught({ fails, why }: KnownFault, { verdicts }: Scorecard, { lang }: GradeOptions): Found {
  const missed = [...verdicts].filter(([id, { status }]) => fails.includes(id) && status !== "fail");
  if (missed.length === 0) return undefined;
  return {
    problem: text(
      `A known fault does not fail the check that it names. ${why}`,
      `已知的错误程序没有在它指明的检查上失败。${why}`,
      `已知的錯誤程式沒有在它指明的檢查上失敗。${why}`,
    ),
    details: missed.map(([id, verdict]) =>
      verdict.status === "pass" ? `${id}: pass` : `${id}: ${verdict.status}. ${verdict.finding.problem[lang]}`,
    ),
  };
}

function ruleNotStated({ rules }: KnownFault, assignment: string): Found {
  const details = rules.filter((rule) => !holdsWords(assignment, rule));
  return ifAny(
    details,
    text(
      "The assignment does not hold the words of this rule. Copy them from it, or state the rule there.",
      "作业说明里没有这条规则的原文。请从作业说明里照抄，或者把这条规则写进去。",
      "作業說明裡沒有這條規則的原文。請從作業說明裡照抄，或是把這條規則寫進去。",
    ),
  );
}

function differences([seed, first]: [number, Scorecard], [other, second]: [number, Scorecard]): Found {
  const details = [...first.verdicts].flatMap(([id, { status }]) => {
    const then = second.verdicts.get(id)?.status;
    return then === status ? [] : `${id}: ${status} (--seed ${seed}), ${then} (--seed ${other})`;
  });
  return ifAny(
    details,
    text(
      "A status depends on the seed or on chance. Give the check a fixed case that shows this fault.",
      "检查结果随种子或运气而变。请给这项检查加一个能暴露此错误的固定用例。",
      "檢查結果隨種子或運氣而變。請為這項檢查加一個能暴露此錯誤的固定案例。",
    ),
  );
}
