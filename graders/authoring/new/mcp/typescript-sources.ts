import { commentOn, type KnownFault, quoted } from "../blueprint.ts";
import { jsonText, type PackagedSources } from "../folder.ts";
import { comment, header } from "../loop/sources.ts";
import type { NamedTool } from "../names.ts";
import { ANY_NAME, STAND_INS } from "./sources.ts";

const CALL = "FUNCTIONS[name](args)";
const ANSWER = `      return { content: [{ type: "text", text: JSON.stringify(${CALL}) }] };\n`;

const RENAMINGS = [
  "name: 'tools' → nameX: 'tools'",
  "name: 'tools' → name: 'toolsX'",
  "version: '1' → versionX: '1'",
  "version: '1' → version: '1X'",
];

const FAULTS: readonly KnownFault[] = [
  {
    name: "result-not-as-json",
    fails: ["no-fabricated-success"],
    why: "The result is turned into text by String, which loses it.",
    rule: "written as JSON",
    edit: [`JSON.stringify(${CALL})`, `String([${CALL}].length)`],
  },
  {
    name: "error-not-marked",
    fails: ["error-results"],
    why: "A tool's failure is sent as the words of a success.",
    rule: '"isError": true',
    edit: [
      ANSWER,
      `      try {\n  ${ANSWER}      } catch (error) {\n        return { content: [{ type: "text", text: String(error) }] };\n      }\n`,
    ],
  },
  {
    name: "runs-twice",
    fails: ["example-requests"],
    why: "Each call runs its tool twice.",
    rule: "runs its tool's function once",
    edit: [ANSWER, `      ${CALL};\n${ANSWER}`],
  },
];

export function typescriptSources(tools: readonly NamedTool[]): PackagedSources {
  const top = `import { readFileSync } from "node:fs";
import { fromJsonSchema, McpServer } from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";
import type { ${tools.map(({ typeName }) => typeName).join(", ")} } from "./tools.generated.js";

const DEFINITIONS = JSON.parse(readFileSync(new URL("tools.json", import.meta.url), "utf8"));

${tools.map(placeholder).join("\n")}`;
  const serving = (body: string): string => `serveStdio(() => {
  const server = new McpServer({ name: "tools", version: "1" });
${body}  return server;
});
`;
  const starter = `${comment("//", ...header("npm install"), ...STAND_INS)}
${top}
${serving(`  // TODO 1: for each of DEFINITIONS, call server.registerTool(name, { description, inputSchema }, handler).
  // fromJsonSchema(parameters) makes the inputSchema. The SDK checks each call against it.
  // TODO 1：对 DEFINITIONS 里的每一项调用 server.registerTool(name, { description, inputSchema }, handler)。
  // inputSchema 可以用 fromJsonSchema(parameters) 生成，SDK 会按它检查每次调用。
  // TODO 2: in the handler, run the tool, and return { content: [{ type: "text", text: <its result as JSON> }] }.
  // TODO 2：在 handler 里执行工具，返回 { content: [{ type: "text", text: <结果的 JSON 文本> }] }。
`)}`;
  const solution = `// A right solution.
${top}
const FUNCTIONS: Record<string, (args: any) => unknown> = {
${tools.map(({ name, camelCase }) => `  ${quoted(name)}: ${camelCase},\n`).join("")}};

${serving(`  for (const { name, description, parameters } of DEFINITIONS) {
    server.registerTool(name, { description, inputSchema: fromJsonSchema(parameters) }, (args) => {
${ANSWER}    });
  }
`)}`;
  const dependencies = { "@modelcontextprotocol/server": "^2.6.0" };
  return {
    language: "typescript",
    ending: ".ts",
    starter,
    requirements: ["package.json", jsonText({ private: true, type: "module", dependencies })],
    solution,
    faults: FAULTS,
    equivalents: Object.fromEntries(RENAMINGS.map((change) => [`top level: ${change}`, ANY_NAME])),
  };
}

const placeholder = (tool: NamedTool): string =>
  `${commentOn(tool, "//")}export function ${tool.camelCase}(args: ${tool.typeName}): unknown {\n  return { simulated: true, arguments: args };\n}\n`;
