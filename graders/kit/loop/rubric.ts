import { packagePath } from "../../base/package.ts";
import { text } from "../../base/text.ts";
import type { Check, Finding, Grading, Rubric } from "../check.ts";
import { createEngine } from "../engine/engine.ts";
import { WORLD } from "../model/environment.ts";
import { Service } from "../model/service.ts";
import { Cases, type Skills } from "./cases.ts";
import { WORDINGS } from "./failure-text.ts";
import { SPACING_CHANGED } from "./findings/answering.ts";
import { REUSES_RESULT } from "./findings/calling.ts";
import { flawsIn, type Rule } from "./judge.ts";
import { ledgerOf } from "./ledger.ts";
import type { LoopLesson } from "./lesson.ts";
import { readCase, simplerThan } from "./notation.ts";
import { withPlace } from "./places.ts";
import { rehearse } from "./rehearsal.ts";
import { expectedOf, setupOf, transcriptOf } from "./shown.ts";
import { Stage } from "./stage.ts";
import { type Case, talks } from "./talk.ts";

const FIRST_STEP = text(
  "Start with one request: describe each tool in TOOLS, send that with the question, and return what the model says.",
  "先从一次请求做起：在 TOOLS 里描述各个工具，把它和问题一起发出去，再返回模型说的话。",
  "先從一次請求做起：在 TOOLS 裡描述各個工具，把它和問題一起送出，再傳回模型說的話。",
);

async function failsBy(grading: Grading, id: string, how: (finding: Finding) => boolean): Promise<boolean> {
  const verdict = await grading.verdictOf(id);
  return verdict.status === "fail" && how(verdict.finding);
}

const isLike =
  (known: Finding) =>
  (found: Finding): boolean =>
    found.mistake === known.mistake;

/** The whole rubric for a `run_conversation(question)` that serves a model's calls of any tools. */
export function loopRubric(lesson: LoopLesson): Rubric {
  const stage = new Stage(lesson);
  const engine = createEngine<Case>({
    async *play(grading, played) {
      let left = played.steps.length;
      for await (const talk of talks(stage, grading, played)) {
        const ledger = ledgerOf(talk);
        const transcript = transcriptOf(talk.trips, ledger.served, ledger.spare);
        yield {
          answer: talk.answer,
          expected: expectedOf(talk.script),
          transcript,
          flaws: --left > 0 ? [] : flawsIn(ledger),
        };
      }
    },
    simpler: simplerThan,
    explain: (flaw, _, grading) => withPlace(flaw, grading),
    setupText: ({ setup }) => setupOf(setup),
    write: (shown) => shown,
    read: (scenario) => readCase(stage, scenario),
  });

  const passes = async (grading: Grading, id: string): Promise<boolean> =>
    (await grading.verdictOf(id)).status === "pass";

  /** One tool that is left out costs its own check, and the others are judged with the rest. */
  async function workingCalls(grading: Grading): Promise<Skills["calls"]> {
    const firsts = stage.calls.filter(
      (call, index) => stage.calls.findIndex(({ name }) => name === call.name) === index,
    );
    const plays = await engine.playAll(grading, new Cases(stage, grading.seed, stage).alone(firsts));
    const runs = (index: number): boolean =>
      plays[index]?.observations[0]?.flaws.every(
        ({ rule, isSlip }) => isSlip || rule === "result" || rule === "answer",
      ) ?? false;
    const working = stage.calls.filter(({ name }) => runs(firsts.findIndex((call) => call.name === name)));
    return working.length > 0 ? working : stage.calls;
  }

  const casesFor = async (grading: Grading, skills?: Omit<Skills, "calls">): Promise<Cases> =>
    new Cases(stage, grading.seed, { calls: await grading.once(workingCalls), ...skills });

  const basic =
    (list: (cases: Cases) => Case[], ...rules: Rule[]): Check =>
    async (grading) =>
      engine.check({ cases: list(await casesFor(grading)), rules })(grading);

  /** A finding shows the least of its case, so a second call in it is one that the failure needs. */
  const needsOtherCalls = ({ example }: Finding): boolean =>
    example !== undefined && readCase(stage, example).setup.rounds.flatMap(({ calls }) => calls).length > 1;

  /** It asks only for the other things that the program can do, so that one mistake costs one check. */
  const further =
    (list: (cases: Cases) => Case[], ...mixedWith: string[]): Check =>
    async (grading) => {
      const can = async (id: string): Promise<boolean> => mixedWith.includes(id) && passes(grading, id);
      const fails = async (id: string, how: (finding: Finding) => boolean): Promise<boolean> =>
        mixedWith.includes(id) && failsBy(grading, id, how);
      const failsAtBadCalls = async (how: (finding: Finding) => boolean): Promise<boolean> =>
        (await fails("malformed-arguments", how)) || fails("unknown-tool", how);
      const cases = await casesFor(grading, {
        runs: await passes(grading, "runs-tool"),
        parallel: await can("parallel-calls"),
        rounds: await can("several-rounds"),
        repeats: !(await fails("parallel-calls", isLike(REUSES_RESULT))),
        recovers: !(await failsAtBadCalls(needsOtherCalls)),
      });
      const rules: Rule[] = ["ask", "run", "result"];
      for (const wording of WORDINGS)
        if (!(await failsAtBadCalls(({ mistake }) => mistake.endsWith(wording)))) rules.push(wording);
      if (await passes(grading, "returns-result")) rules.push("output");
      if (await passes(grading, "final-answer")) rules.push("answer", "spacing");
      return engine.check({ cases: list(cases), rules })(grading);
    };

  const finalAnswer: Check = async (grading) => {
    const runs = await passes(grading, "runs-tool");
    const cases = await casesFor(grading, { runs });
    const rules: Rule[] = ["answer", "spacing"];
    if (runs) rules.push("ask", "run");
    if (await passes(grading, "returns-result")) rules.push("result", "output");
    return engine.check({ cases: cases.answers(), rules })(grading);
  };

  const directAnswer: Check = async (grading) => {
    const isCharged = await failsBy(grading, "final-answer", isLike(SPACING_CHANGED));
    return basic((cases) => cases.noCall(), "ask", "answer", ...(isCharged ? [] : (["spacing"] as const)))(grading);
  };

  const skills = ["parallel-calls", "several-rounds"];
  return {
    driverFolder: packagePath("dist", "model"),
    defaults: {
      world: WORLD,
      // Each load gets a service of its own, for a demo at the top level.
      get services() {
        return new Service(stage, "demo").services;
      },
    },
    checks: {
      "sends-schema": basic((cases) => cases.oneCall().slice(0, 1), "ask", "offer"),
      "runs-tool": basic((cases) => cases.oneCall(), "ask", "run", "letter-case"),
      "returns-result": basic((cases) => cases.oneCall(), "result", "output"),
      "final-answer": finalAnswer,
      "parallel-calls": further((cases) => cases.parallelCalls()),
      "direct-answer": directAnswer,
      "several-rounds": further((cases) => cases.severalRounds(), "parallel-calls"),
      "malformed-arguments": further((cases) => cases.malformedArguments(), ...skills),
      "unknown-tool": further((cases) => cases.unknownTools(), ...skills, "malformed-arguments"),
      "failing-tool": further((cases) => cases.failingTool(), ...skills, "malformed-arguments", "unknown-tool"),
      "round-limit": basic((cases) => cases.endless(), "ending"),
      "service-error": basic((cases) => cases.outages(), "ending"),
    },
    firstStep: FIRST_STEP,
    replay: engine.replay,
    rehearse: (grading, options) => rehearse(stage, grading, options),
  };
}
