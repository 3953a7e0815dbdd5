import { isJsonObject } from "../../base/json.ts";
import type { ToolCall } from "../../runtime/observations.ts";
import type { Finding } from "../check.ts";
import type { Flaw } from "../engine/exercise.ts";
import type { Trip } from "../model/service.ts";
import { missingName } from "../prerequisites.ts";
import { MARKER } from "../requests/code-probes.ts";
import { ROUNDS_DUE } from "./conversations.ts";
import { howItFails, WORDINGS, type Wording } from "./failure-text.ts";
import * as answering from "./findings/answering.ts";
import * as asking from "./findings/asking.ts";
import * as calling from "./findings/calling.ts";
import * as failing from "./findings/failing.ts";
import { type Ledger, resultsIn, type Served, said } from "./ledger.ts";
import { whyBadlyOffered } from "./offer.ts";
import { headerOfEntry } from "./places.ts";
import type { Stage } from "./stage.ts";
import { holds, standInFor } from "./stand-ins.ts";

/** The parts of a conversation that can go wrong, in the order in which they happen. */
export type Rule =
  "ask" | "offer" | "run" | "letter-case" | "result" | Wording | "output" | "answer" | "spacing" | "ending";

/** A shorter one may be in a result by chance. */
const SHORTEST_TELLING_MARK = 6;

const fatal = (rule: Rule, finding: Finding | undefined): Flaw | undefined =>
  finding && { ...finding, rule, isFatal: true };
const slip = (rule: Rule, finding: Finding | undefined): Flaw | undefined =>
  finding && { ...finding, rule, isSlip: true };

/** What is wrong, the worst first. Nothing is judged that comes after a fatal flaw. */
export function flawsIn(ledger: Ledger): (Flaw | undefined)[] {
  const { script, stage, heard } = ledger;
  if (heard.length === 0) return [fatal("ask", whyNotAsked(ledger))];
  if (script.finale === "repeat") return [fatal("ending", whyNotCutOff(ledger))];
  if ("status" in script.finale) return [fatal("ending", whyOutageHidden(ledger))];
  if (stopsAtInheritedName(ledger)) return [];
  const offers = stage.tools.map((tool) => slip("offer", whyBadlyOffered(tool, (heard[0] as Trip).prompt.tools)));
  const cut =
    fatal("run", whyNotRun(ledger)) ?? whyToolless(ledger) ?? fatal("result", firstFinding(ledger, whyNoResult));
  if (cut) return [cut, ...offers].map((flaw) => onTheWay(ledger, flaw));
  const output = slip("output", firstFinding(ledger, whyNotTheOutput) ?? whyHistoryLost(ledger));
  const wordings = WORDINGS.map((wording) => slip(wording, firstFinding(ledger, whyWorded(wording))));
  const others = [...wordings, ...offers, slip("letter-case", firstFinding(ledger, whyInOtherCase))];
  return [onTheWay(ledger, output), whyNotTheAnswer(ledger), ...others.map((flaw) => onTheWay(ledger, flaw))];
}

function whyInOtherCase(_: Ledger, { entry, call, isInOtherCase }: Served): Finding | undefined {
  return entry && isInOtherCase ? calling.wrongArgument(entry, call) : undefined;
}

/** Once the model has answered, the `return` that passes that on is not where an earlier step went wrong. */
function onTheWay(ledger: Ledger, flaw: Flaw | undefined): Flaw | undefined {
  const hasAnswered = said(ledger, "answer").length > 0 && ledger.answer.outcome.kind === "returned";
  return flaw && hasAnswered ? { ...flaw, location: flaw.location ?? headerOfEntry(ledger.grading) } : flaw;
}

/** Vercel's `ai` takes such a name for a tool that is run elsewhere, and returns. Its user did nothing wrong. */
function stopsAtInheritedName({ served, spare, answer }: Ledger): boolean {
  const isInherited = (name: string): boolean => name in Object.prototype || name === MARKER;
  const isDropped = served.some(({ call, trouble, result }) => trouble && !result && isInherited(call.name));
  const { outcome } = answer;
  // The program may then raise an error of its own, since a call is left over.
  const hasEnded = outcome.kind === "returned" || (outcome.kind === "threw" && outcome.error.name === "Error");
  return isDropped && spare.length === 0 && !answer.marked && hasEnded;
}

function firstFinding(ledger: Ledger, why: (ledger: Ledger, each: Served) => Finding | undefined): Finding | undefined {
  return ledger.served.map((each) => why(ledger, each)).find(Boolean);
}

