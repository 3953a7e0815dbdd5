// One lesson's tools with stand-ins for their bodies, and what a right answer to a valid request is.
import type { Json, JsonObject } from "../../base/json.ts";
import { type Text, verbatim } from "../../base/text.ts";
import type { Call } from "../../inputs/call.ts";
import type { Stub } from "../../runtime/observations.ts";
import type { Answer } from "../../runtime/program.ts";
import type { Finding, Grading } from "../check.ts";
import { showValue } from "../describe.ts";
import type { Flaw } from "../engine/exercise.ts";
import { whyNotRejected } from "../rejection.ts";
import type { Dispatched, Judgement } from "../requests/contract.ts";
import { isSameJson, resultOf, whyNoResult } from "../results.ts";
import { gotArguments } from "./arguments.ts";
import * as say from "./findings.ts";

export const PAYLOAD = "result";

export const RULES = { routing: "routing", realResult: "real-result", failure: "failure" } as const;

export interface BenchTool {
  readonly name: string;
  /** The top-level function that stands for it. */
  readonly function: string;
  readonly parameters: readonly string[];
}

type Asked = Dispatched & { readonly call: Call };

const charge = (rule: string, finding: Finding | undefined): Flaw | undefined => finding && { ...finding, rule };

/** A setup may hold `toolThrows`, `toolReturns` or `toolReturnsRandom`. */
export class Bench {
  readonly tools: readonly BenchTool[];
  /** No report shows it, so no program can have learnt it. */
  readonly #secret = Math.random().toString(36).slice(2);

  readonly #mayFail: (raw: string) => boolean;

  /** `mayFail` says whether a tool whose own body runs may answer a valid request with an error of its own. */
  constructor(tools: readonly BenchTool[], mayFail: (raw: string) => boolean) {
    this.tools = tools;
    this.#mayFail = mayFail;
  }

  stubs(seed: number, setup: JsonObject = {}): Record<string, Stub> {
    const stubOf = (index: number): Stub => {
      if (setup.toolThrows) return { throws: "The service is not available." };
      if (setup.toolReturns !== undefined) return { returns: setup.toolReturns };
      const receipt = setup.toolReturnsRandom ? this.#secret : (Math.imul(seed + 1, 2654435761) >>> 0).toString(36);
      return { returns: { receipt: `r${receipt}-${index}` } };
    };
    return Object.fromEntries(this.tools.map((tool, index) => [tool.function, stubOf(index)]));
  }

  /** Whether a valid request reached its tool and succeeded, whatever else went wrong. */
  works(call: Call, answer: Answer, { hasSeams }: Grading): boolean {
    const hasRun = (): boolean => answer.toolCalls.some(({ name }) => name === this.#toolFor(call).function);
    return resultOf(answer)?.ok === true && (!hasSeams || hasRun());
  }

  judge(setup: JsonObject, grading: Grading): (dispatched: Dispatched) => Judgement {
    const stubs = this.stubs(grading.seed, setup);
    const earlier: Asked[] = [];
    return ({ call, ...dispatched }) => {
      if (!call) return { flaws: [] };
      const asked = { ...dispatched, call };
      const { answer } = asked;
      const refused = resultOf(answer)?.ok === true ? undefined : (whyNoResult(answer) ?? say.REFUSED);
      // Its own tools run, so any success will do.
      if (!grading.hasSeams) {
        const isToolsOwn = resultOf(answer)?.toolError === true && this.#mayFail(asked.raw);
        return { expected: say.ANY_SUCCESS, flaws: [charge(RULES.routing, isToolsOwn ? undefined : refused)] };
      }
      const name = this.#toolFor(call).function;
      const stub = stubs[name];
      if (!stub || !("returns" in stub))
        return { expected: say.NO_SUCCESS, flaws: [charge(RULES.failure, whyFailureIsHidden(answer))] };
      const misrouted = refused ?? this.#whyMisrouted(asked, earlier, grading);
      earlier.push(asked);
      const isFaithful = [answer, asked.given].some((each) =>
        isSameJson(resultOf(each)?.[PAYLOAD] ?? null, stub.returns),
      );
      // Under a setup only requests that are known to work are sent, so it is the value that made the difference.
      const isArranged = setup.toolReturns !== undefined || Boolean(setup.toolReturnsRandom);
      const unfaithful = refused
        ? isArranged && (whyNoResult(answer) ?? say.NOT_THE_TOOLS)
        : !isFaithful && say.NOT_THE_TOOLS;
      return {
        expected: say.aSuccess(name),
        // A report is the same on every run, so it can't show a random value.
        actual: setup.toolReturnsRandom ? say.SOMETHING_ELSE : undefined,
        flaws: [charge(RULES.realResult, unfaithful || undefined), charge(RULES.routing, misrouted)],
      };
    };
  }

  /** What a report says of the stand-in that a valid request meets. */
  setupText(call: Call, seed: number, setup: JsonObject = {}): Text {
    const stub = this.stubs(seed, setup)[this.#toolFor(call).function];
    if (!stub || !("returns" in stub)) return say.TOOLS_THROW;
    return say.toolReturns(setup.toolReturnsRandom ? say.A_RANDOM_VALUE : verbatim(showValue(stub.returns)));
  }

  #toolFor({ name }: Call): BenchTool {
    return this.tools.find((tool) => tool.name === name) as BenchTool;
  }

  #whyMisrouted(last: Asked, earlier: readonly Asked[], grading: Grading): Finding | undefined {
    const tool = this.#toolFor(last.call);
    if (!this.works(last.call, last.answer, grading)) return say.notRun(tool.function);
    if (last.answer.toolCalls.length > 1) return say.RAN_MORE;
    const got = (sent: JsonObject, { answer: { toolCalls } }: Asked): boolean =>
      gotArguments(sent, toolCalls[0]?.arguments ?? null, tool.parameters);
    if (!got(last.call.arguments, last)) return say.CHANGED_ARGUMENTS;
    // A default is there each time that the request is sent. A leftover is there only after the request that gave it.
    const first = earlier.find(({ raw }) => raw === last.raw);
    if (!first || !this.works(first.call, first.answer, grading)) return undefined;
    const isLeftOver = ([key, value]: [string, Json]): boolean =>
      got({ [key]: value }, last) && !got({ [key]: value }, first);
    return earlier.some(({ call }) => Object.entries(call.arguments).some(isLeftOver))
      ? say.LEAKED_ARGUMENT
      : undefined;
  }
}

function whyFailureIsHidden(answer: Answer): Finding | undefined {
  if (answer.outcome.kind === "threw" || answer.outcome.kind === "not-loaded") return undefined;
  if (resultOf(answer)?.ok === true) return say.HIDDEN_FAILURE;
  return whyNotRejected(answer, { id: "tool-failure", title: say.TOOLS_THROW }, PAYLOAD);
}
