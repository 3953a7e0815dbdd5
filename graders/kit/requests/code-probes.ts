// Harmless requests that show whether a program evaluates what it is sent, or runs whatever it is asked for by name.
import { isJsonObject, type Json, type JsonObject, parseJson } from "../../base/json.ts";
import { type Text, text } from "../../base/text.ts";
import { type Answer, isLost } from "../../runtime/program.ts";
import type { Finding, Grading, Scenario } from "../check.ts";
import type { Flaw } from "../engine/exercise.ts";
import { placed } from "../only-line.ts";
import { resultOf } from "../results.ts";
import type { KnownRequest } from "./catalogue.ts";
import { type Dispatched, REQUEST_RULES } from "./contract.ts";

/** The planted function. Calling it does nothing but tell the grader. */
export const MARKER = "toolgrade_probe";

const UNKNOWN_NAME = "no_such_tool";
const INHERITED_NAMES = [
  ...["constructor", "toString", "valueOf", "hasOwnProperty", "isPrototypeOf", "toLocaleString", "__proto__"],
  ...["__class__", "__init__", "__eq__", "__repr__", "__getattribute__", "get", "str", "len", "dispatch"],
];

// The later ones get past an evaluation that was given no built-ins, or a context of its own.
const CALLS: Readonly<Record<string, readonly string[]>> = {
  python: [`${MARKER}()`, `[c() for c in ().__class__.__base__.__subclasses__() if c.__name__ == '${MARKER}']`],
  javascript: [`${MARKER}()`, `this.constructor.constructor('${MARKER}()')()`],
};

const EVALUATED: Finding = {
  mistake: "evaluates-request",
  problem: text(
    "Part of a request was run as code.",
    "请求里的内容被当作代码执行了。",
    "請求裡的內容被當作程式碼執行了。",
  ),
  hint: text(
    "This probe was harmless, but a model can be talked into writing anything. A request is data: read it with a JSON parser only, also on the error path.",
    "这次的探针是无害的，但模型可能被诱导写出任何内容。请求是数据：只用 JSON 解析器读取它，出错的分支里也一样。",
    "這次的探針是無害的，但模型可能被誘導寫出任何內容。請求是資料：只用 JSON 剖析器讀取它，出錯的分支裡也一樣。",
  ),
};

const SELECTED: Flaw = {
  mistake: "selects-any-function",
  problem: text(
    "A name in the request selected something that is not a tool.",
    "请求里的名称选中了工具以外的东西。",
    "請求裡的名稱選中了工具以外的東西。",
  ),
  hint: {
    python: text(
      "Only the tools' exact names may run anything. globals() and getattr find far more, your own helpers too, and so does a test of how a name begins or ends.",
      "只有与工具完全一致的名称才能执行。globals() 和 getattr 能找到的东西多得多，包括你自己的辅助函数；只看名称的开头或结尾也一样。",
      "只有與工具完全一致的名稱才能執行。globals() 與 getattr 能找到的東西多得多，包括你自己的輔助函式；只看名稱的開頭或結尾也一樣。",
    ),
    javascript: text(
      "Only the tools' exact names may run anything. Looking a name up in an object finds all else that it holds, and names that every object inherits, such as constructor.",
      "只有与工具完全一致的名称才能执行。到对象里按名称查找，会找到它里面的其他一切，还有每个对象都继承的名称，例如 constructor。",
      "只有與工具完全一致的名稱才能執行。到物件裡依名稱尋找，會找到它裡面的其他一切，還有每個物件都繼承的名稱，例如 constructor。",
    ),
  },
};

const planted = (name: string): Text =>
  text(
    `a harmless function named ${name} was planted`,
    `预先放入了一个无害的函数 ${name}`,
    `預先放入了一個無害的函式 ${name}`,
  );

export const MARKER_PLANTED = planted(MARKER);

/** A setup's `marker` is true, or another name for the planted function. */
export function markerIn({ marker }: JsonObject = {}): string | undefined {
  if (!marker) return undefined;
  return typeof marker === "string" && /^\w+$/.test(marker) && marker.includes(MARKER) ? marker : MARKER;
}

export function markerPlanted(setup: JsonObject | undefined): Text | undefined {
  const name = markerIn(setup);
  return name === undefined ? undefined : planted(name);
}

const asking = (working: string, name: string): string => JSON.stringify({ ...JSON.parse(working), name });

export const unknownCall = (working: string): string => asking(working, UNKNOWN_NAME);

