// What `dispatch` gave and ran, against what was due.
import {
  A_REJECTION,
  type Answer,
  type Flaw,
  isLost,
  isSameJson,
  type Json,
  parseJson,
  readResult,
  rejectionWithPayload,
  resultOf,
  showValue,
  type Text,
  type ToolCall,
  text,
  trySchema,
  verbatim,
  whyNoResult,
  whyNotRejected,
  whyNoValue,
} from "toolgrade/kit";
import { definitionIn, showSchema, untried } from "./judge-definitions.ts";
import { REFUSALS, RESULTS as WRONG } from "./mistakes/results.ts";
import type { DueResult } from "./model.ts";
import { SLIP, under } from "./rules.ts";
import { labelOf, throwsNonError } from "./signature.ts";

export function expectedResult(due: DueResult): Text {
  if (due.kind === "run") return due.success ? verbatim(showValue(due.success)) : A_REJECTION;
  if (due.kind === "refusal") return A_REJECTION;
  return text("a success or a rejection", "成功或拒绝均可", "成功或拒絕皆可");
}

function showEntries(entries: readonly ToolCall[]): Text {
  const calls = entries.map((each) => `${each.name}(${showValue(each.arguments)})`).join(", ");
  return calls
    ? text(`runs ${calls}`, `执行 ${calls}`, `執行 ${calls}`)
    : text("runs nothing", "不执行任何函数", "不執行任何函式");
}

function dueEntries(dues: readonly DueResult[]): ToolCall[] {
  return dues.flatMap((due) => (due.kind === "run" ? { name: labelOf(due.signature), arguments: due.received } : []));
}

/** Judges the result alone, wherever it was found. The worst comes first. */
export function resultFlaws(given: Answer, due: DueResult): (Flaw | undefined)[] {
  const { meant, inForm, inSuccess, inReason } = readResult(given, { value: "any" });
  const result = resultOf(meant);
  const carriesValue = result?.ok === false && result.value != null;
  return [
    meaningFlaw(meant, due),
    under("form", inForm ?? inSuccess, SLIP),
    under("reason", inReason ?? (carriesValue ? rejectionWithPayload("value") : undefined), SLIP),
  ];
}

function meaningFlaw(answer: Answer, due: DueResult): Flaw | undefined {
  if (isLost(answer)) return whyNoValue(answer);
  const [result, threw] = [resultOf(answer), answer.outcome.kind === "threw"];
  if (due.kind === "run" && due.success) {
    if (result?.ok !== true) return under("running", whyNoResult(answer) ?? WRONG.validRefused);
    return isSameJson(result.value ?? null, due.success.value) ? undefined : under("exactness", WRONG.wrongValue, SLIP);
  }
  if (result?.ok === false) return undefined;
  if (due.kind === "run") {
    const escaped = throwsNonError(due.signature) ? WRONG.expectsAnError : WRONG.failureEscapes;
    return under("failing", threw ? escaped : (whyNoResult(answer) ?? WRONG.failureHidden));
  }
  if (due.kind !== "refusal") return under("raising", whyNoResult(answer));
  const flaw = whyNotRejected(answer, { id: due.why, ...REFUSALS[due.why] }, "value");
  if (result?.ok !== true) return under("raising", flaw);
  return due.why === "hosted-tool" ? flaw : under("refusing", flaw);
}

/** Judges which functions were entered, and with what. */
export function entriesFlaw(entries: readonly ToolCall[], dues: readonly DueResult[]): Flaw | undefined {
  if (dues.some(({ kind }) => kind === "open" || kind === "unjudged")) return undefined;
  const wanted = dueEntries(dues);
  const count = (calls: readonly ToolCall[], call: ToolCall): number =>
    calls.filter((each) => each.name === call.name && isSameJson(each.arguments, call.arguments)).length;
  if (entries.length === wanted.length && wanted.every((each) => count(entries, each) === count(wanted, each))) {
    return undefined;
  }
  const shown = { expected: showEntries(wanted), actual: showEntries(entries) };
  if (wanted.length === 0) return under("refusing", WRONG.ranAnyway, shown);
  if (entries.length === 0) return under("running", WRONG.notRunOnce, shown);
  const flaw = entries.length === wanted.length ? WRONG.wrongArguments : WRONG.notRunOnce;
  return under("exactness", flaw, { ...shown, ...SLIP });
}

/** `listed` is what `definitions()` last gave, if it was asked since the last tool was added. */
export function dispatchFlaws(answer: Answer, due: DueResult, raw: string, listed?: Json): (Flaw | undefined)[] {
  if (answer.marked) return [WRONG.ranCode];
  const wanted = dueEntries([due]);
  if (wanted.some(({ name }) => answer.toolCalls.some((each) => each.name !== name))) {
    return [{ ...WRONG.wrongFunction, expected: showEntries(wanted), actual: showEntries(answer.toolCalls) }];
  }
  const [meaning, ...slips] = resultFlaws(answer, due);
  if (meaning && !meaning.isSlip) return [meaning, ...slips];
  const ofRun =
    due.kind === "open" ? choiceFlaw(answer, due.signature.name, raw, listed) : entriesFlaw(answer.toolCalls, [due]);
  return [ofRun, meaning, ...slips];
}

function choiceFlaw(answer: Answer, name: string, raw: string, listed?: Json): Flaw | undefined {
  const isAccepted = resultOf(readResult(answer, {}).meant)?.ok === true;
  if (answer.toolCalls.length > 0 !== isAccepted) {
    return { ...(isAccepted ? WRONG.notRunOnce : WRONG.ranAnyway), actual: showEntries(answer.toolCalls) };
  }
  if (listed === undefined) return undefined;
  const schema = definitionIn(listed, name).parameters ?? null;
  const trial = trySchema(schema, [parseJson(raw) ?? null]);
  if (trial.kind !== "tried") return under("schema", untried(trial, schema), { isFatal: true });
  if (trial.accepted[0] === isAccepted) return undefined;
  const shown = showSchema(schema);
  return {
    ...(isAccepted ? WRONG.laxerThanSchema : WRONG.stricterThanSchema),
    expected: isAccepted
      ? text(
          `a rejection, as your schema says: ${shown}`,
          `按你的 schema 应当拒绝：${shown}`,
          `依你的 schema 應該拒絕：${shown}`,
        )
      : text(
          `a success, as your schema says: ${shown}`,
          `按你的 schema 应当成功：${shown}`,
          `依你的 schema 應該成功：${shown}`,
        ),
  };
}
