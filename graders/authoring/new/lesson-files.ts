import { LANGS } from "../../base/text.ts";
import { type Call, distinct, writeCall } from "../../inputs/call.ts";
import type { RequestSpace } from "../../inputs/types.ts";
import { callsOf } from "../../kit/dispatcher/calls.ts";
import { MANIFEST_FILE } from "../../lesson/lesson.ts";
import { assignmentFile } from "../../lesson/points-table.ts";
import type { ToolDefinition } from "../../schemas/tools.generated.ts";
import { type Edit, FAULT_ENDING, faultText } from "../faults/fault-file.ts";
import { assignmentOf } from "./assignment.ts";
import type { Blueprint, Sources } from "./blueprint.ts";
import { keywordCode } from "./keyword-code.ts";
import { manifestOf } from "./manifest.ts";
import { type NamedTool, nameTools } from "./names.ts";
import { plainSchemas } from "./plain-schemas.ts";
import { pythonSources } from "./python-sources.ts";
import { typescriptSources } from "./typescript-sources.ts";

type File = readonly [path: string, content: string];

const jsonText = (value: unknown): string => `${JSON.stringify(value, null, 2)}\n`;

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
      ...faults.map(
        ({ name, edit, ...fault }): File => [
          `faults/${ending.slice(1)}-${name}${FAULT_ENDING}`,
          faultText({ ...fault, edits: [wholeLines(`${language}/${entry}`, solution, ...edit)] }),
        ],
      ),
    ];
  };
  return [
    [MANIFEST_FILE, jsonText(manifest)],
    toolsFile,
    [
      "fixtures.json",
      jsonText([...distinct(calls.flatMap(({ plain, full }) => [plain, full])), ...wrongExamples(space)]),
    ],
    ["checks.ts", checksSource(tools)],
    ...LANGS.map((lang): File => [assignmentFile(lang), assignment[lang]]),
    ...[pythonSources(blueprint), await typescriptSources(blueprint)].flatMap(filesOf),
  ];
}

const within = (folder: string, files: readonly File[]): File[] =>
  files.map(([path, content]) => [`${folder}/${path}`, content]);

function wholeLines(file: string, source: string, passage: string, replacement: string): Edit {
  // The last, since a tool's description comes earlier and may hold any text.
  const at = source.lastIndexOf(passage);
  const head = source.slice(source.lastIndexOf("\n", at - 1) + 1, at);
  const tail = source.slice(at + passage.length, source.indexOf("\n", at + passage.length - 1) + 1);
  const lines = (middle: string): string[] => (head + middle + tail).split("\n").slice(0, -1);
  return { file, before: lines(passage), after: lines(replacement) };
}

/** The plainest request that names no tool. Others would make one mistake cost two checks. */
function wrongExamples(space: RequestSpace): unknown[] {
  const request = space.malformed(0).find(({ gate }) => gate === "name");
  return request ? [JSON.parse(request.raw)] : [];
}

function checksSource(tools: readonly NamedTool[]): string {
  const renamed = tools.filter((tool) => tool.function !== tool.name);
  const entries = renamed.map((tool) => `  [${JSON.stringify(tool.name)}, "${tool.function}"],\n`).join("");
  const functions = `// The functions that stand for tools whose names can't be a function's.\nconst functions = new Map([\n${entries}]);\n`;
  return `import { defineRubric, dispatcherRubric } from "toolgrade/kit";
import fixtures from "./fixtures.json" with { type: "json" };
import tools from "./tools.json" with { type: "json" };

${renamed.length > 0 ? functions : ""}const standard = dispatcherRubric({ tools, fixtures${renamed.length > 0 ? ", functions" : ""} });

export default defineRubric({
  ...standard,
  checks: {
    ...standard.checks,
    // A check of your own goes here, and its id and points go in lesson.json:
    // "my-check": async (grading) => { … },
  },
});
`;
}
