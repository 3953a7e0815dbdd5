import { commentOn, type KnownFault, quoted } from "../blueprint.ts";
import { jsonText, type PackagedSources } from "../folder.ts";
import type { NamedTool } from "../names.ts";
import { type Parameter, parametersOf } from "./parameters.ts";
import * as shared from "./sources.ts";

const TESTS = {
  isString: 'typeof value === "string"',
  isNumber: 'typeof value === "number"',
  isBoolean: 'typeof value === "boolean"',
  isArray: "Array.isArray(value)",
  isObject: 'Object.prototype.toString.call(value).endsWith("Object]")',
  isGiven: 'typeof value !== "undefined"',
};
const TEST_OF_TYPE: Readonly<Record<string, keyof typeof TESTS>> = {
  string: "isString",
  integer: "isNumber",
  number: "isNumber",
  boolean: "isBoolean",
  array: "isArray",
  object: "isObject",
};

const ASK = "    const message = await askModel(messages);\n";
const KEY = `Authorization: \`Bearer \${process.env.OPENAI_API_KEY}`;
const FINISHED = "if (!message.tool_calls) return";
const KEEP = "    messages.push(message);\n";
const LOOK_UP = "FUNCTIONS.get(name)";
const PARSE = "JSON.parse(text)";
const CHECK = `  for (const [key, fits] of Object.entries(REQUIRED.get(name)!)) {
    if (!fits(args[key])) throw new Error(\`\${key} is missing, or has the wrong type\`);
  }
`;

function faultsOf(tools: readonly NamedTool[], checks: boolean): KnownFault[] {
  const takesArguments = tools.some((tool) => parametersOf(tool).length > 0);
  const faults: (KnownFault | false)[] = [
    {
      name: "text-ends-the-loop",
      fails: ["runs-tool"],
      why: "Words beside a call are taken for the answer.",
      rule: "A reply may have both text and calls.",
      edit: [FINISHED, FINISHED.replace("(", "(message.content || ")],
    },
    takesArguments && {
      name: "drops-arguments",
      fails: ["runs-tool"],
      why: "The tool is called without the model's arguments.",
      rule: "with the model's arguments as they came",
      edit: ["return tool(args)", "return tool({})"],
    },
    tools.length > 1 && {
      name: "always-first-tool",
      fails: ["runs-tool"],
      why: "Every call runs the same tool.",
      rule: "Each call runs its tool afresh",
      edit: ["return tool(args)", `return ${tools[0]?.camelCase}(args as never)`],
    },
    {
      name: "drops-models-message",
      fails: ["returns-result"],
      why: "The results go back without the reply that asked for them.",
      rule: "all calls and results so far",
      edit: [KEEP, ""],
    },
    {
      name: "expects-a-call",
      fails: ["direct-answer"],
      why: "A first reply without a call is taken for a failure.",
      rule: "also when the first reply has none",
      edit: [ASK, `${ASK}    if (round === 0 && !message.tool_calls) throw new Error("the model called no tool");\n`],
    },
    checks && {
      name: "trusts-arguments",
      fails: ["malformed-arguments"],
      why: "The required arguments are not checked.",
      rule: "lack a required argument",
      edit: [CHECK, ""],
    },
    checks && {
      name: "repairs-arguments",
      fails: ["malformed-arguments"],
      why: "It digs the JSON out of whatever surrounds it.",
      rule: "Don't repair or guess them",
      edit: [PARSE, 'JSON.parse(text.slice(text.indexOf("{"), text.lastIndexOf("}") + 1))'],
    },
    {
      name: "name-unchecked",
      fails: ["unknown-tool"],
      why: "A name that is no tool's runs the first tool.",
      rule: "its name is no tool's",
      edit: [LOOK_UP, "FUNCTIONS.get((name = FUNCTIONS.has(name) ? name : [...FUNCTIONS.keys()][0]!))"],
    },
    {
      name: "error-as-answer",
      fails: ["service-error"],
      why: "A service error is returned as text.",
      rule: "no string: the caller would take it for an answer",
      edit: [ASK, ASK.replace(";", '.catch((): Message => ({ content: "Something went wrong." }));')],
    },
  ];
  return faults.filter((each) => each !== false);
}

const testOf = ({ type = "", isTypeChecked }: Parameter): keyof typeof TESTS =>
  (isTypeChecked && TEST_OF_TYPE[type]) || "isGiven";
const requiredOf = (tool: NamedTool): Parameter[] => parametersOf(tool).filter(({ isRequired }) => isRequired);