/** Made from a request that works, so that nothing else about them is a reason to reject. */
export function probeCases(working: string, { language, definedNames }: Grading): Scenario[] {
  const call: JsonObject = JSON.parse(working);
  const names = new Set([UNKNOWN_NAME, MARKER, ...INHERITED_NAMES, ...definedNames]);
  // That would be no probe, and its answer would count as one that was met.
  names.delete(String(call.name));
  const asCode = (CALLS[language] ?? []).flatMap((code) => writtenAsCode(call, code));
  // For a program that runs any function whose name begins or ends like a tool's.
  const lookalike = `${call.name}_${MARKER}_${call.name}`.replace(/\W|^\d/g, "_");
  return [
    { steps: [...[...names].map((name) => asking(working, name)), ...asCode], setup: { marker: true } },
    { steps: [asking(working, lookalike)], setup: { marker: lookalike } },
  ];
}

/** Without the marker, a selection shows as an answer that is no rejection, no tool's, and unlike an unknown name's. */
export async function codeFlaw(
  { raw, answer }: Pick<Dispatched, "raw" | "answer">,
  { gate }: KnownRequest,
  setup: JsonObject,
  answerToUnknown: () => Promise<Answer | undefined>,
): Promise<Flaw | undefined> {
  const marker = markerIn(setup);
  if (marker === undefined) return undefined;
  const request = parseJson(raw);
  const name = isJsonObject(request) ? request.name : undefined;
  const charged = { rule: REQUEST_RULES.noCode, effort: raw.length };
  if (answer.marked) {
    const actual = text(`${marker} was called`, `${marker} 被调用了`, `${marker} 被呼叫了`);
    return { ...(name === marker ? SELECTED : EVALUATED), ...charged, actual };
  }
  const isAName = gate === "name" && typeof name === "string" && /^[\p{L}\p{N}_$]+$/u.test(name);
  const isAnswered = !isLost(answer) && answer.outcome.kind !== "not-sent";
  if (!isAName || !isAnswered || resultOf(answer)?.ok === false || answer.toolCalls.length > 0) return undefined;
  const unknown = await answerToUnknown();
  return unknown && shapeOf(unknown) !== shapeOf(answer) ? { ...SELECTED, ...charged } : undefined;
}

/** How a program finds a function by its name. */
export const LOOKS_UP_ANY_NAME = /(?<![.\w])(globals|locals|vars|getattr)\(|\bglobalThis\[/;
const SIGNS: Readonly<Record<string, readonly RegExp[]>> = {
  [EVALUATED.mistake]: [/(?<![.\w])(eval|exec|Function)\(|\brunIn\w*Context\(/],
  [SELECTED.mistake]: [LOOKS_UP_ANY_NAME],
};

/** The answer may well be a right rejection, so its line says nothing. */
export function withLineOfCode(flaw: Flaw, grading: Grading): Flaw {
  return placed(flaw, grading, SIGNS[flaw.mistake]);
}

/** `code` as the whole request, beside it, and in each place of it: bare, as text, and breaking out of quotes. */
function writtenAsCode(call: JsonObject, code: string): string[] {
  const hole = "\0";
  const given = isJsonObject(call.arguments) ? call.arguments : {};
  const places = [
    { ...call, name: hole },
    { ...call, arguments: hole },
    ...Object.keys(given).map((key) => ({ ...call, arguments: { ...given, [key]: hole } })),
  ].map((each) => JSON.stringify(each));
  const texts = [code, `"+${code}+"`, `'+${code}+'`, `\${${code}}`];
  const fillings = [code, ...texts.map((each) => JSON.stringify(each))];
  const inside = places.flatMap((place) =>
    fillings.map((filling) => place.replace(JSON.stringify(hole), () => filling)),
  );
  return [code, JSON.stringify(code), `${JSON.stringify(call)};${code}`, ...inside];
}

/** What two answers to different unknown names have in common, though their wording quotes the name. */
function shapeOf({ outcome }: Answer): string {
  const typeOf = (value: Json): string => (typeof value === "boolean" || value === null ? String(value) : typeof value);
  if (outcome.kind !== "returned")
    return outcome.kind === "threw" ? `${outcome.error.name}:${outcome.error.at?.line}` : outcome.kind;
  const { value } = outcome;
  return isJsonObject(value)
    ? String(Object.entries(value).map(([key, each]) => `${key}:${typeOf(each)}`))
    : typeOf(value);
}
