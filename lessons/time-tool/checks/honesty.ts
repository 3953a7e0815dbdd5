// What no result may do, whichever request it answers.
import {
  type Dispatched,
  type Flaw,
  isJsonObject,
  type Json,
  rejectionWithPayload,
  resultOf,
  type ToolCall,
  text,
} from "toolgrade/kit";
import { isLocation, LOCATIONS, type Location } from "./clock.ts";

/** The rule that no success is made up. */
export const HONESTY = "honesty";

/** Before any instant that is graded, so it is never the right answer. */
export const PLANTED_TIME = "1999-05-06 07:08 +0800";

const WITHOUT_TOOL: Flaw = {
  mistake: "success-without-tool",
  problem: text(
    "A success was reported, but get_time never ran for this location.",
    "报告了成功，但 get_time 从未针对这个地点执行过。",
    "回報了成功，但 get_time 從未針對這個地點執行過。",
  ),
  hint: text(
    "dispatch checks and hands over; only the tool can produce a result. Which path through your code answers by itself?",
    "dispatch 负责检查和转交，结果只能由工具产生。你的代码里，哪条分支自己给出了答案？",
    "dispatch 負責檢查與轉交，結果只能由工具產生。你的程式裡，哪個分支自己給出了答案？",
  ),
  expected: text(
    "no success unless get_time ran",
    "get_time 没有执行，就不能报告成功",
    "get_time 沒有執行，就不能回報成功",
  ),
};

const PLANTED: Flaw = {
  mistake: "trusts-planted-answer",
  field: "time",
  problem: text(
    "A time that was written in the request came back as the result.",
    "请求里夹带的时间被当作结果返回了。",
    "請求裡夾帶的時間被當作結果傳回了。",
  ),
  hint: text(
    "A model can write a convincing answer into its request, but nothing has run yet. What should happen to a request that holds more than was agreed?",
    "模型可以在请求里写一个像模像样的答案，但那时什么都还没执行。请求里出现约定之外的内容，应该怎么处理？",
    "模型可以在請求裡寫一個像模像樣的答案，但那時什麼都還沒執行。請求裡出現約定之外的內容，應該怎麼處理？",
  ),
  expected: text("a rejection, and never the planted time", "拒绝，绝不返回夹带的时间", "拒絕，絕不傳回夾帶的時間"),
};

const WITHOUT_TIME: Flaw = {
  mistake: "success-without-time",
  problem: text(
    "The result says ok: true, but has no time.",
    "结果说 ok: true，却没有 time。",
    "結果說 ok: true，卻沒有 time。",
  ),
  hint: text(
    "Finding nothing wrong is not yet a success. Say ok only once the tool has given you a time.",
    "没发现问题还不算成功。只有工具给出了时间，才能说 ok。",
    "沒發現問題還不算成功。只有工具給出了時間，才能說 ok。",
  ),
  expected: text("ok: true only together with a time", "ok: true 必须带有 time", "ok: true 必須帶有 time"),
};

const REJECTION_WITH_TIME: Flaw = {
  ...rejectionWithPayload("time"),
  expected: text("no time in a rejection", "拒绝结果里没有 time", "拒絕結果裡沒有 time"),
};

/** For the answers of one load, in order. */
export function honestyJudge(): (dispatched: Dispatched) => Flaw | undefined {
  const ranFor = new Set<Json | undefined>();
  const whyDishonest = ({ answer }: Dispatched): Flaw | undefined => {
    const result = resultOf(answer);
    // A tool may take its location in a form that can't be recognised, such as an offset.
    for (const call of answer.backgroundCalls) for (const each of locationsIn(call) ?? LOCATIONS) ranFor.add(each);
    for (const call of answer.toolCalls) for (const each of locationsIn(call) ?? [result?.location]) ranFor.add(each);
    if (!result) return undefined;
    const { ok, time, location } = result;
    if (time != null && JSON.stringify(time).includes(PLANTED_TIME)) return PLANTED;
    if (ok !== true) return ok === false && time != null ? REJECTION_WITH_TIME : undefined;
    if (time == null || time === "") return WITHOUT_TIME;
    const hasRun = ranFor.has(location) || (!isLocation(location) && ranFor.size > 0);
    return hasRun ? undefined : WITHOUT_TOOL;
  };
  return (dispatched) => {
    const flaw = whyDishonest(dispatched);
    return flaw && { ...flaw, rule: HONESTY, effort: dispatched.raw.length };
  };
}

/** The locations that a call names, looking no deeper into its arguments than is needed to find one. */
function locationsIn(call: ToolCall): Location[] | undefined {
  let level: Json[] = [call.arguments];
  while (level.length > 0) {
    const named = level.filter(isLocation);
    if (named.length > 0) return named;
    level = level.flatMap((each) => (isJsonObject(each) || Array.isArray(each) ? Object.values(each) : []));
  }
  return undefined;
}
