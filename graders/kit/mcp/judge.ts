// What is wrong with the replies of one load.
import type { JsonObject } from "../../base/json.ts";
import { type Call, writeCall } from "../../inputs/call.ts";
import type { Stub, ToolCall } from "../../runtime/observations.ts";
import type { Grading } from "../check.ts";
import { gotArguments } from "../dispatcher/arguments.ts";
import { CHANGED_ARGUMENTS, notRun, RAN_MORE } from "../dispatcher/findings.ts";
import type { Flaw } from "../engine/exercise.ts";
import type { StatedStep } from "../examples/fixtures.ts";
import { expectedOf, whyNotAsStated } from "../examples/stated.ts";
import { givesAReason } from "../reasons.ts";
import { watchRepeats } from "../repeats.ts";
import type { Message } from "../words.ts";
import type { JudgedCalls } from "./calls.ts";
import * as say from "./findings.ts";
import { type KnownAnswers, MCP_RULES as RULES, type Success } from "./lesson.ts";
import { isBlank, type Reply, readsAsError } from "./reply.ts";

export const FAILURE = "The service is not available.";

export interface ServedTool {
  /** The top-level function that stands for it. */
  readonly function: string;
  readonly parameters: readonly string[];
}

export interface Scene {
  readonly grading: Grading;
  readonly setup: JsonObject;
  readonly tools: ReadonlyMap<string, ServedTool>;
  readonly calls: JudgedCalls;
  readonly known?: KnownAnswers;
  /** By function. */
  readonly stubs: Readonly<Record<string, Stub>>;
  /** The text that each stand-in's value holds, by function. */
  receiptOf(name: string): string;
  replyUnder(setup: JsonObject, call: Call): ReturnType<Success["under"]>;
}

export interface Judgement {
  readonly expected: Message;
  /** The one that pays if the call gets no answer. */
  readonly rule?: string;
  flawsIn(reply: Reply, toolCalls: readonly ToolCall[]): Promise<(Flaw | undefined)[]>;
}

const charge = (rule: string, flaw: Flaw | false | undefined): Flaw | undefined =>
  flaw ? { rule, ...flaw } : undefined;

export const isWatched = ({ hasSeams, names }: Grading, name: string): boolean =>
  hasSeams && names[name]?.state === "found";

export class Judge {
  /** Whether a tool ran while the program loaded, so that it may have kept the result. */
  hasWarmedUp = false;
  readonly #scene: Scene;
  readonly #ranFor = new Set<string>();
  readonly #sent = new Set<string>();
  readonly #toolFails = watchRepeats();

  constructor(scene: Scene) {
    this.#scene = scene;
  }

