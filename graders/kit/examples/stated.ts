// Holds what a tool gave against what the lesson states.
import { isJsonObject, type Json, type JsonObject } from "../../base/json.ts";
import { type Text, text, verbatim } from "../../base/text.ts";
import { shorten } from "../../base/visible.ts";
import type { Call } from "../../inputs/call.ts";
import { showValue } from "../describe.ts";
import type { Flaw } from "../engine/exercise.ts";
import { EARLIER_RESULT, type StatedStep, type Story } from "./fixtures.ts";

/** The ways in which one success can be read as data. An error has none. */
export type Readings = readonly Json[];

const show = (value: Json): string => shorten(showValue(value), 120);

export function expectedOf({ result, contains, fails }: StatedStep): Text {
  if (fails) return text("an error", "一条错误", "一則錯誤");
  if (result !== undefined) return verbatim(showValue(result));
  if (contains === undefined) return text("a success", "成功", "成功");
  return text(
    `a success that holds ${show(contains)}`,
    `成功，且含有 ${show(contains)}`,
    `成功，而且含有 ${show(contains)}`,
  );
}

export function filesInWords({ files }: Story): Text | undefined {
  const names = Object.keys(files).join(", ");
  if (names === "") return undefined;
  return text(`the program's folder holds ${names}`, `程序所在的文件夹里有 ${names}`, `程式所在的資料夾裡有 ${names}`);
}

/** The call with the earlier results put in, or the flaw that one of them lacks what it is to give. */
export function filledIn(step: StatedStep, earlier: readonly Readings[]): Call | Flaw {
  let lacking: string | undefined;
  const filled = JSON.stringify(step.arguments, (_, value) => {
    if (!isJsonObject(value) || typeof value[EARLIER_RESULT] !== "string") return value;
    const [, index, ...keys] = value[EARLIER_RESULT].split("/");
    const found = earlier[Number(index)]?.map((each) => valueAt(each, keys)).find((each) => each !== undefined);
    if (found === undefined) lacking = keys.join(".");
    return found;
  });
  return lacking === undefined ? { name: step.name, arguments: JSON.parse(filled) } : lacksField(lacking);
}

const valueAt = (value: Json | undefined, keys: readonly string[]): Json | undefined =>
  keys.reduce(
    (at, key) => (at && typeof at === "object" && Object.hasOwn(at, key) ? (at as JsonObject)[key] : undefined),
    value,
  );

/** `readings` are undefined for an error. */
export function whyNotAsStated({ result, contains, fails }: StatedStep, readings?: Readings): Flaw | undefined {
  if (!readings) return fails ? undefined : FAILED;
  if (fails) return SUCCEEDED;
  const holds = (value: Json): boolean =>
    typeof value === "object" && value !== null
      ? Object.values(value).some(holds)
      : String(value).includes(contains ?? "");
  if (contains !== undefined && !readings.some(holds)) return lacksText(contains);
  if (result === undefined || readings.some((each) => !differenceFrom(result, each))) return undefined;
  const alike = readings.find((each) => typeof each === typeof result && Array.isArray(each) === Array.isArray(result));
  return differenceFrom(result, alike ?? readings[0] ?? null);
}

/** The first place where a value is not the wanted one. An object may have more fields, unless it is to have none. */
export function differenceFrom(wanted: Json, given: Json | undefined, path: readonly string[] = []): Flaw | undefined {
  if (given === undefined) return { ...lacksField(path.join(".")), field: path[0] };
  if (typeof wanted !== "object" || wanted === null) return wanted === given ? undefined : differs(wanted, given, path);
  const keys = Object.keys(wanted);
  const fits = Array.isArray(wanted)
    ? Array.isArray(given) && given.length === keys.length
    : isJsonObject(given) && (keys.length > 0 || Object.keys(given).length === 0);
  if (!fits) return differs(wanted, given, path);
  return keys
    .map((key) => differenceFrom(valueAt(wanted, [key]) ?? null, valueAt(given, [key]), [...path, key]))
    .find(Boolean);
}

function differs(wanted: Json, given: Json, path: readonly string[]): Flaw {
  const [has, wants, field] = [show(given), show(wanted), path.join(".")];
  return {
    mistake: "wrong-result",
    field: path[0],
    problem: text(
      `${field ? `The result's ${field}` : "The result"} is ${has}, and should be ${wants}.`,
      `${field ? `结果里的 ${field} ` : "结果"}是 ${has}，应当是 ${wants}。`,
      `${field ? `結果裡的 ${field} ` : "結果"}是 ${has}，應該是 ${wants}。`,
    ),
    hint: text(
      "Follow the part that differs back to the line that makes it.",
      "请顺着不一样的部分往回找，看它是哪一行算出来的。",
      "請順著不一樣的部分往回找，看它是哪一行算出來的。",
    ),
  };
}

const lacksField = (field: string): Flaw => ({
  mistake: "missing-field",
  problem: text(`The result has no field "${field}".`, `结果里没有字段 "${field}"。`, `結果裡沒有欄位 "${field}"。`),
  hint: text(
    "The caller finds a field only by its exact name.",
    "调用方只按准确的名称查找字段。",
    "呼叫端只依準確的名稱尋找欄位。",
  ),
});

const lacksText = (part: string): Flaw => ({
  mistake: "wrong-result",
  problem: text(`The result does not hold ${show(part)}.`, `结果里没有 ${show(part)}。`, `結果裡沒有 ${show(part)}。`),
});

const FAILED: Flaw = {
  mistake: "example-fails",
  problem: text(
    "This call should succeed, but got an error.",
    "这次调用应当成功，却得到了错误。",
    "這次呼叫應該成功，卻得到了錯誤。",
  ),
  hint: text(
    "Find the line that gives this error, and see why this call gets there.",
    "找到给出这条错误的那一行，看看这次调用为什么会走到那里。",
    "找到給出這則錯誤的那一行，看看這次呼叫為什麼會走到那裡。",
  ),
};

const SUCCEEDED: Flaw = {
  mistake: "example-succeeds",
  problem: text(
    "This call can't be carried out, but a success was reported.",
    "这次调用无法完成，却报告了成功。",
    "這次呼叫無法完成，卻回報了成功。",
  ),
  hint: text(
    "A model takes a success for a job done. Where the tool can't do what was asked, report an error.",
    "模型会把成功当作事情已经办好。工具做不到的时候，请报告错误。",
    "模型會把成功當作事情已經辦好。工具做不到的時候，請回報錯誤。",
  ),
};
