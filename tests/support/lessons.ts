import { expect } from "vitest";
import { withSession } from "../../graders/grade/session.ts";
import { settle } from "../../graders/grade/settings.ts";
import type { Replay, Scenario } from "../../graders/kit/check.ts";
import type { Report } from "../../graders/schemas/report.generated.ts";
import { SDKS } from "./sdks.ts";

export { faultAt, faultsOf } from "./faults.ts";

export async function replayed(lesson: string, path: string, scenario: Scenario, seed?: number): Promise<Replay> {
  const options = await settle({ lesson, seed, ...SDKS }, {});
  return withSession(path, options, async (session) => {
    if (session.kind !== "ready" || !options.rubric.replay) throw new Error(`${path} can't be replayed`);
    return options.rubric.replay(session.grading, scenario);
  });
}

/** Every counterexample shows its mistake again from its steps and setup alone, under another seed. */
export async function expectToReplay(path: string, { lesson, seed, checks }: Report): Promise<void> {
  for (const { counterexample, mistake } of checks.filter(({ status }) => status === "fail")) {
    const scenario = { steps: counterexample?.steps ?? [counterexample?.request], setup: counterexample?.setup };
    expect((await replayed(lesson, path, scenario as Scenario, seed + 1)).finding?.mistake).toBe(mistake);
  }
}
