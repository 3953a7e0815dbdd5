// Has a driver take a case's steps, and judges its reports.
import { type Answer, createEngine, type Grading, isJsonObject, type Json, type Observation } from "toolgrade/kit";
import { judge, type Seen } from "./judge.ts";
import { dueAfterEach, slowKey } from "./model.ts";
import { readCase, setupText, writeCase } from "./notation.ts";
import { withPlace } from "./places.ts";
import { FAILURE, inLanguage, labelOf, pythonHead, zodSchema } from "./signature.ts";
import { lastStepAlone, makesSense, simplerCases } from "./simpler.ts";
import type { Case } from "./steps.ts";

async function play(grading: Grading, played: Case): Promise<Observation[]> {
  const dues = dueAfterEach(played);
  const sourceOf = inLanguage(grading.language, { python: pythonHead, javascript: zodSchema });
  const built = played.functions.map((each) => [labelOf(each), { ...each, source: sourceOf(each), failure: FAILURE }]);
  const calls = played.steps.map((step, index): Json[] => {
    const due = dues[index];
    const slow = due?.kind === "progress" ? due.results.flatMap((result) => slowKey(result) ?? []) : [];
    // The first step of a case brings its functions, and makes the driver begin anew.
    return [step.op === "run" ? { ...step, slow } : step, index === 0 ? Object.fromEntries(built) : null];
  });
  const program = await grading.load();
  return judge(played.steps, dues, (await program.driveEach("take", calls)).map(unwrapped));
}

function unwrapped(answer: Answer): Seen {
  const { outcome } = answer;
  if (outcome.kind !== "returned") return answer;
  const { value = null, entered, missing, over } = isJsonObject(outcome.value) ? outcome.value : {};
  const entries = Array.isArray(entered) ? entered.filter(isJsonObject) : [];
  return {
    ...answer,
    outcome: { ...outcome, value },
    toolCalls: entries.map((each) => ({ name: String(each.label), arguments: each.arguments ?? null })),
    missing: typeof missing === "string" ? missing : undefined,
    isOver: over === true,
  };
}

export const engine = createEngine<Case>({
  play,
  sharesLoad: true,
  simpler: simplerCases,
  allows: makesSense,
  atHang: lastStepAlone,
  explain: withPlace,
  setupText,
  write: writeCase,
  read: readCase,
});
