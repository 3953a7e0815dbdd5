// A conversation as a student reads it.
import { listClauses, type Text, text } from "../../base/text.ts";
import type { ToolCall } from "../../runtime/observations.ts";
import type { Example } from "../check.ts";
import { showToolCall } from "../describe.ts";
import type { Call, Item } from "../model/protocol.ts";
import { MOST_ROUNDS, type Script } from "../model/script.ts";
import type { Trip } from "../model/service.ts";
import type { Served } from "./ledger.ts";

type Turn = NonNullable<Example["transcript"]>[number];

const MODEL = text("model", "模型", "模型");
const SERVICE = text("service", "服务", "服務");
const RAN = text("tool ran", "工具执行", "工具執行");
const sent = (what: string): Text => text(`you, ${what}`, `你（${what}）`, `你（${what}）`);

export function expectedOf({ rounds, finale }: Script): Text {
  if (finale === "repeat") {
    return text(
      `the program stops within ${MOST_ROUNDS} rounds, and passes nothing off as the answer`,
      `程序在 ${MOST_ROUNDS} 轮之内停下，且不拿别的内容冒充回答`,
      `程式在 ${MOST_ROUNDS} 輪之內停下，且不拿別的內容冒充回答`,
    );
  }
  if ("status" in finale) return text("an exception, and no answer", "抛出异常，不返回回答", "拋出例外，不傳回回答");
  if (rounds.length === 0) return text("the model's answer, as it is", "原样返回模型的回答", "原樣傳回模型的回答");
  return text(
    "each call gets the tool's output or an error under its id, and the model's answer is returned",
    "每个调用都按 id 得到工具的输出或错误，最后返回模型的回答",
    "每個呼叫都依 id 得到工具的輸出或錯誤，最後傳回模型的回答",
  );
}

export function setupOf({ rounds, finale }: Script): Text | undefined {
  const failing = rounds.flatMap(({ calls }) => calls).find(({ throws }) => throws !== undefined);
  const call = failing && `${failing.name}(${failing.arguments})`;
  const clauses = [
    rounds.length > 0 &&
      text("the grader sets what each tool returns", "工具的返回值由评分器设定", "工具的傳回值由評分器設定"),
    call !== undefined && text(`${call} raises an exception`, `${call} 会抛出异常`, `${call} 會拋出例外`),
    finale === "repeat" && text("the model never stops calling", "模型不停地调用工具", "模型不停地呼叫工具"),
    typeof finale === "object" &&
      "status" in finale &&
      text(
        `the service fails with HTTP ${finale.status}`,
        `服务返回 HTTP ${finale.status}`,
        `服務回應 HTTP ${finale.status}`,
      ),
  ];
  return listClauses(...clauses.filter((each) => each !== false));
}

/** Each request repeats the ones before it, so only what is new in it is shown. */
export function transcriptOf(
  trips: readonly Trip[],
  served: readonly Pick<Served, "call" | "entry">[],
  spare: readonly ToolCall[],
  seen = new Set<string>(),
): Turn[] {
  const turns: Turn[] = [];
  const ran = (entry: ToolCall): Turn => ({ speaker: RAN, text: showToolCall(entry) });
  const unplaced = [...spare];
  let offered = "";
  for (const { prompt, move } of trips) {
    const fresh = prompt.items.filter((item) => !seen.has(keyOf(item)));
    const tools = `[${prompt.tools.map(({ name }) => name ?? "?").join(", ")}]`;
    turns.push(...fresh.map(turnOf));
    if (tools !== offered) turns.push({ speaker: sent("tools"), text: tools });
    offered = tools;
    for (const item of fresh) seen.add(keyOf(item));
    if (move.kind === "refusal") {
      turns.push({ speaker: SERVICE, text: `HTTP ${move.refusal.status}: ${move.refusal.message.en}` });
      continue;
    }
    const { text: words, calls } = move.message;
    const items: Item[] = [
      ...(words === undefined ? [] : [{ kind: "assistant" as const, text: words }]),
      ...calls.map(({ scripted: _, ...call }) => ({ kind: "call" as const, ...call })),
    ];
    for (const item of items) seen.add(keyOf(item));
    turns.push(...items.map((item) => ({ ...turnOf(item), speaker: MODEL })));
    const entries = calls.flatMap(
      ({ id }) => served.find(({ call }) => call.id === id)?.entry ?? unplaced.shift() ?? [],
    );
    turns.push(...entries.map(ran));
  }
  return [...turns, ...unplaced.map(ran)];
}

// A framework may write a call's arguments anew when it sends the call back.
const keyOf = (item: Item): string => JSON.stringify(item.kind === "call" ? item.id : item);
const showCall = (call: Call): string => `[${call.id}] ${call.name}(${call.arguments})`;

function turnOf(item: Item): Turn {
  if (item.kind === "call") return { speaker: sent("assistant"), text: showCall(item) };
  if (item.kind !== "result") return { speaker: sent(item.kind), text: item.text };
  return { speaker: sent("tool"), text: `[${item.id}] ${item.flagged ? "(is_error) " : ""}${item.text}` };
}
