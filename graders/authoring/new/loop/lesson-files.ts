import { LANGS, text } from "../../../base/text.ts";
import { CONVERSATIONS_FILE } from "../../../kit/loop/conversations.ts";
import type { LoopCall } from "../../../kit/loop/lesson.ts";
import { Stage } from "../../../kit/loop/stage.ts";
import { ENTRY } from "../../../kit/loop/talk.ts";
import { textOf } from "../../../lesson/lesson.ts";
import { assignmentFile } from "../../../lesson/points-table.ts";
import type { Manifest } from "../../../schemas/manifest.generated.ts";
import type { ToolDefinition } from "../../../schemas/tools.generated.ts";
import { checksSource, entryOf, type File, jsonText, packagedFiles } from "../folder.ts";
import { type NamedTool, nameTools } from "../names.ts";
import { builtInManifest, describingFiles } from "../packaged-lesson.ts";
import { typescriptTypes } from "../typescript-types.ts";
import { assignmentOf } from "./assignment.ts";
import { pythonSources } from "./python-sources.ts";
import { typescriptSources } from "./typescript-sources.ts";

/** The built-in lesson whose checks, points, limits and packages a new one starts with. */
const PATTERN = "tool-loop";
const GROUPS = [
  text("One round trip", "一次往返", "一次往返"),
  text("More rounds, and what can go wrong", "多轮调用与出错处理", "多輪呼叫與錯誤處理"),
];

/** All of a new loop lesson, by path. */
export async function loopFiles(id: string, definitions: readonly ToolDefinition[]): Promise<File[]> {
  const tools = nameTools(definitions);
  const manifest = manifestOf(id, tools);
  const stage = new Stage({ tools: definitions });
  const call = stage.calls[0] as LoopCall;
  const question = stage.question([call]);
  const sample = { question, tool: definitions[0] as ToolDefinition, call, output: "…" };
  const assignment = assignmentOf(manifest.entry, textOf(manifest.title), tools, sample);
  const toolsFile: File = ["tools.json", jsonText(definitions)];
  const types: File = ["tools.generated.ts", await typescriptTypes(tools)];
  return [
    ...describingFiles(manifest, assignment),
    toolsFile,
    [CONVERSATIONS_FILE, jsonText({ formatVersion: 1, conversations: [] })],
    ["checks.ts", checksSource("loopRubric", "conversations", tools)],
    ...packagedFiles(manifest.entry, [
      { ...pythonSources(tools, question), besideSolution: [toolsFile] },
      { ...typescriptSources(tools), besideStarter: [types], besideSolution: [toolsFile, types] },
    ]),
  ];
}

function manifestOf(id: string, tools: readonly NamedTool[]): Manifest {
  const { packages, limits, groups } = builtInManifest(PATTERN);
  return {
    formatVersion: 1,
    id,
    title: text(`${id}: an agent with its own tools`, `${id}：会用工具的智能体`, `${id}：會用工具的代理`),
    entry: entryOf(id),
    handOut: [...LANGS.map(assignmentFile), "checks.ts", CONVERSATIONS_FILE, "starters", "tools.json"],
    packages,
    names: [
      { name: ENTRY, kind: "function" },
      ...tools.map((tool) => ({ name: tool.function, kind: "tool" as const })),
    ],
    limits,
    groups: groups.map((group, index) => ({ ...group, title: GROUPS[index] ?? group.title })) as Manifest["groups"],
  };
}
