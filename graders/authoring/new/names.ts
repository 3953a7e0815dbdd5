// A tool's name may be any text. Its function's must be an identifier in both languages, and unlike every other.
import { folded } from "../../runtime/submission/names.ts";
import type { ToolDefinition } from "../../schemas/tools.generated.ts";

export interface NamedTool extends ToolDefinition {
  /** In the manifest and in Python. */
  readonly function: string;
  /** In TypeScript. */
  readonly camelCase: string;
  /** Of its arguments, in both. */
  readonly typeName: string;
}

const words = (...lines: string[]): string[] => lines.flatMap((line) => line.split(" "));

export const PYTHON_KEYWORDS = words(
  "False None True and as assert async await break class continue def del elif else except finally for from global if",
  "import in is lambda nonlocal not or pass raise return try while with yield",
);
const TAKEN = [
  ...PYTHON_KEYWORDS,
  ...words(
    "arguments case catch const debugger default delete do enum eval export extends function implements instanceof",
    "interface let new null package private protected public static switch this throw typeof undefined var void",
    "exports module require",
    // What the starters, the solutions and the known faults use.
    "dispatch reject fits tools schemas schema types rule anyvalue numberrules bytype typeof result request json re path",
    "readfilesync isdeepstrictequal url object string number regexp error exception valueerror callable annotations",
    "all any bool dict enumerate float globals int len list print str sum type zip name",
    "runconversation askmodel runtool resultof functions definitions required maxrounds client model openai os fetch",
    "process urlopen map array isinstance range repr isstring isnumber isboolean isarray isobject isgiven",
    "server asyncio main listtools calltool textcontent stdioserver servestdio mcpserver fromjsonschema",
  ),
].map(folded);

const capitalised = (name: string): string => name.charAt(0).toUpperCase() + name.slice(1);

export const typeNameOf = (name: string): string =>
  name
    .split(/[^\p{L}\p{N}]+/u)
    .map(capitalised)
    .join("");

export function nameTools(tools: readonly ToolDefinition[]): NamedTool[] {
  const taken = new Set(TAKEN);
  return tools.map((tool) => {
    const plain = tool.name
      .normalize("NFKC")
      .replace(/[^\p{L}\p{Nd}]+/gu, "_")
      .replace(/^_|_$/g, "");
    const stem = /^\p{L}/u.test(plain) ? plain : `tool_${plain}`.replace(/_$/, "");
    const isFree = (each: string): boolean => !taken.has(folded(each)) && !taken.has(folded(`${each}Arguments`));
    let name = stem;
    for (let count = 1; !isFree(name); count++) name = `${stem}_tool${count > 1 ? `_${count}` : ""}`;
    taken.add(folded(name)).add(folded(`${name}Arguments`));
    const camelCase = name.replace(/_([a-z\d])/g, (_, letter: string) => letter.toUpperCase());
    return { ...tool, function: name, camelCase, typeName: `${typeNameOf(name)}Arguments` };
  });
}

/** For checks.ts. It is empty where each tool is called what its function is. */
export function functionsTable(tools: readonly NamedTool[]): string {
  const renamed = tools.filter((tool) => tool.function !== tool.name);
  if (renamed.length === 0) return "";
  const entries = renamed.map((tool) => `  [${JSON.stringify(tool.name)}, "${tool.function}"],\n`).join("");
  return `// The functions that stand for tools whose names can't be a function's.\nconst functions = new Map([\n${entries}]);\n`;
}
