// Tool definitions as people have them: from OpenAI's two APIs, Anthropic's, or an MCP server.
import { isJsonObject, type Json, type JsonObject } from "../../base/json.ts";
import { fieldError, readJsonFile } from "../../base/json-file.ts";
import { type Text, text } from "../../base/text.ts";
import type { ToolDefinition } from "../../schemas/tools.generated.ts";
import { withStandardTypes } from "./loose-types.ts";

export interface Definitions {
  readonly tools: readonly ToolDefinition[];
  /** What was left out or changed. */
  readonly notes: readonly Text[];
}

/** Where a request body, a JSON-RPC response or a namespace keeps its tools. */
const HOLDERS = ["result", "tools", "functions", "function"];
const SCHEMA_KEYS = ["parameters", "input_schema", "inputSchema"];
/** The objects that a tool without arguments may still carry. */
const EXTRAS = ["annotations", "_meta", "cache_control", "execution", "outputSchema", "output_schema"];

const MORE_PAGES = text(
  "The list has a nextCursor, so the server has more tools than are in this file.",
  "列表里带有 nextCursor，说明服务器上还有这个文件之外的工具。",
  "清單裡帶有 nextCursor，表示伺服器上還有這個檔案之外的工具。",
);
const skipped = (name: string): Text =>
  text(
    `Skipped ${name}: it has no JSON Schema of arguments for a student to check.`,
    `已跳过 ${name}：它没有可供学生校验的参数 JSON Schema。`,
    `已略過 ${name}：它沒有可供學生驗證的參數 JSON Schema。`,
  );

const onlyAsATask = (name: Json | undefined): Text =>
  text(
    `Skipped ${name}: it runs only as an MCP task, which the grader doesn't start. To grade a server that lists it, set "extraTools": true in fixtures.json.`,
    `已跳过 ${name}：它只能作为 MCP 任务（task）运行，而评分器不会发起任务。要给列出了它的服务器评分，请在 fixtures.json 里设置 "extraTools": true。`,
    `已略過 ${name}：它只能作為 MCP 任務（task）執行，而評分器不會發起任務。要為列出它的伺服器評分，請在 fixtures.json 裡設定 "extraTools": true。`,
  );

const readAs = (names: string): Text =>
  text(
    `These types are not JSON Schema's, and were read as what they mean: ${names}.`,
    `这些类型不属于 JSON Schema，已按其含义读取：${names}。`,
    `這些型別不屬於 JSON Schema，已依其含義讀取：${names}。`,
  );

/** `path` names where they came from. */
export function readDefinitions(path: string, given = readJsonFile<Json>(path)): Definitions {
  const looseTypes = new Set<string>();
  const tools: ToolDefinition[] = [];
  const notes: Text[] = [];
  const refuse = (pointer: string, reason: string): never => {
    throw fieldError(path, pointer || "/", reason);
  };

  const take = (tool: JsonObject, pointer: string): void => {
    const { name, type, description } = tool;
    const key = SCHEMA_KEYS.find((each) => tool[each] != null);
    if (key === undefined && typeof type === "string" && !["function", "object"].includes(type)) {
      notes.push(skipped(typeof name === "string" ? name : type));
      return;
    }
    if (isJsonObject(tool.execution) && tool.execution.taskSupport === "required") {
      notes.push(onlyAsATask(name));
      return;
    }
    if (typeof name !== "string" || name === "")
      refuse(`${pointer}/name`, `a tool needs a name, and its schema under ${SCHEMA_KEYS.join(" or ")}.`);
    if (tools.some((each) => each.name === name))
      refuse(`${pointer}/name`, `an earlier tool is also called "${name}".`);
    // Taking it for a tool without arguments would check less than was meant.
    const stray = Object.keys(tool).find((each) => isJsonObject(tool[each]) && !EXTRAS.includes(each));
    if (key === undefined && stray !== undefined)
      refuse(`${pointer}/${stray}`, `the schema belongs under ${SCHEMA_KEYS.join(" or ")}.`);
    const parameters =
      key === undefined ? { type: "object", properties: {} } : withStandardTypes(tool[key] ?? null, looseTypes);
    if (!isJsonObject(parameters) || ![parameters.type ?? "object"].flat().includes("object"))
      refuse(`${pointer}/${key}`, 'it must be a JSON Schema of the type "object".');
    const described = typeof description === "string" && description !== "" ? { description } : {};
    tools.push({ name: String(name), ...described, parameters: parameters as JsonObject });
  };

  const visit = (value: Json, pointer: string): void => {
    if (Array.isArray(value)) {
      for (const [index, each] of value.entries()) visit(each, `${pointer}/${index}`);
    } else if (isJsonObject(value)) {
      if (value.nextCursor) notes.push(MORE_PAGES);
      const holder = HOLDERS.find((key) => value[key] != null);
      if (holder === undefined) take(value, pointer);
      else visit(value[holder] as Json, `${pointer}/${holder}`);
    } else {
      refuse(pointer, "a tool definition must be an object.");
    }
  };

  visit(given, "");
  if (looseTypes.size > 0) notes.push(readAs([...looseTypes].join(", ")));
  if (tools.length === 0) refuse("", "there is no tool with a JSON Schema of its arguments.");
  return { tools, notes };
}
