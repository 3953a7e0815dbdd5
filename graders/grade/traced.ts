// Checks run untraced, for speed. One traced replay of each failure shows where the wrong answer was made.
import { isJsonObject, isSameData, type Json } from "../base/json.ts";
import { joinSentences, type Text, text } from "../base/text.ts";
import { shorten } from "../base/visible.ts";
import type { Finding, Grading, Rubric } from "../kit/check.ts";
import { showError } from "../kit/describe.ts";
import type { StudentError } from "../runtime/observations.ts";
import type { Outcome } from "../runtime/program.ts";
import type { SourceLocation } from "../schemas/report.generated.ts";
import type { Judged } from "./check-results.ts";
import { lineOfField } from "./field-line.ts";
import { undefinedName } from "./load-problems.ts";

type Returned = Extract<Outcome, { kind: "returned" }>;

export async function withTracedAnswers(
  judged: readonly Judged[],
  grading: Grading,
  rubric: Rubric,
): Promise<Judged[]> {
  const traced: Judged[] = [];
  for (const { check, verdict } of judged) {
    const finding = verdict.status === "fail" && (await withTrace(verdict.finding, grading, rubric));
    traced.push({ check, verdict: finding ? { ...verdict, finding } : verdict });
  }
  return traced;
}

async function withTrace(finding: Finding, grading: Grading, rubric: Rubric): Promise<Finding> {
  const { example } = finding;
  const outcome = example?.answer?.outcome;
  if (!example?.answer || outcome?.kind !== "returned") return finding;
  // The grade stands without the line, so a lesson's faulty `replay` must not cost it.
  const replayed = outcome.at ? undefined : await rubric.replay?.(grading, example).catch(() => undefined);
  const again = outcome.at ? outcome : replayed?.answers.at(-1)?.outcome;
  if (again?.kind !== "returned" || !isSameData(again.value, outcome.value)) return finding;
  // Only in a trace can a check see where a tool was called from.
  const location = (replayed?.finding?.mistake === finding.mistake && replayed.finding.location) || finding.location;
  const traced = { ...finding, location, example: { ...example, answer: { ...example.answer, outcome: again } } };
  return { ...traced, ...whatTheTraceShows(traced, again, grading) };
}

function whatTheTraceShows({ hint, location, field }: Finding, outcome: Returned, grading: Grading): Partial<Finding> {
  const { caught, unreachable, fieldsAt, at } = outcome;
  // The check's own hint would tell the student to write what is already written, below.
  if (unreachable) return { mistake: "unreachable-code", hint: neverRuns(unreachable), location: at ?? unreachable };
  if (caught?.at && explains(caught, outcome.value, field)) {
    const cause = joinSentences(caughtOnTheWay(caught), undefinedName(caught) ?? HIDDEN_BY_CATCHING);
    return { mistake: "swallowed-exception", hint: cause, location: caught.at };
  }
  // A helper makes every refusal. The line that gave the reason is the one that decided.
  const made = isWrongRefusal(outcome.value, field)
    ? fieldsAt?.error
    : field === undefined
      ? undefined
      : lineOfField(grading, field, fieldsAt?.[field] ?? at);
  return { hint: caught ? joinSentences(caughtOnTheWay(caught), hint) : hint, location: location ?? made };
}

/** Catching what a bad request or a failing tool raises is right, and then the mistake lies in what comes after. */
function explains({ name }: StudentError, value: Json, field: string | undefined): boolean {
  if (/^(Name|UnboundLocal|Reference)Error$/.test(name)) return true;
  return isWrongRefusal(value, field) && /^(Key|Index|Type|Attribute)Error$/.test(name);
}

function isWrongRefusal(value: Json, field: string | undefined): boolean {
  if (!isJsonObject(value) || value.ok !== false) return false;
  return field === undefined || field === "ok" || (field !== "error" && !(field in value));
}

const HIDDEN_BY_CATCHING = text(
  "Catching it hid the error, so look at that line first.",
  "捕获之后错误就看不见了，请先检查那一行。",
  "捕捉之後錯誤就看不見了，請先檢查那一行。",
);

function caughtOnTheWay(error: StudentError): Text {
  const shown = showError({ ...error, message: shorten(error.message, 200) });
  return text(
    `On the way, your code caught this exception: ${shown}.`,
    `在此过程中，你的代码捕获了这个异常：${shown}。`,
    `在此過程中，你的程式捕捉到這個例外：${shown}。`,
  );
}

function neverRuns({ file, line }: SourceLocation): Text {
  return text(
    `The code from ${file}:${line} on never runs: a return or another jump above it always leaves first. Remove that line, or move your code above it.`,
    `从 ${file}:${line} 开始的代码永远不会运行：它上面的 return（或其他跳转语句）总是先离开。请删掉那一行，或把你的代码移到它前面。`,
    `從 ${file}:${line} 開始的程式碼永遠不會執行：它上面的 return（或其他跳躍敘述）總是先離開。請刪掉那一行，或把你的程式碼移到它前面。`,
  );
}
