// What a response to tools/call says.
import { isJsonObject, type Json, type JsonObject } from "../../base/json.ts";
import { parseMessage } from "../../runtime/process/allowance.ts";

export interface Reply {
  /** A `tool-error` is a result with `isError`, and a `protocol-error` is JSON-RPC's. */
  readonly kind: "success" | "tool-error" | "protocol-error" | "malformed";
  readonly text: string;
  /** Each way to read it as data, the likeliest first. */
  readonly readings: readonly Json[];
  /** Whether the call itself was turned down, so that no tool's own error is behind it. */
  readonly isRefusal: boolean;
  /** For a report. */
  readonly shown: Json;
}

const REFUSING_CODES = [-32600, -32601, -32602];
/** The specification marks both kinds of error alike, so only the official SDKs' words tell them apart. */
const REFUSING_WORDS =
  /-3260[0-2]\b|input validation error|validation errors? for \w+Arguments|invalid arguments|unknown tool/i;
const BOOKKEEPING = ["_meta", "resultType"];

export function replyIn({ result, error }: JsonObject): Reply {
  if (isJsonObject(error)) {
    const text = typeof error.message === "string" ? error.message : "";
    const isRefusal = REFUSING_CODES.includes(error.code as number) || REFUSING_WORDS.test(text);
    return { kind: "protocol-error", text, readings: [], isRefusal, shown: { error } };
  }
  const { content = [], structuredContent, isError = false } = isJsonObject(result) ? result : { content: null };
  if (!isJsonObject(result) || !Array.isArray(content) || !content.every(isBlock) || typeof isError !== "boolean")
    return { kind: "malformed", text: "", readings: [], isRefusal: false, shown: result ?? null };
  const texts = content.flatMap(({ type, text }) => (type === "text" ? [String(text)] : []));
  const text = texts.join("\n");
  const parsed = texts.map((each) => parseMessage(each) ?? each);
  // Python's SDK wraps what is no object as `result`, and gives each item of a list a block of its own.
  const isWrapped = isJsonObject(structuredContent) && Object.keys(structuredContent).join() === "result";
  const structured = isWrapped ? [structuredContent.result ?? null, structuredContent] : [structuredContent ?? null];
  const others = content.filter(({ type }) => type !== "text");
  return {
    kind: isError ? "tool-error" : "success",
    text,
    readings: [...parsed, ...(structuredContent === undefined ? [] : structured), text, parsed, ...others],
    isRefusal: isError && REFUSING_WORDS.test(text),
    shown: Object.fromEntries(Object.entries(result).filter(([key]) => !BOOKKEEPING.includes(key))),
  };
}

const isBlock = (block: Json): block is JsonObject =>
  isJsonObject(block) && typeof block.type === "string" && (block.type !== "text" || typeof block.text === "string");

/** Whether a success says, in its own way, that the call failed. */
export function readsAsError({ readings, text }: Reply): boolean {
  const says = (each: Json): boolean =>
    isJsonObject(each) && (each.ok === false || each.success === false || Boolean(each.error ?? each.isError));
  return readings.some(says) || /^\W*(\w*error|failed|错误|錯誤)(?!\w)/i.test(text);
}

/** Whether it tells a model anything at all. */
export const isBlank = ({ readings }: Reply): boolean =>
  readings.every((each) =>
    /^[\s[\]{}",]*(null[\s[\]{}",]*)*$/.test(typeof each === "string" ? each : JSON.stringify(each)),
  );