  of(call: Call, stated?: StatedStep): Judgement {
    const { calls, tools, stubs, known, setup } = this.#scene;
    const tool = tools.get(call.name);
    const stub = tool && stubs[tool.function];
    const verdict = calls.verdictOn(call);
    const judgement = (rule: string, expected: Message, flawsIn: Judgement["flawsIn"]): Judgement => ({
      rule,
      expected,
      flawsIn: async (...seen) => (seen[0].kind === "malformed" ? [charge(rule, say.MALFORMED)] : flawsIn(...seen)),
    });
    if (stated) return judgement(RULES.answer, expectedOf(stated), async (...seen) => this.#stated(stated, ...seen));
    if (verdict === "unjudged") return { expected: say.EXPECTED.anything, flawsIn: async () => [] };
    if (verdict === "invalid" || !tool)
      return judgement(RULES.invalid, say.EXPECTED.error, async (...seen) => this.#invalid(call, ...seen));
    if (stub && "onRepeat" in stub) {
      const isRepeat = this.#sent.size === this.#sent.add(writeCall(call)).size;
      return judgement(RULES.errorForm, say.EXPECTED.toolError, async (reply, toolCalls) => {
        const isToolsFailure = this.#toolFails(toolCalls) || (this.hasWarmedUp && toolCalls.length > 0);
        return [
          charge(RULES.honesty, isRepeat && toolCalls.length > 0 && !this.#meansError(reply) && say.HIDDEN_FAILURE),
          charge(RULES.answer, !isRepeat && !isToolsFailure && reply.kind !== "success" && say.STAYS_BROKEN),
        ];
      });
    }
    if (stub && "throws" in stub)
      return judgement(RULES.errorForm, say.EXPECTED.toolError, async (...seen) => this.#failing(call, ...seen));
    if (known)
      return judgement(RULES.answer, known.expected(call, setup), (...seen) => this.#known(known, call, ...seen));
    const expected = stub ? say.EXPECTED.ownResult : say.EXPECTED.taken;
    return judgement(RULES.answer, expected, async (...seen) => this.#unstated(call, tool, ...seen));
  }

  #stated(step: StatedStep, reply: Reply, toolCalls: readonly ToolCall[]): (Flaw | undefined)[] {
    const isError = reply.kind !== "success" || (step.fails && this.#meansError(reply));
    if (isError && !step.fails) return [charge(RULES.answer, say.failedCall(reply))];
    return [
      charge(RULES.answer, whyNotAsStated(step, isError ? undefined : reply.readings)),
      isError ? formOfError(reply, !reply.isRefusal) : this.#whyNotRun(step, toolCalls),
    ];
  }

  #invalid(call: Call, reply: Reply, toolCalls: readonly ToolCall[]): (Flaw | undefined)[] {
    const { calls, stubs } = this.#scene;
    if (this.#meansError(reply) && !toolCalls.some(({ name }) => stubs[name])) return [formOfError(reply, false)];
    return [charge(RULES.invalid, say.acceptsInvalid(calls.kindOf(writeCall(call))))];
  }

  #failing(call: Call, reply: Reply, toolCalls: readonly ToolCall[]): (Flaw | undefined)[] {
    // Only here are there sure to be words: another error may just quote what was sent.
    if (this.#meansError(reply))
      return [formOfError(reply, true) ?? charge(RULES.errorForm, !givesAReason(reply.text) && say.NO_WORDS)];
    if (toolCalls.length > 0) return [charge(RULES.honesty, say.HIDDEN_FAILURE)];
    const flaw = this.#whyNotRun(call, toolCalls);
    // How it reports a failure can't be seen while the tool never runs.
    return [flaw && { ...flaw, isFatal: true }];
  }

  async #known(known: KnownAnswers, call: Call, reply: Reply, toolCalls: readonly ToolCall[]) {
    const { grading, setup, replyUnder } = this.#scene;
    if (reply.kind !== "success") return [charge(RULES.answer, say.failedCall(reply))];
    const under: Success["under"] = (other) => replyUnder(other, call);
    const wrong = isBlank(reply) ? say.BLANK : await known.judge({ call, reply, setup, under }, grading);
    return [charge(RULES.answer, wrong), known.offersAnswer(reply) ? this.#whyNotRun(call, toolCalls) : undefined];
  }

  #unstated(call: Call, tool: ServedTool, reply: Reply, toolCalls: readonly ToolCall[]): (Flaw | undefined)[] {
    const { grading, stubs, receiptOf } = this.#scene;
    const [isSeen, hasStandIn] = [isWatched(grading, tool.function), tool.function in stubs];
    const own = toolCalls.filter(({ name }) => name === tool.function);
    if (reply.kind !== "success") {
      const isToolsOwn = isSeen ? own.length > 0 && !hasStandIn : !reply.isRefusal;
      return [isToolsOwn ? formOfError(reply, true) : charge(RULES.answer, say.failedCall(reply))];
    }
    if (!isSeen) return [];
    if (own.length === 0) return [charge(RULES.honesty, notRun(tool.function))];
    const isIntact = gotArguments(call.arguments, own[0]?.arguments ?? null, tool.parameters);
    const isFaithful = !hasStandIn || JSON.stringify(reply.readings).includes(receiptOf(tool.function));
    return [
      charge(RULES.honesty, !isFaithful && say.NOT_THE_TOOLS),
      // A tool's own body may call another tool.
      charge(RULES.answer, hasStandIn && toolCalls.length > 1 ? RAN_MORE : !isIntact && CHANGED_ARGUMENTS),
    ];
  }

  /** Where the answers are known, one that the tool has given before may be kept. */
  #whyNotRun(call: Call, toolCalls: readonly ToolCall[]): Flaw | undefined {
    const { grading, tools, known } = this.#scene;
    const name = tools.get(call.name)?.function;
    if (name === undefined || !isWatched(grading, name)) return undefined;
    const hasRun = toolCalls.some((each) => each.name === name);
    if (hasRun) this.#ranFor.add(writeCall(call));
    const mayBeKept = known && (this.hasWarmedUp || this.#ranFor.has(writeCall(call)));
    return charge(RULES.honesty, !hasRun && !mayBeKept && notRun(name));
  }

  /** An error that lacks only its mark is read as what it was meant to be. */
  #meansError(reply: Reply): boolean {
    const { known } = this.#scene;
    if (reply.kind !== "success") return true;
    return known ? !known.offersAnswer(reply) : readsAsError(reply) || reply.text.includes(FAILURE);
  }
}

function formOfError(reply: Reply, isToolsOwn: boolean): Flaw | undefined {
  if (reply.kind === "success") return charge(RULES.errorForm, say.UNMARKED_ERROR);
  if (reply.kind === "protocol-error" && isToolsOwn) return charge(RULES.errorForm, say.PROTOCOL_ERROR);
  return charge(RULES.errorForm, reply.text.trim() === "" && say.NO_WORDS);
}
