import { type Check, defineRubric, type Grading, type Scenario, text } from "toolgrade/kit";
import { engine } from "./checks/play.ts";
import type { CheckId } from "./checks/rules.ts";
import { drawnSequences, OLDER_VERSION_CONFIRMED, SCENARIOS } from "./checks/scenarios.ts";

const suiteOf = (sequences: string[][]) => (grading: Grading) =>
  sequences.map((steps): Scenario => ({ steps, setup: { data: grading.seed } }));

const SUITES = new Map(Object.entries(SCENARIOS).map(([id, sequences]) => [id as CheckId, suiteOf(sequences)]));

/** These only look for what the written sequences missed, so they never add to the cost of a fault that those found. */
async function drawn(grading: Grading): Promise<Scenario[]> {
  for (const suite of SUITES.values()) {
    const plays = await engine.playAll(grading, suite);
    if (plays.some(({ observations }) => observations.some(({ flaws }) => flaws.length > 0))) return [];
  }
  return suiteOf(drawnSequences())(grading);
}

async function olderVersion(grading: Grading): Promise<Scenario[]> {
  const isPaidFor = (await grading.verdictOf("confirmed-cancel")).status !== "pass";
  return isPaidFor ? [] : suiteOf([OLDER_VERSION_CONFIRMED])(grading);
}

export default defineRubric({
  checks: Object.fromEntries(
    [...SUITES].map(([id, cases]): [string, Check] => [
      id,
      engine.check({
        cases,
        rules: [id],
        alsoIn: [...SUITES.values(), ...(id === "changed-order" ? [olderVersion] : []), drawn],
        enough: 0.5,
      }),
    ]),
  ),
  firstStep: text(
    "Start with get_order: parse the request in dispatch, read the order from the store, and return the fields that the assignment lists.",
    "先从 get_order 做起：在 dispatch 里解析请求，从 store 读出订单，返回作业里列出的字段。",
    "先從 get_order 做起：在 dispatch 裡剖析請求，從 store 讀出訂單，傳回作業裡列出的欄位。",
  ),
  replay: engine.replay,
});