function whyNotAsked({ trips, answer: { outcome }, refusal }: Ledger): Finding {
  if (refusal) return asking.refused(refusal);
  const error = outcome.kind === "threw" ? outcome.error.message : "";
  // Azure's own clients say so before they send anything.
  if (/non-TLS|non-https/i.test(error)) return asking.NEEDS_THE_CLOUD;
  if (trips.length > 0 || /takes 0 positional arguments/.test(error)) return asking.QUESTION_NOT_SENT;
  return outcome.kind === "returned" ? asking.RETURNS_UNASKED : asking.NEVER_ASKS;
}

function whyNotRun(ledger: Ledger): Finding | undefined {
  return firstFinding(ledger, (_, each) => {
    // A bad call that ends the conversation is the reason why the calls after it don't run.
    if (!each.trouble) return each.entry ? undefined : whyNoEntry(ledger, each);
    return (
      whyBadCallRuns(ledger, each) ?? (isRefusedForAnother(ledger, each) ? undefined : whyUnanswered(ledger, each))
    );
  });
}

/** The call's result was sent, in a request that the service refused since it lacked another's. */
function isRefusedForAnother({ trips, served }: Ledger, each: Served): boolean {
  const sent = new Set(trips.flatMap(resultsIn).map(({ id }) => id));
  return sent.has(each.call.id) && served.some(({ entry, call }) => !entry && !sent.has(call.id));
}

function whyBadCallRuns({ stage, spare, answer }: Ledger, { trouble, call }: Served): Finding | undefined {
  if (answer.marked) return failing.RUNS_ANY_FUNCTION;
  const [ran] = spare;
  if (!ran || trouble === "tool-failure") return undefined;
  if (trouble === "unknown-tool") return { ...failing.runsAnyName(ran.name), location: ran.from };
  return stage.lesson.checksInTool && !wasRepaired(stage, call.name, ran)
    ? undefined
    : { ...failing.runsUnchecked(call.name), location: ran.from };
}

/** The tool can't refuse what it is handed as valid. An empty text, as in `.get(name, "")`, still says that it is missing. */
function wasRepaired(stage: Stage, name: string, ran: ToolCall): boolean {
  const received = stage.valid({ name, arguments: JSON.stringify(ran.arguments) });
  return received !== undefined && !Object.values(received.arguments).includes("");
}

function whyNoEntry({ stage, grading, served, spare, heard }: Ledger, each: Served): Finding {
  const { call, round, position, result } = each;
  const name = stage.functionOf(call.name);
  const isSame = ({ call: other }: Served): boolean => other.name === call.name && other.arguments === call.arguments;
  const ran = spare.find((entry) => entry.name === name) ?? spare[0];
  if (ran) return ran.name === name ? calling.wrongArgument(ran, call) : calling.wrongTool(ran, call);
  const earlier = served.find((other) => other.entry && isSame(other))?.entry;
  if (result && earlier) return { ...calling.REUSES_RESULT, location: earlier.from };
  // A framework's decorator may leave no function under the name, which is fine where the body is seen to run.
  if (["absent", "unreached"].includes(grading.names[name]?.state ?? "")) return missingName(name, grading.names[name]);
  if (result) return calling.answeredUnrun(name, result.text);
  if (position > 0) return calling.SKIPS_PARALLEL_CALL;
  if (round > 0) return calling.stopsTooSoon(heard.length);
  return calling.notRun(name, each.hasWordsBeside);
}

function whyToolless(ledger: Ledger): Flaw | undefined {
  const [refused] = said(ledger, "no-tool");
  if (!refused) return undefined;
  const wanted = ledger.script.rounds
    .flatMap(({ calls }) => calls.map(({ name }) => name))
    .filter((name) => ledger.stage.toolNamed(name));
  const absent = wanted.find((name) => !ledger.heard[0]?.prompt.tools.some((tool) => tool.name === name));
  if (absent === undefined && ledger.served.length > 0) return fatal("run", calling.TOOLS_WITHDRAWN);
  return fatal("offer", asking.toolNotOffered(absent ?? wanted[0] ?? ledger.stage.spareCall.name));
}

function whyUnanswered({ refusal, heard }: Ledger, each: Served): Finding | undefined {
  if (each.result) return undefined;
  if (each.trouble && (!refusal || refusal.reason === "unanswered-call")) return failing.notReported(each);
  if (refusal) return asking.refused(refusal);
  if (heard.slice(1).at(-1)?.prompt.choice === "required") return answering.NEVER_LETS_IT_ANSWER;
  return each.round > 0 && heard.length === each.round + 1 && each.round < ROUNDS_DUE
    ? calling.stopsTooSoon(heard.length)
    : calling.RESULT_NOT_SENT;
}

function whyNoResult(ledger: Ledger, each: Served): Finding | undefined {
  if (!each.result) return whyUnanswered(ledger, each);
  const own = markOf(ledger, each) ?? "";
  const others = marksIn(ledger, each.result.text).filter((mark) => !holds(own, mark));
  if (!each.trouble) return others.length > 0 ? calling.RESULTS_MIXED_UP : undefined;
  const isError = others.length === 0 && howItFails(each.result, ledger.stage.lesson) !== "not-an-error";
  return isError ? undefined : failing.badError(each, "not-an-error");
}

