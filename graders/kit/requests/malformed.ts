// Invalid requests: the order in which they are sent, and what is wrong with an answer to one.
import { text } from "../../base/text.ts";
import type { Kind, MalformedRequest } from "../../inputs/types.ts";
import type { Finding, Grading } from "../check.ts";
import type { Observation } from "../engine/exercise.ts";
import { A_REJECTION, whyNotRejected } from "../rejection.ts";
import { resultOf } from "../results.ts";
import type { KnownRequest } from "./catalogue.ts";
import { type Dispatched, REQUEST_RULES, type RequestContract } from "./contract.ts";

const AFTER_A_SUCCESS_PER_KIND = 2;
/** More than any fixed request's length, so that a drawn one is shown only if no fixed one fails. */
const EFFORT_OF_A_DRAWN_ONE = 1e6;

const RAN_TOO_EARLY: Finding = {
  mistake: "runs-before-checking",
  problem: text(
    "The tool ran for a request that is not valid.",
    "请求不合法，工具却已经执行了。",
    "請求不合法，工具卻已經執行了。",
  ),
  hint: text(
    "A real tool may send an e-mail or cancel an order, and a later rejection can't undo that. Which of your checks comes after the call, or is missing?",
    "真实的工具可能会发邮件、取消订单，事后再拒绝已经来不及。哪一项检查排在了调用之后，或者漏掉了？",
    "真實的工具可能會寄信、取消訂單，事後再拒絕已經來不及。哪一項檢查排在了呼叫之後，或者漏掉了？",
  ),
};

const REJECTED_FIRST = text("a rejection, before any tool runs", "在任何工具执行之前拒绝", "在任何工具執行之前拒絕");

const TYPED: Kind = {
  id: "invalid-request",
  title: text("not what the tool's definition describes", "与工具定义不符", "與工具定義不符"),
  hint: text(
    "Take it gate by gate: is it JSON, an object with the agreed keys, a tool on offer, and are the arguments of the right types and values?",
    "请逐关检查：是 JSON 吗？是只含约定字段的对象吗？是允许的工具吗？参数的类型和取值都对吗？",
    "請逐關檢查：是 JSON 嗎？是只含約定欄位的物件嗎？是允許的工具嗎？參數的型別與值都對嗎？",
  ),
};

export const NOT_JUDGED = text(
  "anything: the lesson leaves this request open",
  "不作要求：本课没有规定这种请求",
  "不作要求：本課沒有規定這種請求",
);

const REJECTED: Observation = { expected: A_REJECTION, flaws: [] };

/** Undefined unless the request is invalid. */
export function judgeInvalid(
  { raw, answer }: Pick<Dispatched, "raw" | "answer">,
  { gate, kind = TYPED, fixed }: KnownRequest,
  { payload, leftToTool, kinds }: Pick<RequestContract, "payload" | "leftToTool" | "kinds">,
  { hasSeams }: Grading,
): Observation | undefined {
  if (!gate) return undefined;
  const named = kinds?.get(raw) ?? kind;
  const accepted = whyNotRejected(answer, named, payload);
  const isEarly = hasSeams && answer.toolCalls.length > 0 && !leftToTool?.includes(gate);
  if (!accepted && !isEarly) return REJECTED;
  // A bare number is short, but in a report "Request 1" looks like a count.
  const effort = raw.length + (/^-?\d+$/.test(raw) ? 3 : 0) + (fixed ? 0 : EFFORT_OF_A_DRAWN_ONE);
  const familyOf = ({ mistake }: Finding): string => `${mistake.replace(named.id, "")} ${gate}`;
  // The tool did as it was told. The line that called it let the request through.
  const location = isEarly ? answer.toolCalls[0]?.from : undefined;
  const isOk = resultOf(answer)?.ok === true;
  const early = { rule: REQUEST_RULES.checkFirst, expected: REJECTED_FIRST, effort, location };
  return {
    expected: A_REJECTION,
    flaws: [
      accepted && {
        ...accepted,
        rule: REQUEST_RULES.rejection,
        effort,
        family: familyOf(accepted),
        location: (isOk && location) || accepted.location,
      },
      isEarly ? { ...RAN_TOO_EARLY, ...early, family: familyOf(RAN_TOO_EARLY) } : undefined,
    ],
  };
}

/** The fixed requests before any success, then each kind straight after one, then the rest. */
export function sendingOrder(requests: readonly MalformedRequest[], working: string): string[] {
  const [fixed, afterASuccess, drawn]: [string[], string[], string[]] = [[], [], []];
  const counts = new Map<string, number>();
  for (const request of requests) {
    (request.fixed ? fixed : drawn).push(request.raw);
    const count = counts.get(request.kind.id) ?? 0;
    if (!request.fixed || count === AFTER_A_SUCCESS_PER_KIND) continue;
    counts.set(request.kind.id, count + 1);
    afterASuccess.push(working, request.raw);
  }
  return fixed.concat(afterASuccess, drawn);
}
