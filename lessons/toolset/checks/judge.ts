// Says of each step what was expected and what is wrong.
import {
  type Answer,
  type Flaw,
  GraderError,
  isLost,
  isSameData,
  type Json,
  type Observation,
  showValue,
  type Text,
  text,
  verbatim,
  whyNoValue,
} from "toolgrade/kit";
import { definitionsFlaws } from "./judge-definitions.ts";
import { historyFlaws } from "./judge-history.ts";
import { dispatchFlaws, entriesFlaw, expectedResult } from "./judge-result.ts";
import { DEFINITIONS } from "./mistakes/definitions.ts";
import { missingMethod, NO_ZOD } from "./mistakes/missing.ts";
import { THREADS } from "./mistakes/threads.ts";
import { type Due, slowKey } from "./model.ts";
import { under } from "./rules.ts";
import type { Step } from "./steps.ts";

/** Its value is what the student's method returned, and its tool calls are the functions that were entered, by label. */
export interface Seen extends Answer {
  /** A method that the object lacks, or the package that the driver does. */
  readonly missing?: string;
  /** For `run` and `finish`: whether the run is over. */
  readonly isOver?: boolean;
}

const NO_ERROR = text("no exception", "不抛出异常", "不拋出例外");
const OVER = text("the run returns", "run 返回", "run 傳回");
const WAITING = text(
  "the run goes on waiting for its slow calls",
  "run 继续等待尚未完成的调用",
  "run 繼續等待尚未完成的呼叫",
);

function expectedOf(due: Due): Text {
  switch (due.kind) {
    case "refused":
      return text("an exception, since the name is taken", "抛出异常，因为名称已被占用", "拋出例外，因為名稱已被使用");
    case "definitions": {
      const entries = [...due.tools].map(([name, tool]) =>
        tool === "hosted" ? `{"type": "${name}"}` : `{"type": "function", "function": {"name": "${name}", …}}`,
      );
      return verbatim(`[${entries.join(", ")}]`);
    }
    case "result":
      return expectedResult(due.result);
    case "progress":
      return due.waits ? WAITING : OVER;
    case "history":
      return text("a list of this thread's messages", "本线程的消息列表", "這個對話串的訊息清單");
    default:
      return NO_ERROR;
  }
}

export function judge(steps: readonly Step[], dues: readonly Due[], seen: readonly Seen[]): Observation[] {
  // What each toolset listed, until a tool is added to it.
  const listed = new Map<string, Json>();
  let isWaiting = false;
  return steps.map((step, index) => {
    const [due, answer] = [dues[index] as Due, seen[index] as Seen];
    const on = "on" in step ? step.on : "";
    if (due.kind === "added") listed.delete(on);
    const isStuck = answer.outcome.kind === "timed-out" || answer.outcome.kind === "unsettled";
    const isHeldUp = isStuck && (due.kind === "progress" ? due.othersWait : isWaiting);
    const flaws = isHeldUp ? [THREADS.heldUp] : flawsOf(step, due, answer, listed.get(on));
    if (due.kind === "progress") isWaiting = due.waits || due.othersWait;
    if (due.kind === "definitions" && answer.outcome.kind === "returned") listed.set(on, answer.outcome.value);
    return { answer, expected: expectedOf(due), flaws };
  });
}

function flawsOf(step: Step, due: Due, seen: Seen, listed: Json | undefined): Observation["flaws"] {
  const { outcome, missing } = seen;
  if (missing === "zod") throw new GraderError(NO_ZOD);
  if (due.kind === "result" && step.op === "dispatch" && !missing)
    return dispatchFlaws(seen, due.result, step.arguments, listed);
  if (outcome.kind === "threw" && due.kind === "refused") return [];
  if (outcome.kind !== "returned" || missing) return [whyNothing(step, due, seen)];
  switch (due.kind) {
    case "refused":
      return [{ ...DEFINITIONS.duplicateAccepted, actual: NO_ERROR }];
    case "definitions": {
      const flaws = definitionsFlaws(outcome.value, due.tools);
      if (listed === undefined || isSameData(listed, outcome.value)) return flaws;
      return [{ ...DEFINITIONS.changed, expected: showValue(listed) }, ...flaws];
    }
    case "progress":
      if (due.waits && seen.isOver) return [{ ...THREADS.returnsEarly, actual: OVER }];
      // While calls overlap, an entry can't be put down to one step.
      if (due.othersWait || due.results.some((each) => slowKey(each) !== undefined)) return [];
      return [entriesFlaw(seen.toolCalls, due.results)];
    case "history":
      return historyFlaws(outcome.value, due.turns, due.elsewhere);
    default:
      return [];
  }
}

function whyNothing(step: Step, due: Due, seen: Seen): Flaw | undefined {
  const { kind } = seen.outcome;
  if (kind === "threw" && step.op === "add") return under("adding", DEFINITIONS.cannotBeAdded, { isFatal: true });
  const flaw = seen.missing ? missingMethod(seen.missing) : whyNoValue(seen);
  const listsFunctions = due.kind === "definitions" && ![...due.tools.values()].includes("hosted");
  return listsFunctions && !isLost(seen) ? under("listing", flaw) : flaw;
}
