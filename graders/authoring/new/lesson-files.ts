import { LANGS } from "../../base/text.ts";
import { type Call, distinct, writeCall } from "../../inputs/call.ts";
import type { RequestSpace } from "../../inputs/types.ts";
import { callsOf } from "../../kit/dispatcher/calls.ts";
import { MANIFEST_FILE } from "../../lesson/lesson.ts";
import { assignmentFile } from "../../lesson/points-table.ts";
import type { ToolDefinition } from "../../schemas/tools.generated.ts";
import { assignmentOf } from "./assignment.ts";
import type { Blueprint, Sources } from "./blueprint.ts";
import { checksSource, type File, faultFiles, jsonText, within } from "./folder.ts";
import { keywordCode } from "./keyword-code.ts";
import { manifestOf } from "./manifest.ts";
import { nameTools } from "./names.ts";
import { plainSchemas } from "./plain-schemas.ts";
import { pythonSources } from "./python-sources.ts";
import { typescriptSources } from "./typescript-sources.ts";

/** All of a new lesson, by path. */
export async function lessonFiles(
  id: string,
  definitions: readonly ToolDefinition[],
  space: RequestSpace,
): Promise<File[]> {
  const tools = nameTools(definitions);
  const manifest = manifestOf(id, tools);
  const calls = tools.map(({ name }) => callsOf(space, name));
  const example = writeCall(calls[0]?.plain as Call);
  const { document, all } = plainSchemas(definitions);
  const blueprint: Blueprint = {
    tools,
    example,
    schemas: all,
    keywords: keywordCode(all),
    limitsArguments: Object.values(document.arguments).some((schema) => Object.keys(schema).length > 0),
    takesArguments: calls.some(({ full }) => Object.values(full.arguments).some((value) => value !== null)),
  };
  const assignment = assignmentOf(manifest, tools, example);
  const toolsFile: File = ["tools.json", jsonText(definitions)];
  const filesOf = ({ language, ending, types, starter, solution, faults }: Sources): File[] => {
    const entry = manifest.entry + ending;
    return [
      ...within(`starters/${language}`, [[entry, starter], types, toolsFile]),
      ...within(`solutions/${language}`, [[entry, solution], types, ["schemas.json", jsonText(document)]]),
      ...faultFiles([`${language}/${entry}`, solution], faults),
    ];
  };
  return [
    [MANIFEST_FILE, jsonText(manifest)],
    toolsFile,
    [
      "fixtures.json",
      jsonText([...distinct(calls.flatMap(({ plain, full }) => [plain, full])), ...wrongExamples(space)]),
    ],
    ["checks.ts", checksSource("dispatcherRubric", "fixtures", tools)],
    ...LANGS.map((lang): File => [assignmentFile(lang), assignment[lang]]),
    ...[pythonSources(blueprint), await typescriptSources(blueprint)].flatMap(filesOf),
  ];
}

/** The plainest request that names no tool. Others would make one mistake cost two checks. */
function wrongExamples(space: RequestSpace): unknown[] {
  const request = space.malformed(0).find(({ gate }) => gate === "name");
  return request ? [JSON.parse(request.raw)] : [];
}
