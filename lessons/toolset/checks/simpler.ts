// Smaller versions of a case that ends at its fault. All of them keep the assignment's rules.
import { isJsonObject, parseJson } from "toolgrade/kit";
import { dueAfterEach } from "./model.ts";
import { simplerSignatures } from "./signatures.ts";
import type { Case, Step } from "./steps.ts";

/** Without the earlier steps that only ask. */
export function lastStepAlone(whole: Case): Case {
  const asks = ({ op }: Step): boolean => op === "dispatch" || op === "history";
  return { ...whole, steps: whole.steps.filter((step, index) => !asks(step) || index === whole.steps.length - 1) };
}

/** Without the steps that have lost what they need: a `finish` its call, anything its thread. */
function mended(candidate: Case): Case {
  const broken = dueAfterEach(candidate).length;
  return broken === candidate.steps.length
    ? candidate
    : mended({ ...candidate, steps: candidate.steps.toSpliced(broken, 1) });
}

/** Without its `add`, a call would be to an unknown tool, which is another story. */
export function makesSense(candidate: Case): boolean {
  const { functions, steps } = candidate;
  const called = steps.flatMap((step): { name: string }[] =>
    "calls" in step ? step.calls : "name" in step ? [step] : [],
  );
  const isAdded = (name: string): boolean => steps.some((step) => step.op === "add" && step.label === name);
  const isOrphan = ({ name }: { name: string }): boolean =>
    !isAdded(name) && functions.some((each) => each.name === name);
  return dueAfterEach(candidate).length === steps.length && !called.some(isOrphan);
}

function* fewerCalls(whole: Case): Iterable<Case> {
  for (const [index, step] of whole.steps.entries()) {
    if (step.op !== "run" || step.calls.length === 1) continue;
    for (const call of step.calls.keys()) {
      yield mended({ ...whole, steps: whole.steps.with(index, { ...step, calls: step.calls.toSpliced(call, 1) }) });
    }
  }
}

function* simplerFunctions({ functions, steps }: Case): Iterable<Case> {
  for (const [index, signature] of functions.entries()) {
    for (const simpler of simplerSignatures(signature)) {
      const gone = signature.parameters.find(({ name }) => !simpler.parameters.some((each) => each.name === name));
      const fitted = steps.map((step) => {
        const given = step.op === "dispatch" && step.name === signature.name ? parseJson(step.arguments) : undefined;
        if (!gone || !isJsonObject(given)) return step;
        return { ...step, arguments: JSON.stringify({ ...given, [gone.name]: undefined }) };
      });
      yield { functions: functions.with(index, simpler), steps: fitted };
    }
  }
}

export function* simplerCases(whole: Case): Iterable<Case> {
  // A thread takes its steps with it, and a run its `finish`.
  for (const [index, { op }] of whole.steps.entries()) {
    const candidate =
      op === "create" || op === "run" ? mended({ ...whole, steps: whole.steps.toSpliced(index, 1) }) : undefined;
    if (candidate && candidate.steps.at(-1) === whole.steps.at(-1)) yield candidate;
  }
  yield* fewerCalls(whole);
  for (const candidate of simplerFunctions(whole)) yield mended(candidate);
}
