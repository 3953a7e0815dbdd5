// One slip in a result's form is charged once. Every other rule is judged on what the result was meant to say.
import { isJsonObject, type Json, type JsonObject, parseJson } from "../base/json.ts";
import { text } from "../base/text.ts";
import type { Answer } from "../runtime/program.ts";
import type { Finding } from "./check.ts";
import { isOpaque } from "./describe.ts";
import { NO_REASON } from "./rejection.ts";
import { OK_NOT_BOOLEAN, STRING_RESULT } from "./results.ts";

/** The fields of a success besides `ok`, each with its `typeof`, or "any". */
export type Fields = Readonly<Record<string, "string" | "number" | "boolean" | "object" | "any">>;

export interface Reading {
  /** The answer without its slips. */
  readonly meant: Answer;
  /** One that all results may share: JSON text, or an `ok` with another name or type. */
  readonly inForm?: Finding;
  /** A success's field under another name. */
  readonly inSuccess?: Finding;
  /** A rejection whose reason has another name, or is missing. */
  readonly inReason?: Finding;
}

const TRUTHS = new Map([
  ["true", true],
  ["1", true],
  ["false", false],
  ["0", false],
]);

export function readResult(answer: Answer, fields: Fields): Reading {
  const { outcome } = answer;
  if (outcome.kind !== "returned") return { meant: answer };
  const value = typeof outcome.value === "string" ? parseJson(outcome.value) : outcome.value;
  if (!isJsonObject(value) || isOpaque(value)) return { meant: answer };
  if (value === outcome.value && isWellFormed(value, fields)) return { meant: answer };
  const result: JsonObject = { ...value };

  const rename = (wanted: Fields): Finding | undefined => {
    const [missing, ...more] = Object.keys(wanted).filter((name) => !Object.hasOwn(result, name));
    if (missing === undefined || more.length > 0) return undefined;
    const isSpare = (name: string): boolean => name !== "ok" && name !== "error" && !Object.hasOwn(fields, name);
    const fitting = Object.keys(result).filter(
      (name) => isSpare(name) && ["any", typeof result[name]].includes(wanted[missing] ?? ""),
    );
    const given = fitting.find((name) => name.toLowerCase().includes(missing)) ?? fitting[0];
    if (given === undefined) return undefined;
    result[missing] = result[given] as Json;
    delete result[given];
    return misnamed(given, missing, fitting.length === 1);
  };

  let inForm = rename({ ok: "boolean" });
  const truth = typeof result.ok === "object" ? undefined : TRUTHS.get(String(result.ok).toLowerCase());
  if (truth === undefined) return { meant: answer };
  if (truth !== result.ok) inForm = OK_NOT_BOOLEAN;
  if (value !== outcome.value) inForm = STRING_RESULT;
  result.ok = truth;
  const inSuccess = truth ? rename(fields) : undefined;
  let inReason = truth ? undefined : rename({ error: "string" });
  if (!truth && !hasReason(result)) {
    inReason = NO_REASON;
    result.error = "-";
  }
  if (!inForm && !inSuccess && !inReason) return { meant: answer };
  return { meant: withValue(answer, result), inForm, inSuccess, inReason };
}

function isWellFormed(result: JsonObject, fields: Fields): boolean {
  if (result.ok === true) return Object.keys(fields).every((name) => Object.hasOwn(result, name));
  return result.ok === false && hasReason(result);
}

const hasReason = ({ error }: JsonObject): boolean => typeof error === "string" && error.trim() !== "";

/** Copied with its getters, which a program without seams has in place of what can't be seen. */
export function withValue(answer: Answer, value: Json): Answer {
  const outcome = { value: { ...answer.outcome, value }, enumerable: true };
  return Object.defineProperties({}, { ...Object.getOwnPropertyDescriptors(answer), outcome }) as Answer;
}

function misnamed(given: string, wanted: string, isSure: boolean): Finding {
  const shown = JSON.stringify(given.slice(0, 60));
  const hint = text(
    `It has ${shown}. Is that meant to be "${wanted}"? The caller finds a field only by its exact name.`,
    `结果里有 ${shown}，它是不是应该叫 "${wanted}"？调用方只按准确的名称查找字段。`,
    `結果裡有 ${shown}，它是不是應該叫 "${wanted}"？呼叫端只依準確的名稱尋找欄位。`,
  );
  return {
    mistake: `misnamed-${wanted}`,
    problem: text(
      `The result has no field "${wanted}".`,
      `结果里没有字段 "${wanted}"。`,
      `結果裡沒有欄位 "${wanted}"。`,
    ),
    hint: isSure ? hint : undefined,
    field: given,
  };
}
