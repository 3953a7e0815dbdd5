// One lesson's tools with stand-ins for their bodies, and what a right answer to a valid request is.
import { sha256 } from "../../base/digest.ts";
import { isSameData, type Json, type JsonObject } from "../../base/json.ts";
import { type Text, verbatim } from "../../base/text.ts";
import type { Call } from "../../inputs/call.ts";
import type { RequestSpace } from "../../inputs/types.ts";
import type { Stub } from "../../runtime/hosted/protocol.ts";
import type { LoadOptions } from "../../runtime/program.ts";
import type { Finding } from "../check.ts";
import { MARKER } from "../code-probes.ts";
import type { Exchange } from "../conversation.ts";
import { showValue } from "../describe.ts";
import { whyNotRejected } from "../rejection.ts";
import { resultOf, whyNoResult } from "../results.ts";
import { gotArguments } from "./arguments.ts";
import * as say from "./findings.ts";

export const PAYLOAD = "result";

export interface BenchTool {
  readonly name: string;
  /** The top-level function that stands for it. */
  readonly function: string;
  readonly parameters: readonly string[];
}

/** A scenario's `setup`, made real: it may hold `toolThrows`, `toolReturns`, `toolReturnsRandom` and `marker`. */
export interface Arrangement {
  readonly setup: JsonObject;
  readonly options: LoadOptions;
}

/** What is wrong with the last of some exchanges. */
export type Judge = (last: Exchange, all: readonly Exchange[]) => Finding | undefined;

export class Bench {
  readonly tools: readonly BenchTool[];
  readonly #space: RequestSpace;
  readonly #calls = new Map<string, (Call & { tool: BenchTool }) | undefined>();

  constructor(space: RequestSpace, tools: readonly BenchTool[]) {
    this.#space = space;
    this.tools = tools;
  }

  arrange(seed: number, setup: JsonObject = {}): Arrangement {
    const stubOf = ({ name }: BenchTool): Stub => {
      if (setup.toolThrows) return { throws: "The service is not available." };
      if (setup.toolReturns !== undefined) return { returns: setup.toolReturns };
      const hash = sha256(setup.toolReturnsRandom ? String(Math.random()) : `${seed} ${name}`);
      return { returns: { receipt: hash.slice(0, 12) } };
    };
    const stubs = Object.fromEntries(this.tools.map((tool) => [tool.function, stubOf(tool)]));
    return { setup, options: { stubs, marker: setup.marker ? MARKER : undefined } };
  }

  /** Undefined unless the request is valid. */
  callIn(raw: string): (Call & { readonly tool: BenchTool }) | undefined {
    if (!this.#calls.has(raw)) {
      const request = this.#space.classify(raw);
      const tool = this.tools.find(({ name }) => request.verdict === "valid" && name === request.name);
      this.#calls.set(raw, tool && request.verdict === "valid" ? { ...request, tool } : undefined);
    }
    return this.#calls.get(raw);
  }

  /** Whether a valid request reached its tool and succeeded, whatever else went wrong. */
  works({ raw, answer }: Exchange): boolean {
    return (
      resultOf(answer)?.ok === true && answer.toolCalls.some(({ name }) => name === this.callIn(raw)?.tool.function)
    );
  }

  readonly whyMisrouted: Judge = (last, all) => {
    const { raw, answer } = last;
    const call = this.callIn(raw);
    if (!call) return undefined;
    if (resultOf(answer)?.ok !== true) return whyNoResult(answer) ?? say.REFUSED;
    if (!this.works(last)) return say.notRun(call.tool.function);
    if (answer.toolCalls.length > 1) return say.RAN_MORE;
    const got = (sent: JsonObject, { answer: { toolCalls } }: Exchange): boolean =>
      gotArguments(sent, toolCalls[0]?.arguments ?? null, call.tool.parameters);
    if (!got(call.arguments, last)) return say.CHANGED_ARGUMENTS;
    // A default is there each time that the request is sent. A leftover is there only after the request that gave it.
    const first = all.find((each) => each.raw === raw) ?? last;
    if (first === last || !this.works(first)) return undefined;
    const given = all.flatMap((each) => Object.entries(this.callIn(each.raw)?.arguments ?? {}));
    const isLeftOver = ([key, value]: [string, Json]): boolean =>
      got({ [key]: value }, last) && !got({ [key]: value }, first);
    return given.some(isLeftOver) ? say.LEAKED_ARGUMENT : undefined;
  };

  /** A success that did not come from the tool at all is `whyMisrouted`'s. */
  whyUnfaithful({ setup, options }: Arrangement): Judge {
    return ({ raw, answer }) => {
      const stub = options.stubs?.[this.callIn(raw)?.tool.function ?? ""];
      if (!stub || !("returns" in stub)) return undefined;
      const result = resultOf(answer);
      if (result?.ok === true) return isSameData(result[PAYLOAD] ?? null, stub.returns) ? undefined : say.NOT_THE_TOOLS;
      // These requests are known to work, so it is the value that made the difference.
      return Object.keys(setup).length > 0 ? (whyNoResult(answer) ?? say.NOT_THE_TOOLS) : undefined;
    };
  }

  readonly whyFailureIsHidden: Judge = ({ answer }) => {
    if (answer.outcome.kind === "threw" || answer.outcome.kind === "not-loaded") return undefined;
    if (resultOf(answer)?.ok === true) return say.HIDDEN_FAILURE;
    return whyNotRejected(answer, { id: "tool-failure", title: say.TOOLS_THROW, hint: say.NO_SUCCESS }, PAYLOAD);
  };

  /** What a report says of a valid request under an arrangement. */
  describe({ setup, options }: Arrangement, raw: string): { expected: Text; setupText?: Text } {
    const name = this.callIn(raw)?.tool.function ?? "";
    const stub = options.stubs?.[name];
    if (!stub || !("returns" in stub)) return { expected: say.NO_SUCCESS, setupText: say.TOOLS_THROW };
    const value = setup.toolReturnsRandom ? say.A_RANDOM_VALUE : verbatim(showValue(stub.returns));
    return { expected: say.aSuccess(name), setupText: say.toolReturns(value) };
  }
}
