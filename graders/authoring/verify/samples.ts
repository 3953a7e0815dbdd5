// Solutions and starters get the grade that they should.
import { type Text, text } from "../../base/text.ts";
import { type GradeOptions, gradeSubmission } from "../../grade/grade.ts";
import type { CheckResult, Report } from "../../schemas/report.generated.ts";
import type { Sample } from "./material.ts";

export interface Flaw {
  /** Relative to the lesson. */
  readonly where: string;
  readonly problem: Text;
  readonly details: readonly string[];
}

export async function solutionFlaw(
  solution: Sample,
  options: GradeOptions,
  seeds: readonly number[],
): Promise<Flaw | undefined> {
  for (const seed of seeds) {
    const report = await gradeSubmission(solution.path, { ...options, seed });
    if (report.passed) continue;
    const score = scoreOf(report);
    return {
      where: `solutions/${solution.name}`,
      problem: text(
        `A right solution gets ${score} with --seed ${seed}.`,
        `正确答案在 --seed ${seed} 下只得到 ${score}。`,
        `正確解答在 --seed ${seed} 下只得到 ${score}。`,
      ),
      details: explain(report.checks.find(({ status }) => status === "fail") ?? report.checks.find(isBlocked)),
    };
  }
  return undefined;
}

export async function starterFlaw(starter: Sample, options: GradeOptions): Promise<Flaw | undefined> {
  const report = await gradeSubmission(starter.path, options);
  if (report.score === 0) return undefined;
  const score = scoreOf(report);
  return {
    where: `starters/${starter.name}`,
    problem: text(
      `The untouched starter gets ${score}.`,
      `未改动的起始代码得到了 ${score}。`,
      `未改動的起始程式碼得到了 ${score}。`,
    ),
    details: report.checks.filter(({ points }) => points > 0).map(({ id }) => `${id}: pass`),
  };
}

const isBlocked = ({ status }: CheckResult): boolean => status === "blocked";
const scoreOf = ({ score, maxScore }: Report): string => `${score}/${maxScore}`;

function explain(check: CheckResult | undefined): string[] {
  if (!check) return [];
  const { request, expected, actual } = check.counterexample ?? {};
  const example = Object.entries({ request, expected, actual }).filter(([, value]) => value);
  return [`${check.id}: ${check.status}. ${check.problem ?? ""}`.trim(), ...example.map((each) => each.join(": "))];
}
