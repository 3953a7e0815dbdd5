import { differencesOf } from "../base/differences.ts";
import { joinSentences, type Lang } from "../base/text.ts";
import type { Example, Finding, Verdict } from "../kit/check.ts";
import { describeOutcome, locationOf, showToolCall } from "../kit/describe.ts";
import { type Lesson, textOf } from "../lesson/lesson.ts";
import type { CheckResult, Counterexample, SourceLocation } from "../schemas/report.generated.ts";

export interface Judged {
  readonly check: Lesson["checks"][number];
  readonly verdict: Verdict;
}

export interface Presentation {
  readonly lang: Lang;
  /** Whether the lesson has a tool whose running can be seen. */
  readonly watchesTools: boolean;
  /** Where a failure points if it has no line of its own. */
  readonly fallbackLocation?: SourceLocation;
}

export function checkResults(judged: readonly Judged[], presentation: Presentation): CheckResult[] {
  const { lang } = presentation;
  const explained: { id: string; finding: Finding }[] = [];
  return judged.map(({ check, verdict }) => {
    const { status, cases } = verdict;
    const result = {
      id: check.id,
      title: textOf(check.title)[lang],
      group: textOf(check.group)[lang],
      hidden: check.hidden,
      status,
      points: status === "pass" ? check.points : 0,
      maxPoints: status === "skipped" ? 0 : check.points,
      cases,
    };
    if (verdict.status === "pass") return result;
    const { finding } = verdict;
    const isFailure = status === "fail";
    const sameAs = isFailure ? explained.find((each) => isSameMistake(each.finding, finding)) : undefined;
    if (isFailure && !sameAs) explained.push({ id: check.id, finding });
    return {
      ...result,
      message: joinSentences(finding.problem, finding.hint)[lang],
      problem: finding.problem[lang],
      hint: finding.hint?.[lang],
      mistake: finding.mistake,
      sameAs: sameAs?.id,
      location:
        placeOf(finding, presentation.fallbackLocation) ??
        (isFailure && finding.example?.steps.length !== 0 ? presentation.fallbackLocation : undefined),
      counterexample: finding.example && counterexampleOf(finding.example, presentation),
    };
  });
}

function placeOf(
  { location, example, field }: Finding,
  fallback: SourceLocation | undefined,
): SourceLocation | undefined {
  const outcome = example?.answer?.outcome;
  // Where a check words what happened itself, the fault may not lie in what was returned.
  const isBeside = outcome?.kind === "returned" && example?.actual && field === undefined && fallback;
  return location ?? (isBeside || (outcome && locationOf(outcome)));
}

function isSameMistake(earlier: Finding, later: Finding): boolean {
  const [first, second] = [earlier, later].map(({ example }) => {
    const outcome = example?.answer?.outcome;
    return outcome?.kind === "threw" ? JSON.stringify([outcome.error.name, outcome.error.at]) : undefined;
  });
  if (first !== undefined && second !== undefined) return first === second;
  if (earlier.mistake === later.mistake) return true;
  if (!earlier.example || !later.example) return false;
  const request = earlier.example.steps.at(-1);
  const sameSetup = JSON.stringify(earlier.example.setup) === JSON.stringify(later.example.setup);
  return sameSetup && request !== undefined && [later.example.steps.at(-1), ...(later.alsoOn ?? [])].includes(request);
}

function counterexampleOf(example: Example, { lang, watchesTools }: Presentation): Counterexample {
  const { steps, answer, setup, setupText, expected, transcript } = example;
  const actual = example.actual ?? (answer && describeOutcome(answer.outcome));
  const toolCalls = watchesTools ? answer?.toolCalls.map(showToolCall) : undefined;
  const differences = differencesOf(expected[lang], actual?.[lang] ?? "");
  return {
    request: steps.at(-1) ?? "",
    expected: expected[lang],
    actual: actual?.[lang] ?? "",
    differences: differences.length > 0 ? differences : undefined,
    steps: steps.length === 1 ? undefined : [...steps],
    setup,
    setupText: setupText?.[lang],
    toolRan: toolCalls && toolCalls.length > 0,
    toolCalls,
    transcript: transcript?.map((turn) => ({ speaker: turn.speaker[lang], text: turn.text })),
  };
}
