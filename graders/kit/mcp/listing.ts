// A server's tools/list, compared with the lesson's tools by the calls that each allows, however they are spelt.
import { isJsonObject, type Json, type JsonObject } from "../../base/json.ts";
import { type Text, text } from "../../base/text.ts";
import { shorten } from "../../base/visible.ts";
import { type Call, withKey, writeCall } from "../../inputs/call.ts";
import { Allowance } from "../../runtime/process/allowance.ts";
import type { Answer } from "../../runtime/program.ts";
import type { Finding } from "../check.ts";
import { describeOutcome, showValue } from "../describe.ts";
import { trySchema } from "../student-schema.ts";
import type { McpClient } from "./client.ts";

export type ListedTool = JsonObject & { readonly name: string; readonly inputSchema: JsonObject };

export type Listing = { readonly tools: readonly ListedTool[] } | { readonly refusal: string };

export interface Sample {
  readonly call: Call;
  readonly isValid: boolean;
}

const MOST_PAGES = 1000;
const MOST_OFFERED = 100;

/** Every page. */
export async function listTools(client: McpClient): Promise<Listing & { readonly answer: Answer }> {
  const tools: ListedTool[] = [];
  const allowance = new Allowance();
  let params: JsonObject = {};
  for (let pages = 1; ; pages++) {
    const { responses, answer } = await client.send([{ method: "tools/list", params }]);
    const [response] = responses;
    if (!response) return { answer, refusal: describeOutcome(answer.outcome).en };
    const { tools: page, nextCursor } = isJsonObject(response.result) ? response.result : ({} as JsonObject);
    if (!Array.isArray(page)) return { answer, refusal: showValue(response.error ?? response.result ?? null) };
    const unfit = page.find((each) => !isTool(each));
    if (unfit !== undefined) return { answer, refusal: `name, inputSchema.type = "object"? ${showValue(unfit)}` };
    tools.push(...allowance.admit(page as ListedTool[], JSON.stringify(page)));
    // From the current revision on, an empty cursor is one like any other. Older servers end with it.
    const isLast = typeof nextCursor !== "string" || (nextCursor === "" && !client.isCurrent);
    if (isLast) return { answer, tools };
    if (pages === MOST_PAGES || allowance.isSpent) return { answer, refusal: `nextCursor × ${pages}` };
    params = { cursor: nextCursor };
  }
}

const isTool = (tool: Json): boolean =>
  isJsonObject(tool) &&
  typeof tool.name === "string" &&
  isJsonObject(tool.inputSchema) &&
  tool.inputSchema.type === "object";

/** Which of the calls' arguments a schema accepts, or why it can't be used. */
export function acceptedBy(schema: JsonObject, calls: readonly Call[]): boolean[] | string {
  // Without a prototype, an argument named like an inherited property is there only if it was sent.
  const bare = (_key: string, value: unknown): unknown =>
    isJsonObject(value) ? Object.assign(Object.create(null), value) : value;
  const trial = trySchema(schema, JSON.parse(JSON.stringify(calls.map((call) => call.arguments)), bare));
  if (trial.kind === "tried") return [...trial.accepted];
  return trial.kind === "invalid"
    ? `inputSchema ${trial.place}: ${trial.reason}`
    : "inputSchema takes too long to apply";
}

/** A call with each value that its schema offers by name, in each argument's place. No fixed list could know them. */
function withOfferedValues({ name, arguments: given }: Call, schema: JsonObject): Call[] {
  const offered = (part: Json | undefined): Json[] =>
    typeof part !== "object" || part === null
      ? []
      : Object.entries(part).flatMap(([key, each]) => (/^(enum|const)$/.test(key) ? each : offered(each)));
  const values = offered(schema).slice(0, MOST_OFFERED);
  return Object.keys(given).flatMap((key) => values.map((value) => ({ name, arguments: withKey(given, key, value) })));
}

/** A call that the schema accepts and the lesson doesn't, made from a valid one. */
export function wronglyOffered(valid: Call, schema: JsonObject, isInvalid: (call: Call) => boolean): Call | undefined {
  const invalid = withOfferedValues(valid, schema).filter(isInvalid);
  const accepted = acceptedBy(schema, invalid);
  return invalid.find((_, index) => accepted[index] === true);
}

/** What is wrong with the list as a whole, or else the samples on which its schemas go wrong. */
export function compareListing(
  listing: Listing,
  names: readonly string[],
  samples: readonly Sample[],
  allowsExtra: boolean,
): Finding | Sample[] {
  if ("refusal" in listing) return unusable(listing.refusal);
  const listed = listing.tools.map(({ name }) => name);
  const counted = allowsExtra ? listed.filter((name) => names.includes(name)) : listed;
  if (JSON.stringify(counted.toSorted()) !== JSON.stringify(names.toSorted())) return otherTools(listed, names);
  const wrong: Sample[] = [];
  for (const { name, inputSchema } of listing.tools.filter((tool) => names.includes(tool.name))) {
    const own = samples.filter(({ call }) => call.name === name);
    const accepted = acceptedBy(
      inputSchema,
      own.map(({ call }) => call),
    );
    if (typeof accepted === "string") return unusable(`${name}: ${accepted}`);
    wrong.push(...own.filter(({ isValid }, index) => accepted[index] !== isValid));
  }
  return wrong;
}

const failing = (mistake: string, problem: Text): Finding => ({
  mistake,
  problem,
  hint: text(
    "Compare the list with the tool definitions in the assignment: names, required arguments, types and allowed values. The way a schema is written is up to you.",
    "请把列表与作业里的工具定义对照：名称、必填参数、类型和允许的取值。schema 的写法不限。",
    "請把清單與作業裡的工具定義對照：名稱、必填參數、型別與允許的值。schema 的寫法不限。",
  ),
});

function unusable(reason: string): Finding {
  const why = shorten(reason, 400);
  return failing(
    "no-tools-list",
    text(
      `tools/list gave no list that can be used: ${why}`,
      `tools/list 没有给出可用的列表：${why}`,
      `tools/list 沒有給出可用的清單：${why}`,
    ),
  );
}

export function otherTools(given: readonly string[], names: readonly string[]): Finding {
  const [listed, wanted] = [given, names].map((each) => shorten(each.toSorted().join(", "), 400));
  return failing(
    "lists-other-tools",
    text(
      `tools/list offers [${listed}], but the lesson's tools are [${wanted}].`,
      `tools/list 列出的是 [${listed}]，而本课的工具是 [${wanted}]。`,
      `tools/list 列出的是 [${listed}]，而本課的工具是 [${wanted}]。`,
    ),
  );
}

export function wrongSchema({ call, isValid }: Sample): Finding {
  const shown = shorten(writeCall(call), 400);
  return isValid
    ? failing(
        "lists-stricter-schema",
        text(
          `The schema in tools/list forbids a valid request: ${shown}`,
          `tools/list 里的 schema 不允许这条合法的请求：${shown}`,
          `tools/list 裡的 schema 不允許這筆合法的請求：${shown}`,
        ),
      )
    : failing(
        "lists-looser-schema",
        text(
          `The schema in tools/list allows an invalid request: ${shown}`,
          `tools/list 里的 schema 允许了这条不合法的请求：${shown}`,
          `tools/list 裡的 schema 允許了這筆不合法的請求：${shown}`,
        ),
      );
}
