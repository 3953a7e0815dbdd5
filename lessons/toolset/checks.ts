import { type Check, defineRubric, type Grading, MARKER, text } from "toolgrade/kit";
import { engine } from "./checks/play.ts";
import { FIRST_PAYER } from "./checks/rules.ts";
import type { Case } from "./checks/steps.ts";
import * as threads from "./checks/thread-cases.ts";
import * as toolset from "./checks/toolset-cases.ts";

const SUITES: Record<string, (grading: Grading) => Case[] | Promise<Case[]>> = {
  "first-call": toolset.firstCall,
  schemas: toolset.schemas,
  descriptions: toolset.descriptions,
  "valid-calls": toolset.validCalls,
  "invalid-calls": toolset.invalidCalls,
  "schema-agrees": toolset.agreement,
  "tool-failures": toolset.toolFailures,
  "hosted-tool": toolset.hostedTools,
  "duplicate-names": toolset.duplicateNames,
  "separate-toolsets": toolset.separateToolsets,
  "thread-history": threads.threadHistory,
  "no-leaks": threads.noLeaks,
  "overlapping-calls": threads.overlappingCalls,
};

/** The rules that begin at this check or before it, less those that an earlier check has paid for. */
async function unpaidRules(id: string, grading: Grading): Promise<string[]> {
  const rules = new Set<string>();
  for (const [earlier, cases] of Object.entries(SUITES)) {
    for (const [rule, payer] of Object.entries(FIRST_PAYER)) if (payer === earlier) rules.add(rule);
    if (earlier === id) break;
    if ((await grading.verdictOf(earlier)).status !== "fail") continue;
    const seen = (await engine.playAll(grading, cases)).flatMap(({ observations }) => observations);
    for (const { rule = "" } of seen.flatMap(({ flaws }) => flaws)) rules.delete(rule);
  }
  return [...rules];
}

export default defineRubric({
  defaults: { marker: MARKER },
  checks: Object.fromEntries(
    Object.entries(SUITES).map(([id, cases]): [string, Check] => [
      id,
      // A type that `tool` doesn't know cuts its cases short, and the rest still show whether a rule is kept.
      async (grading) => engine.check({ cases, rules: await unpaidRules(id, grading), enough: 0.5 })(grading),
    ]),
  ),
  firstStep: text(
    "Start with one call that works: make add keep the tool under its name, then make dispatch find it, parse the arguments and return what the function gives.",
    "先让一次调用跑通：让 add 按名称保存工具，再让 dispatch 找到它、解析参数，并返回函数给出的值。",
    "先讓一次呼叫成功：讓 add 依名稱保存工具，再讓 dispatch 找到它、剖析參數，並傳回函式給出的值。",
  ),
  replay: engine.replay,
});
