// Checks run untraced, for speed. One traced replay of each mistake shows where the wrong answer was made.
import { isDeepStrictEqual } from "node:util";
import type { Finding, Grading, Rubric } from "../kit/check.ts";
import type { Judged } from "./check-results.ts";

export async function withTracedAnswers(
  judged: readonly Judged[],
  grading: Grading,
  rubric: Rubric,
): Promise<Judged[]> {
  const mistakes = new Set<string>();
  const traced: Judged[] = [];
  for (const { check, verdict } of judged) {
    if (verdict.status !== "fail" || mistakes.has(verdict.finding.mistake)) {
      traced.push({ check, verdict });
      continue;
    }
    mistakes.add(verdict.finding.mistake);
    traced.push({ check, verdict: { ...verdict, finding: await withTrace(verdict.finding, grading, rubric) } });
  }
  return traced;
}

async function withTrace(finding: Finding, grading: Grading, rubric: Rubric): Promise<Finding> {
  const { example } = finding;
  const outcome = example?.answer?.outcome;
  // Where a check words what happened itself, the fault may not lie in what was returned.
  if (!example?.answer || example.actual || outcome?.kind !== "returned" || outcome.at) return finding;
  // The grade stands without the line, so a lesson's faulty `replay` must not cost it.
  const replay = await rubric.replay?.(grading, example).catch(() => undefined);
  const again = replay?.answers.at(-1)?.outcome;
  if (again?.kind !== "returned" || !isDeepStrictEqual(again.value, outcome.value)) return finding;
  return { ...finding, example: { ...example, answer: { ...example.answer, outcome: again } } };
}