const whyWorded =
  (wording: Wording) =>
  ({ stage }: Ledger, each: Served): Finding | undefined =>
    each.trouble && each.result && howItFails(each.result, stage.lesson) === wording
      ? failing.badError(each, wording)
      : undefined;

function markOf({ standIns }: Ledger, { call, entry }: Served): string | undefined {
  return entry && standInFor(standIns, call.name, entry.arguments)?.mark;
}

function marksIn({ standIns }: Ledger, words: string): string[] {
  const marks = standIns.flatMap(({ mark }) => mark ?? []);
  return marks.filter(
    (mark) => (mark.match(/[\p{L}\p{N}]/gu)?.length ?? 0) >= SHORTEST_TELLING_MARK && holds(words, mark),
  );
}

function whyNotTheOutput(ledger: Ledger, each: Served): Finding | undefined {
  if (each.trouble || !each.result) return undefined;
  const mark = markOf(ledger, each);
  if (mark !== undefined && !holds(each.result.text, mark))
    return calling.notTheOutput(each.call.name, mark, each.result.text);
  return each.result.flagged ? calling.SUCCESS_AS_ERROR : undefined;
}

function whyHistoryLost({ heard, served }: Ledger): Finding | undefined {
  const last = heard.at(-1) as Trip;
  const isWhole = last.holdsQuestion && served.every(({ call }) => resultsIn(last).some(({ id }) => id === call.id));
  return isWhole ? undefined : calling.HISTORY_LOST;
}

const textsOf = (trips: readonly Trip[]): string[] =>
  trips.flatMap(({ move }) => (move.kind === "refusal" ? [] : (move.message.text ?? [])));

/** The last reply's text, or all of the model's texts in order, as some frameworks give them. */
function isAnswerOf(ledger: Ledger, value: string, compared: (words: string) => string): boolean {
  const asides = textsOf(ledger.heard.filter(({ move }) => move.kind === "calls"));
  const withoutSpace = (words: string): string => words.replace(/\s/g, "");
  return textsOf(said(ledger, "answer")).some((answer) => {
    const before = compared(value).slice(0, -compared(answer).length);
    return (
      compared(value).endsWith(compared(answer)) &&
      (before === "" || (asides.length > 0 && withoutSpace(before) === withoutSpace(asides.join(""))))
    );
  });
}

function whyNotTheAnswer(ledger: Ledger): Flaw | undefined {
  const { outcome } = ledger.answer;
  const value = outcome.kind === "returned" ? outcome.value : undefined;
  if (typeof value === "string" && isAnswerOf(ledger, value, (words) => words)) return undefined;
  if (typeof value === "string" && isAnswerOf(ledger, value, (words) => words.replace(/\s/g, "")))
    return slip("spacing", answering.SPACING_CHANGED);
  if (said(ledger, "answer").length === 0)
    return fatal("answer", ledger.refusal ? asking.refused(ledger.refusal) : answering.NEVER_LETS_IT_ANSWER);
  if (value === undefined) return fatal("answer", answering.NO_RETURN);
  return fatal("answer", typeof value === "string" ? answering.NOT_THE_MODELS : answering.notText(value));
}

/** An exception ends a conversation as well as a return does. A hang or an exit doesn't. */
const hasEnded = ({ answer }: Ledger): boolean => ["returned", "threw"].includes(answer.outcome.kind);

function whyNotCutOff(ledger: Ledger): Finding | undefined {
  const { outcome } = ledger.answer;
  if (said(ledger, "worn-out").length > 0) return answering.NO_ROUND_LIMIT;
  if (!hasEnded(ledger)) return answering.NO_ENDING;
  if (outcome.kind !== "returned") return undefined;
  return marksIn(ledger, JSON.stringify(outcome.value)).length > 0 ? answering.OUTPUT_AS_ANSWER : undefined;
}

function whyOutageHidden(ledger: Ledger): Finding | undefined {
  const { outcome } = ledger.answer;
  if (!ledger.heard.some(({ move }) => move.kind === "refusal")) return undefined;
  if (said(ledger, "worn-out").length > 0) return answering.RETRIES_FOR_EVER;
  if (!hasEnded(ledger)) return answering.NO_ENDING;
  if (outcome.kind !== "returned") return undefined;
  const { value } = outcome;
  const isNoAnswer =
    value === null ||
    (isJsonObject(value) && (value.ok === false || Boolean(value.error) || value.$type === "undefined"));
  return isNoAnswer ? undefined : answering.ERROR_AS_ANSWER;
}