export function typescriptSources(tools: readonly NamedTool[]): PackagedSources {
  const imports = `import type { ${tools.map(({ typeName }) => typeName).join(", ")} } from "./tools.generated.js";`;
  const functions = tools.map(placeholder).join("\n");
  const checks = tools.flatMap(requiredOf).length > 0;
  const starter = `${shared.comment("//", ...shared.header("npm install"))}
import OpenAI from "openai";
${imports}

${shared.comment("//", ...shared.CLIENT)}
if (!process.env.OPENAI_MODEL) throw new Error(${quoted(shared.NO_MODEL)});
const client = new OpenAI();
const MODEL = String(process.env.OPENAI_MODEL);

${shared.comment("//", ...shared.DESCRIBE)}
const TOOLS: OpenAI.ChatCompletionTool[] = [];

${functions}
export async function runConversation(question: string): Promise<string> {
${shared.comment("  //", ...shared.TODOS)}
  throw new Error("runConversation is not written yet");
}
`;
  const solution = `// A right solution that needs no package: Chat Completions over plain HTTP.
import { readFileSync } from "node:fs";
${imports}

type Call = { id: string; function: { name: string; arguments: string } };
type Message = { content: string | null; tool_calls?: Call[] };

const MAX_ROUNDS = 10;
const DEFINITIONS: object[] = JSON.parse(readFileSync(new URL("tools.json", import.meta.url), "utf8"));
const TOOLS = DEFINITIONS.map((each) => ({ type: "function", function: each }));

${functions}
const FUNCTIONS = new Map<string, (args: any) => string>([
${tools.map(({ name, camelCase }) => `  [${quoted(name)}, ${camelCase}],\n`).join("")}]);
${checks ? requiredTable(tools) : ""}
async function askModel(messages: object[]): Promise<Message> {
  const response = await fetch(\`\${process.env.OPENAI_BASE_URL}/chat/completions\`, {
    method: "POST",
    headers: { Authorization: \`Bearer \${process.env.OPENAI_API_KEY}\`, "Content-Type": "application/json" },
    body: JSON.stringify({ model: process.env.OPENAI_MODEL, messages, tools: TOOLS }),
  });
  if (!response.ok) throw new Error(await response.text());
  return (await response.json()).choices[0].message;
}

function runTool(name: string, text: string): string {
  const tool = ${LOOK_UP};
  if (!tool) throw new Error(\`there is no tool named \${name}\`);
  const args = { ...${PARSE} };
${checks ? CHECK : ""}  return tool(args);
}

function resultOf(call: Call): string {
  try {
    return runTool(call.function.name, call.function.arguments);
  } catch (error) {
    return JSON.stringify({ error: String(error) });
  }
}

export async function runConversation(question: string): Promise<string> {
  const messages: object[] = [{ role: "user", content: question }];
  for (let round = 0; round < MAX_ROUNDS; round++) {
${ASK}    ${FINISHED} String(message.content);
${KEEP}    for (const call of message.tool_calls) messages.push({ role: "tool", tool_call_id: call.id, content: resultOf(call) });
  }
  throw new Error("the model kept calling tools");
}
`;
  return {
    language: "typescript",
    ending: ".ts",
    starter,
    requirements: ["package.json", jsonText({ private: true, type: "module", dependencies: { openai: "^6.49.0" } })],
    solution,
    faults: faultsOf(tools, checks),
    equivalents: {
      "MAX_ROUNDS: MAX_ROUNDS = 10 → MAX_ROUNDS = 11": shared.ANY_LIMIT,
      "MAX_ROUNDS: MAX_ROUNDS = 10 → MAX_ROUNDS = 9": shared.ANY_LIMIT,
      [`askModel: ${KEY}\` → ${KEY}X\``]: shared.ANY_KEY,
      "askModel: !response.ok → false": shared.FAILS_LATER,
      "runTool: !tool → false": shared.FAILS_LATER,
      "resultOf: error: String(error) → errorX: String(error)": shared.ANY_WORDS,
      "runConversation: round = 0 → round = 1": shared.ANY_LIMIT,
      "runConversation: round < MAX_ROUNDS → round <= MAX_ROUNDS": shared.ANY_LIMIT,
      "runConversation: throw new Error('the model kept calling tools'); → void 0;": shared.ANY_ENDING,
    },
  };
}

const placeholder = (tool: NamedTool): string =>
  `${commentOn(tool, "//")}export function ${tool.camelCase}(args: ${tool.typeName}): string {\n  return JSON.stringify({ simulated: true, ...args });\n}\n`;

function requiredTable(tools: readonly NamedTool[]): string {
  const used = [...new Set(tools.flatMap(requiredOf).map(testOf))];
  const rows = tools.map((tool) => {
    const entries = requiredOf(tool).map((each) => `${quoted(each.name)}: ${testOf(each)}`);
    return `  [${quoted(tool.name)}, { ${entries.join(", ")} }],\n`;
  });
  return `
${used.map((name) => `const ${name} = (value: unknown): boolean => ${TESTS[name]};\n`).join("")}const REQUIRED = new Map<string, Record<string, (value: unknown) => boolean>>([
${rows.join("")}]);
`;
}
