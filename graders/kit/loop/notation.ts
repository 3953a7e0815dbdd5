// A case as a report holds it, and what is simpler than a case.
import * as v from "valibot";
import { GraderError } from "../../base/errors.ts";
import { text } from "../../base/text.ts";
import type { Scenario } from "../check.ts";
import type { Round } from "../model/script.ts";
import type { Stage } from "./stage.ts";
import type { Case } from "./talk.ts";

const call = v.object({
  name: v.string(),
  arguments: v.string(),
  returns: v.optional(v.string()),
  isLong: v.optional(v.boolean()),
  throws: v.optional(v.string()),
});
const script = v.object({
  rounds: v.array(v.object({ calls: v.array(call), saying: v.optional(v.string()) })),
  finale: v.union([
    v.literal("repeat"),
    v.object({ answer: v.string(), isWhole: v.optional(v.boolean()) }),
    v.object({ status: v.number() }),
  ]),
  /** In the reports of the first release: the tool raises an exception for this argument. */
  toolFailsFor: v.optional(v.string()),
});

const NO_SCRIPT = text(
  "The setup is not a script for the model: it needs rounds and a finale.",
  "setup 不是模型的脚本：它需要 rounds 和 finale。",
  "setup 不是模型的腳本：它需要 rounds 與 finale。",
);

/** Without a setup, the model improvises. */
export function readCase(stage: Stage, { steps, setup }: Scenario): Case {
  if (!setup) return { steps, setup: stage.improvise(steps.at(-1) ?? "") };
  if (!v.is(script, setup)) throw new GraderError(NO_SCRIPT);
  const { rounds, finale, toolFailsFor: failing } = setup;
  const withFailures = rounds.map((round) => ({
    ...round,
    calls: round.calls.map((each) =>
      failing && each.arguments.includes(JSON.stringify(failing)) ? { ...each, throws: "it is down" } : each,
    ),
  }));
  return { steps, setup: { rounds: withFailures, finale } };
}

export function* simplerThan({ steps, setup }: Case): Iterable<Case> {
  const withRounds = (rounds: Round[]): Case => ({ steps, setup: { ...setup, rounds } });
  for (const [index, round] of setup.rounds.entries()) {
    const { calls, saying } = round;
    if (setup.rounds.length > 1) yield withRounds(setup.rounds.toSpliced(index, 1));
    if (saying) yield withRounds(setup.rounds.with(index, { calls }));
    for (const position of calls.length > 1 ? calls.keys() : []) {
      yield withRounds(setup.rounds.with(index, { ...round, calls: calls.toSpliced(position, 1) }));
    }
  }
}
