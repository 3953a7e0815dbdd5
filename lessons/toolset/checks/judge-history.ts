// What `history()` gave, against what was said and run in that thread.
import {
  type Flaw,
  inEachLang,
  isJsonObject,
  type Json,
  parseJson,
  showValue,
  type Text,
  text,
  verbatim,
} from "toolgrade/kit";
import { expectedResult, resultFlaws } from "./judge-result.ts";
import { THREADS as WRONG } from "./mistakes/threads.ts";
import type { DueResult, Turn } from "./model.ts";
import { under } from "./rules.ts";

const NOTHING = text("nothing", "没有", "沒有");

/** Whether a value has all of the wanted fields. Fields of the student's own are allowed. */
function has(value: Json | undefined, wanted: Json): boolean {
  if (Array.isArray(wanted)) {
    return Array.isArray(value) && value.length === wanted.length && wanted.every((each, i) => has(value[i], each));
  }
  if (!isJsonObject(wanted)) return value === wanted;
  return isJsonObject(value) && Object.entries(wanted).every(([key, each]) => has(value[key], each));
}

function message(index: number, content: Json | undefined): Text {
  const shown = content === undefined ? NOTHING : verbatim(showValue(content));
  const label = text(`message ${index + 1}: `, `第 ${index + 1} 条消息：`, `第 ${index + 1} 則訊息：`);
  return inEachLang((lang) => label[lang] + shown[lang]);
}

function firstDifference(messages: readonly Json[], turns: readonly Turn[]): Flaw | undefined {
  let next = 0;
  const differs = (flaw: Flaw, wanted?: Json): Flaw => ({
    ...flaw,
    expected: message(next, wanted),
    actual: message(next, messages[next]),
  });
  for (const turn of turns) {
    const isSaid = turn.kind === "said";
    const wanted: Json = isSaid
      ? { role: "user", content: turn.text }
      : { role: "assistant", tool_calls: [...turn.calls] };
    if (!has(messages[next], wanted)) return differs(WRONG.wrongMessage(isSaid ? "user" : "assistant"), wanted);
    next++;
    if (isSaid) continue;
    const replies = messages.slice(next, next + turn.calls.length);
    const flaw = turn.calls
      .map(({ id }, index) => replyFlaw(replies, id, turn.results[index] as DueResult))
      .find(Boolean);
    if (flaw) return flaw;
    next += replies.length;
  }
  return next === messages.length ? undefined : differs(WRONG.extraMessage);
}

function expectedReply(id: string, due: DueResult): Text {
  const result = expectedResult(due);
  return text(
    `a tool message for ${id}, whose content is the JSON text of ${result.en}`,
    `${id} 的 tool 消息，其 content 是这个结果的 JSON 文本：${result["zh-CN"]}`,
    `${id} 的 tool 訊息，其 content 是這個結果的 JSON 文字：${result["zh-TW"]}`,
  );
}

/** The replies to one run may come in any order. A slip in the form of every result is `dispatch`'s. */
function replyFlaw(replies: readonly Json[], id: string, due: DueResult): Flaw | undefined {
  const reply = replies.find((each) => has(each, { role: "tool", tool_call_id: id }));
  const shown = { expected: expectedReply(id, due), actual: showValue(reply ?? [...replies]) };
  if (!isJsonObject(reply)) return { ...WRONG.unanswered, ...shown };
  const value = typeof reply.content === "string" ? parseJson(reply.content) : undefined;
  const answer = {
    outcome: { kind: "returned", value: value ?? null },
    toolCalls: [],
    backgroundCalls: [],
    marked: false,
  } as const;
  const [meaning, inForm, inReason] = resultFlaws(answer, due);
  if (meaning)
    return { ...(isJsonObject(value) && "ok" in value ? WRONG.wrongResult : WRONG.contentNotJson), ...shown };
  const slip = inForm ?? inReason;
  return slip && { ...WRONG.contentNotJson, ...shown, rule: slip.rule };
}

const traceOf = (due: DueResult | undefined): string | undefined =>
  due?.kind === "run" && due.success ? String(due.success.value) : undefined;

/** What could only have come from this turn. */
const tracesOf = (turn: Turn): string[] =>
  turn.kind === "said" ? [turn.text] : turn.results.flatMap((due) => traceOf(due) ?? []);

const holds = (whole: Json, trace: string): boolean => JSON.stringify(whole).includes(trace);

/** Whatever the messages' form, each value must be in one that names its call. */
function misrouted(messages: readonly Json[], turns: readonly Turn[]): Flaw | undefined {
  for (const { calls, results } of turns.filter((turn) => turn.kind === "calls")) {
    for (const [index, { id }] of calls.entries()) {
      const trace = traceOf(results[index]);
      const named = messages.filter((each) => isJsonObject(each) && Object.values(each).includes(id));
      if (trace === undefined || named.some((each) => holds(each, trace))) continue;
      const flaw = named.length > 0 ? WRONG.wrongResult : WRONG.unanswered;
      return { ...flaw, expected: expectedReply(id, results[index] as DueResult) };
    }
  }
  return undefined;
}

export function historyFlaws(messages: Json, turns: readonly Turn[], elsewhere: readonly Turn[]): (Flaw | undefined)[] {
  if (!Array.isArray(messages)) return [WRONG.notAList];
  const flaw = firstDifference(messages, turns);
  if (!flaw) return [];
  const own = turns.flatMap(tracesOf);
  const foreign = elsewhere.flatMap(tracesOf).filter((trace) => !own.some((each) => each.includes(trace)));
  const leaked = messages.findIndex((each) => foreign.some((trace) => holds(each, trace)));
  const expected = text("only this thread's own messages", "只有本线程自己的消息", "只有這個對話串自己的訊息");
  const isSlip = own.every((trace) => holds(messages, trace));
  return [
    leaked < 0
      ? { rule: "history", ...flaw, isSlip }
      : under("leak", WRONG.leak, { expected, actual: message(leaked, messages[leaked]) }),
    under("routing", misrouted(messages, turns)),
  ];
}
