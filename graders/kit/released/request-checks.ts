// The shared checks of a dispatcher, for lessons that don't make their own engine with `createRequestEngine`.
import type { Text } from "../../base/text.ts";
import type { Gate, MalformedRequest, RequestSpace } from "../../inputs/types.ts";
import type { Answer, LoadOptions } from "../../runtime/program.ts";
import type { Check, Finding, Grading, Scenario } from "../check.ts";
import { findingIn } from "../engine/engine.ts";
import type { Played } from "../engine/exercise.ts";
import { Catalogue } from "../requests/catalogue.ts";
import { codeFlaw, MARKER } from "../requests/code-probes.ts";
import { REQUEST_RULES } from "../requests/contract.ts";
import { judgeInvalid, NOT_JUDGED } from "../requests/malformed.ts";
import { createRequestEngine } from "../requests/request-engine.ts";
import { asText } from "../words.ts";
import { type Conversation, type Exchange, wasSent } from "./conversation.ts";

export interface DispatcherSpec {
  readonly space: RequestSpace;
  /** The field in which a success holds the tool's answer. */
  readonly payload: string;
  /** A valid request that this program is known to answer. */
  workingRequest(grading: Grading): Promise<string>;
  /** The gates whose checks may be left to the tool itself. */
  readonly leftToTool?: readonly Gate[];
  readonly options?: LoadOptions;
}

export interface MalformedConversation extends Conversation {
  /** The malformed requests that were sent, each with its place among the exchanges. */
  readonly sent: readonly { readonly request: MalformedRequest; readonly answer: Answer; readonly index: number }[];
  readonly planned: number;
}

export interface MalformedChecks {
  /** Sends every malformed request once. */
  survey(grading: Grading): Promise<MalformedConversation>;
  readonly rejectsAll: Check;
  readonly rejectsBeforeRunning: Check;
  /** Both, for one request that is not valid, generated or typed. */
  judge(grading: Grading, exchange: Exchange): { expected: Text; finding?: Finding };
}

export interface CodeChecks {
  /** Sends every probe once. */
  probe(grading: Grading): Promise<Conversation>;
  readonly noCodeExecution: Check;
  /** Judges one exchange of a load with the marker planted. It loads the program again. */
  judge(grading: Grading, exchange: Exchange): Promise<Finding | undefined>;
}

const engineFor = (spec: DispatcherSpec) =>
  createRequestEngine({
    ...spec,
    fields: {},
    workingRequest: (grading) => spec.workingRequest(grading),
    options: () => spec.options ?? {},
    judge: () => () => ({ flaws: [] }),
  });

const exchangesOf = ([first]: readonly Played<Scenario>[]): Exchange[] =>
  (first?.observations ?? []).map(({ answer }, at) => ({
    raw: first?.played.steps[at] ?? "",
    answer: answer as Answer,
  }));

export function malformedChecks(spec: DispatcherSpec): MalformedChecks {
  const [engine, catalogue] = [engineFor(spec), new Catalogue(spec.space)];
  const { rejection, rejectionForm, reasonName } = REQUEST_RULES;
  return {
    async survey(grading) {
      const exchanges = exchangesOf(await engine.playAll(grading, engine.malformed));
      const requests = new Map(catalogue.malformed.map((request) => [request.raw, request]));
      const planned = exchanges.flatMap((exchange, index) => {
        const request = requests.get(exchange.raw);
        return request ? [{ ...exchange, request, index }] : [];
      });
      return { options: spec.options ?? {}, exchanges, sent: planned.filter(wasSent), planned: planned.length };
    },
    judge(grading, exchange) {
      const judged = judgeInvalid(exchange, catalogue.lookUp(exchange.raw), spec, grading);
      const flaw = judged?.flaws.find(Boolean);
      const expected = asText(flaw?.expected ?? judged?.expected ?? NOT_JUDGED);
      return { expected, finding: flaw && findingIn(flaw, grading) };
    },
    // No other check of such a lesson is known to pay for a slip in a rejection's form.
    rejectsAll: engine.check({ cases: engine.malformed, rules: [rejection, rejectionForm, reasonName], enough: 0.5 }),
    async rejectsBeforeRunning(grading) {
      // Reading them is how a check without `needs` comes to be skipped for a program without seams.
      if (!grading.hasSeams) void exchangesOf(await engine.playAll(grading, engine.malformed))[0]?.answer.toolCalls;
      return engine.rejectsBeforeRunning(grading);
    },
  };
}

export function codeChecks(spec: DispatcherSpec): CodeChecks {
  const [engine, catalogue] = [engineFor(spec), new Catalogue(spec.space)];
  const probe = async (grading: Grading): Promise<Conversation> => ({
    options: { ...spec.options, marker: MARKER },
    exchanges: exchangesOf(await engine.playAll(grading, engine.probes)),
  });
  return {
    probe,
    noCodeExecution: engine.noCodeExecution,
    async judge(grading, exchange) {
      if (!grading.hasSeams) return undefined;
      const unknown = async () => (await probe(grading)).exchanges[0]?.answer;
      const flaw = await codeFlaw(exchange, catalogue.lookUp(exchange.raw), { marker: true }, unknown);
      return flaw && findingIn(flaw, grading);
    },
  };
}
