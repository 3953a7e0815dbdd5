// Compares a server's tools/list with the lesson's tools by the requests that each allows, however they are spelt.
import { runInNewContext } from "node:vm";
import { type Schema, Validator } from "@cfworker/json-schema";
import { messageOf } from "../base/errors.ts";
import { type Text, text } from "../base/text.ts";
import { shorten } from "../base/visible.ts";
import type { Call } from "../inputs/call.ts";
import { type Finding, type Grading, type Verdict, verdict } from "../kit/check.ts";
import type { Listing } from "./mcp.ts";
import type { McpRequests } from "./mcp-requests.ts";

/** A pattern in a student's schema may take for ever. */
const COMPARING_MS = 60_000;

const HINT = text(
  "Compare the list with the tool definitions in the assignment: names, required arguments, types and allowed values. Descriptions and the way a schema is written are up to you.",
  "请把列表与作业里的工具定义对照：名称、必填参数、类型和允许的取值。描述文字和 schema 的写法不限。",
  "請把清單與作業裡的工具定義對照：名稱、必填參數、型別與允許的值。描述文字與 schema 的寫法不限。",
);

export function judgeListing(listing: Listing, { tools, seed }: Grading, { space, carries }: McpRequests): Verdict {
  const failing = (mistake: string, problem: Text): Finding => ({ mistake, problem, hint: HINT });
  if ("refusal" in listing) return verdict(1, failing("no-tools-list", unusable(listing.refusal)));
  const [wanted, listed] = [tools, listing.tools].map((each) => each.map(({ name }) => name).sort());
  if (JSON.stringify(wanted) !== JSON.stringify(listed))
    return verdict(
      1,
      failing("lists-other-tools", otherTools(shorten(`${listed?.join(", ")}`, 400), `${wanted?.join(", ")}`)),
    );

  const lessons = acceptor(tools.map(({ name, parameters }) => [name, parameters]));
  const samples = [
    ...space.valid(seed).map(({ raw }) => ({ raw, isValid: true })),
    ...space.malformed(seed).flatMap(({ raw, gate }) => (gate === "name" ? [] : [{ raw, isValid: false }])),
  ]
    .filter(({ raw }) => carries(raw))
    .map(({ raw, isValid }) => ({ call: JSON.parse(raw) as Call, isValid }))
    // So that a copy of the lesson's schema is always right.
    .filter(({ call, isValid }) => lessons(call) === isValid);
  const compare = (): Finding | undefined => {
    const servers = acceptor(listing.tools.map(({ name, inputSchema }) => [name, inputSchema]));
    const wrong = samples.find(({ call, isValid }) => servers(call) !== isValid);
    if (!wrong) return undefined;
    const call = shorten(JSON.stringify(wrong.call), 400);
    return wrong.isValid
      ? failing("lists-stricter-schema", forbids(call))
      : failing("lists-looser-schema", allows(call));
  };
  try {
    return verdict(1, runInNewContext("compare()", { compare }, { timeout: COMPARING_MS }));
  } catch (error) {
    return verdict(1, failing("no-tools-list", unusable(shorten(messageOf(error), 400))));
  }
}

function acceptor(schemas: readonly (readonly [name: string, schema: object])[]): (call: Call) => boolean {
  const validators = new Map(
    schemas.map(([name, schema]) => [name, new Validator(structuredClone(schema) as Schema, "2020-12")]),
  );
  // Without a prototype, an argument named like an inherited property is there only if it was sent.
  const bare = (_key: string, value: unknown): unknown =>
    value?.constructor === Object ? Object.assign(Object.create(null), value) : value;
  return (call) => validators.get(call.name)?.validate(JSON.parse(JSON.stringify(call.arguments), bare)).valid === true;
}

const unusable = (why: string): Text =>
  text(
    `tools/list gave no list that can be used: ${why}`,
    `tools/list 没有给出可用的列表：${why}`,
    `tools/list 沒有給出可用的清單：${why}`,
  );
const otherTools = (listed: string, wanted: string): Text =>
  text(
    `tools/list offers [${listed}], but the lesson's tools are [${wanted}].`,
    `tools/list 列出的是 [${listed}]，而本课的工具是 [${wanted}]。`,
    `tools/list 列出的是 [${listed}]，而本課的工具是 [${wanted}]。`,
  );
const forbids = (call: string): Text =>
  text(
    `The schema in tools/list forbids a valid request: ${call}`,
    `tools/list 里的 schema 不允许这条合法的请求：${call}`,
    `tools/list 裡的 schema 不允許這筆合法的請求：${call}`,
  );
const allows = (call: string): Text =>
  text(
    `The schema in tools/list allows an invalid request: ${call}`,
    `tools/list 里的 schema 允许了这条不合法的请求：${call}`,
    `tools/list 裡的 schema 允許了這筆不合法的請求：${call}`,
  );
