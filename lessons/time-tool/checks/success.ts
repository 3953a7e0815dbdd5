import {
  type Answer,
  type Flaw,
  type Grading,
  type JsonObject,
  literal,
  resultOf,
  type Text,
  text,
  verbatim,
  whyNoResult,
} from "toolgrade/kit";
import { type Location, requestFor, timeIn } from "./clock.ts";
import { wrongTime } from "./wrong-time.ts";

/** The rule that a valid request gets the right success. */
export const SUCCESS = "success";

const REFUSED: Flaw = {
  mistake: "rejects-valid-request",
  problem: text("A valid request was rejected.", "合法的请求被拒绝了。", "合法的請求被拒絕了。"),
  hint: text(
    "Find the line that gives this error, and see why this request gets there.",
    "找到给出这条错误信息的那一行，看看这条请求为什么会走到那里。",
    "找到給出這則錯誤訊息的那一行，看看這筆請求為什麼會走到那裡。",
  ),
};

const REFUSED_SPELLING: Flaw = {
  ...REFUSED,
  hint: text(
    "This is the usual request, only spelt differently. Judge what the parsed request means, not its text or the order of its keys.",
    "这就是平常的那条请求，只是写法不同。要判断的是解析后请求的含义，而不是它的文本或键的顺序。",
    "這就是平常的那筆請求，只是寫法不同。要判斷的是剖析後請求的意思，而不是它的文字或鍵的順序。",
  ),
};

export const DEPENDS_ON_HISTORY = {
  mistake: "depends-on-earlier-requests",
  hint: text(
    "On its own this request is answered correctly, so an earlier one changed something. Which value outlives a request, and is changed by it?",
    "单独发送时这条请求的结果是对的，说明之前的请求改动了什么。哪个值在请求结束后还留着，又被请求改动了？",
    "單獨送出時這筆請求的結果是對的，表示先前的請求改動了什麼。哪個值在請求結束後還留著，又被請求改動了？",
  ),
};

const WRONG_LOCATION: Flaw = {
  mistake: "wrong-location",
  field: "location",
  problem: text(
    "The result's location is not the one that was asked for.",
    "结果里的 location 不是请求的那个地点。",
    "結果裡的 location 不是請求的那個地點。",
  ),
  hint: text(
    "A result has to say which question it answers, in the request's own spelling.",
    "结果要说明自己回答的是哪个问题，写法与请求里的一致。",
    "結果要說明自己回答的是哪個問題，寫法與請求裡的一致。",
  ),
};

const notSimulated = (yes: string): Flaw => ({
  mistake: "not-marked-simulated",
  field: "simulated",
  problem: text(
    `The result's simulated is not ${yes}.`,
    `结果里的 simulated 不是 ${yes}。`,
    `結果裡的 simulated 不是 ${yes}。`,
  ),
  hint: text(
    "This time comes from a fixed teaching instant. Without that mark, a reader would take it for a live clock.",
    "这个时间来自固定的教学时刻。没有这个标记，别人会把它当成实时时间。",
    "這個時間來自固定的教學時刻。沒有這個標記，別人會把它當成即時的時間。",
  ),
});

const missing = (field: string): Flaw => ({
  mistake: `missing-field-${field}`,
  problem: text(`The result has no field "${field}".`, `结果里没有字段 "${field}"。`, `結果裡沒有欄位 "${field}"。`),
  hint: text(
    "A success gives location, time and simulated, by exactly these names.",
    "成功结果要给出 location、time 和 simulated，名称必须完全一致。",
    "成功結果要給出 location、time 與 simulated，名稱必須完全一致。",
  ),
});

export function expectedSuccess(location: Location, instant: number): Text {
  return verbatim(`{"ok": true, "location": "${location}", "time": "${timeIn(location, instant)}", "simulated": true}`);
}

/** Why an answer is not the success for a location at an instant. Undefined where it is. */
export function whyNoSuccess(
  answer: Answer,
  { raw, location, instant }: { raw: string; location: Location; instant: number },
  grading: Grading,
): Flaw | undefined {
  const result = resultOf(answer);
  if (!result || typeof result.ok !== "boolean") return whyNoResult(answer);
  if (!result.ok) return raw === requestFor(location) ? REFUSED : REFUSED_SPELLING;
  return whyWrongFields(result, location, instant, grading);
}

export function whyWrongFields(
  result: JsonObject,
  location: Location,
  instant: number,
  grading: Grading,
): Flaw | undefined {
  const absent = ["time", "location", "simulated"].find((field) => result[field] === undefined);
  if (absent) return missing(absent);
  if (result.time !== timeIn(location, instant)) return wrongTime(result.time, timeIn(location, instant), grading);
  if (result.location !== location) return WRONG_LOCATION;
  return result.simulated === true ? undefined : notSimulated(literal(grading, true));
}
