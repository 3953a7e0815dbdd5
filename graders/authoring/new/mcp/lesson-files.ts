import { LANGS, text } from "../../../base/text.ts";
import { distinct } from "../../../inputs/call.ts";
import type { RequestSpace } from "../../../inputs/types.ts";
import { callsOf } from "../../../kit/dispatcher/calls.ts";
import { textOf } from "../../../lesson/lesson.ts";
import { assignmentFile } from "../../../lesson/points-table.ts";
import type { CheckSpec, Manifest } from "../../../schemas/manifest.generated.ts";
import type { ToolDefinition } from "../../../schemas/tools.generated.ts";
import { checksSource, entryOf, type File, jsonText, packagedFiles } from "../folder.ts";
import { type NamedTool, nameTools } from "../names.ts";
import { builtInManifest, describingFiles } from "../packaged-lesson.ts";
import { typescriptTypes } from "../typescript-types.ts";
import { assignmentOf } from "./assignment.ts";
import { pythonSources } from "./python-sources.ts";
import { typescriptSources } from "./typescript-sources.ts";

/** The built-in lesson whose checks, points, limits and packages a new one starts with. */
const PATTERN = "mcp-server";

/** All of a new MCP lesson, by path. */
export async function mcpFiles(
  id: string,
  definitions: readonly ToolDefinition[],
  space: RequestSpace,
): Promise<File[]> {
  const tools = nameTools(definitions);
  const manifest = manifestOf(id, tools);
  const examples = distinct(tools.flatMap(({ name }) => Object.values(callsOf(space, name))));
  const assignment = assignmentOf(manifest.entry, textOf(manifest.title), tools);
  const toolsFile: File = ["tools.json", jsonText(definitions)];
  const types: File = ["tools.generated.ts", await typescriptTypes(tools)];
  return [
    ...describingFiles(manifest, assignment),
    toolsFile,
    ["fixtures.json", jsonText({ formatVersion: 1, examples, sequences: [] })],
    ["checks.ts", checksSource("mcpRubric", "fixtures", tools)],
    ...packagedFiles(manifest.entry, [
      { ...pythonSources(tools), besideStarter: [toolsFile], besideSolution: [toolsFile] },
      { ...typescriptSources(tools), besideStarter: [toolsFile, types], besideSolution: [toolsFile, types] },
    ]),
  ];
}

function manifestOf(id: string, tools: readonly NamedTool[]): Manifest {
  const { packages, limits, serves, groups } = builtInManifest(PATTERN);
  const names = tools.map((tool) => tool.function);
  const forTheseTools = (check: CheckSpec): CheckSpec => (check.names ? { ...check, names, needs: ["tool"] } : check);
  return {
    formatVersion: 1,
    id,
    title: text(`${id}: an MCP server`, `${id}：MCP 服务器`, `${id}：MCP 伺服器`),
    entry: entryOf(id),
    handOut: [...LANGS.map(assignmentFile), "checks.ts", "fixtures.json", "starters", "tools.json"],
    serves,
    packages,
    names: names.map((name) => ({ name, kind: "tool" })) as Manifest["names"],
    limits,
    groups: groups.map((group) => ({ ...group, checks: group.checks.map(forTheseTools) })) as Manifest["groups"],
  };
}
