// What OpenAI's two protocols share, on OpenAI's own paths and on Azure's.
import type { JsonObject } from "../../base/json.ts";
import { text } from "../../base/text.ts";
import { fieldsOf, type HttpRequest, listOf, type Prompt, textIn } from "./protocol.ts";
import { invalid, missing, type Refusal, wrongType } from "./refusal.ts";

export const CREATED = 1_788_483_600;

const NOTHING_TO_CHOOSE = text(
  "'tool_choice' asks for a tool, but the request has no 'tools'.",
  "'tool_choice' 要求调用工具，请求里却没有 'tools'。",
  "'tool_choice' 要求呼叫工具，請求裡卻沒有 'tools'。",
);

export function toolSettings(body: JsonObject): Pick<Prompt, "choice" | "parallel"> {
  const choice = body.tool_choice ?? "auto";
  const { type, mode, allowed_tools } = fieldsOf(choice);
  const given = type === "allowed_tools" ? (mode ?? fieldsOf(allowed_tools).mode) : choice;
  return {
    choice: given === "auto" || given === "none" ? given : "required",
    parallel: body.parallel_tool_calls !== false,
  };
}

export function whyNotForOpenAi(body: JsonObject, { url, headers }: HttpRequest): Refusal | undefined {
  const isDeployment = url.includes("/deployments/");
  const { tool_choice: choice } = body;
  if (isDeployment && !/[?&]api-version=[^&]/.test(url)) return { ...missing("api-version"), status: 404 };
  if (!/^application\/json\s*(;|$)/i.test(textIn(headers["content-type"]))) {
    return { ...wrongType("Content-Type", "application/json"), status: 415 };
  }
  if (!isDeployment && !body.model) return missing("model");
  if (typeof choice === "string" && !["auto", "none", "required"].includes(choice)) {
    return wrongType("tool_choice", "'none', 'auto', 'required', {…}");
  }
  if (toolSettings(body).choice === "required" && listOf(body.tools).length === 0) {
    return invalid("request", "tool_choice", NOTHING_TO_CHOOSE);
  }
  return undefined;
}

export function renderRefusal({ status, message, param }: Refusal): JsonObject {
  const type = status >= 500 ? "server_error" : status === 429 ? "rate_limit_error" : "invalid_request_error";
  return { error: { message: message.en, type, param: param ?? null, code: null } };
}
