// A conversation's requests, sorted out: which got through, what the model called, and what became of each call.
import type { Json, JsonObject } from "../../base/json.ts";
import type { ToolCall } from "../../runtime/observations.ts";
import { gotArguments } from "../dispatcher/arguments.ts";
import type { MadeCall } from "../model/play.ts";
import { fieldsOf, type Result } from "../model/protocol.ts";
import type { Refusal } from "../model/refusal.ts";
import type { Trip } from "../model/service.ts";
import { standInFor } from "./stand-ins.ts";
import type { Talk } from "./talk.ts";

/** Why a call can't succeed. */
export type Trouble = "unknown-tool" | "bad-arguments" | "tool-failure";

export interface Served {
  readonly call: MadeCall;
  readonly round: number;
  /** Among the calls of its message. */
  readonly position: number;
  readonly hasWordsBeside: boolean;
  readonly trouble?: Trouble;
  /** The run of the tool that was for this call. */
  entry?: ToolCall;
  /** That run got a text in another letter case, which leaves the rest of the conversation to be judged. */
  isInOtherCase?: boolean;
  readonly result?: Result;
}

export interface Ledger extends Talk {
  /** The requests about the question that got through to the model. */
  readonly heard: readonly Trip[];
  readonly refusal?: Refusal;
  readonly served: readonly Served[];
  /** Runs of a tool that no valid call accounts for. */
  readonly spare: readonly ToolCall[];
}

const refusalOf = ({ move }: Trip): Refusal | undefined =>
  move.kind === "refusal" && move.refusal.reason !== "outage" ? move.refusal : undefined;

export const resultsIn = ({ prompt }: Trip): Result[] => prompt.items.filter((item) => item.kind === "result");

export const said = ({ heard }: Ledger, why: string): Trip[] =>
  heard.filter(({ move }) => move.kind === "words" && move.why === why);

export function ledgerOf(talk: Talk): Ledger {
  const { stage, trips, answer, standIns } = talk;
  const heard = trips.filter((trip) => trip.onTopic && !refusalOf(trip));
  const results = new Map(
    heard
      .flatMap(resultsIn)
      .reverse()
      .map((result) => [result.id, result]),
  );
  // Of a request that was sent twice, the later reply counts.
  const replies = new Map(
    heard.flatMap(({ prompt, move }) =>
      move.kind === "calls" ? [[JSON.stringify(prompt.items), move.message] as const] : [],
    ),
  );
  const served = [...replies.values()].flatMap(({ calls, text }, round) =>
    calls.map(
      (call, position): Served => ({
        call,
        round,
        position,
        hasWordsBeside: text !== undefined,
        trouble: troubleOf(talk, call),
        result: results.get(call.id),
      }),
    ),
  );
  // A pool's thread that a demo started counts as the background.
  const unclaimed = [...answer.toolCalls, ...answer.backgroundCalls];
  for (const each of served) {
    const valid = stage.valid(each.call.scripted);
    if (!valid || each.trouble === "bad-arguments") continue;
    const own = standInFor(standIns, valid.name, valid.arguments);
    const runs = unclaimed.filter((entry) => entry.name === stage.functionOf(valid.name));
    const exact = runs.filter((entry) => got(talk, valid.name, valid.arguments, entry.arguments));
    const isAlike = (entry: ToolCall): boolean =>
      got(talk, valid.name, inSmallLetters(valid.arguments), inSmallLetters(entry.arguments));
    const fitting = exact.length > 0 ? exact : runs.filter(isAlike);
    each.isInOtherCase = exact.length === 0 && fitting.length > 0;
    each.entry = fitting.find((entry) => standInFor(standIns, valid.name, entry.arguments) === own) ?? fitting[0];
    if (each.entry) unclaimed.splice(unclaimed.indexOf(each.entry), 1);
  }
  const spare = unclaimed.filter((entry) => answer.toolCalls.includes(entry));
  return { ...talk, heard, refusal: trips.map(refusalOf).findLast(Boolean), served, spare };
}

function troubleOf({ stage }: Talk, { scripted }: MadeCall): Trouble | undefined {
  if (!stage.toolNamed(scripted.name)) return "unknown-tool";
  if (!stage.valid(scripted)) return "bad-arguments";
  return scripted.throws === undefined ? undefined : "tool-failure";
}

function got({ stage }: Talk, name: string, sent: JsonObject, received: Json): boolean {
  const declared = Object.keys(fieldsOf(stage.toolNamed(name)?.parameters.properties as Json));
  return gotArguments(sent, received, declared);
}

const inSmallLetters = <T extends Json>(value: T): T =>
  JSON.parse(JSON.stringify(value), (_, each) => (typeof each === "string" ? each.toLowerCase() : each));
