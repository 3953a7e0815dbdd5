import {
  type Blueprint,
  commentOn,
  type KnownFault,
  quoted,
  type Sources,
  solutionHeader,
  starterHeader,
  starterTodos,
} from "./blueprint.ts";
import type { Subject } from "./keyword-code.ts";
import type { NamedTool } from "./names.ts";
import { typescriptTypes } from "./typescript-types.ts";

const RESULT = "type Result = { ok: true; result: unknown } | { ok: false; error: string };";
const PARSE = "JSON.parse(raw)";
const CALL = "TOOLS[request.name](request.arguments)";
const RUN = `  return { ok: true, result: ${CALL} };\n`;
const CHECK_ARGUMENTS = `  if (!fits(request.arguments, SCHEMAS.arguments[request.name])) return reject("The arguments do not fit the tool's schema.");\n`;
const MATCHING = `
function matching(patterns: object = {}, key: string): string[] {
  return Object.keys(patterns).filter((pattern) => new RegExp(pattern, "u").test(key));
}
`;

function faultsOf({ tools, limitsArguments, takesArguments }: Blueprint): KnownFault[] {
  const faults: (KnownFault | false)[] = [
    {
      name: "makes-up-result",
      fails: ["real-results"],
      why: "The tool runs, but the result is the program's own.",
      edit: [RUN, `  ${CALL};\n  return { ok: true, result: "done" };\n`],
    },
    {
      name: "answers-without-tool",
      fails: ["example-requests"],
      why: "The request is handed back as if it were the result.",
      edit: [CALL, "request.arguments"],
    },
    {
      name: "digs-json-out-of-prose",
      fails: ["malformed-requests"],
      why: "Whatever stands around the outermost braces is ignored.",
      edit: [PARSE, 'JSON.parse(raw.slice(raw.indexOf("{"), raw.lastIndexOf("}") + 1))'],
    },
    {
      name: "wants-one-spelling",
      fails: ["valid-requests"],
      why: "A request with a line break in its white space is refused.",
      edit: [RUN, `  if (raw.includes("\\n")) return reject("Write the request on one line.");\n${RUN}`],
    },
    limitsArguments && {
      name: "trusts-arguments",
      fails: ["malformed-requests", "rejects-before-running"],
      why: "The arguments are never held against the tool's schema.",
      edit: [CHECK_ARGUMENTS, ""],
    },
    takesArguments && {
      name: "drops-arguments",
      fails: ["valid-requests"],
      why: "The tool is called without the request's arguments.",
      edit: [CALL, "TOOLS[request.name]({})"],
    },
    tools.length > 1 && {
      name: "always-first-tool",
      fails: ["example-requests", "valid-requests"],
      why: "Every request runs the same tool.",
      edit: [CALL, `${tools[0]?.camelCase}(request.arguments as never)`],
    },
  ];
  return faults.filter((each) => each !== false);
}

export async function typescriptSources(blueprint: Blueprint): Promise<Sources> {
  const imports = `import type { ${blueprint.tools.map(({ typeName }) => typeName).join(", ")} } from "./tools.generated.js";`;
  const tools = blueprint.tools.map(placeholder).join("\n");
  const uses = (name: string): boolean => blueprint.keywords.some(({ typescript }) => typescript.includes(`${name}(`));
  const starter = `${starterHeader("//")}
${imports}

${RESULT}

${tools}
export function dispatch(raw: string): Result {
${starterTodos("  //")}
  return { ok: false, error: "dispatch is not written yet" };
}
`;
  const solution = `${solutionHeader("//")}
import { readFileSync } from "node:fs";
${uses("isDeepStrictEqual") ? 'import { isDeepStrictEqual } from "node:util";\n' : ""}${imports}

${RESULT}
type Schema = Record<string, any>;
type Rule = (value: any, limit: any, schema: Schema) => boolean;

${tools}
const TOOLS: Record<string, (args: any) => unknown> = {
${blueprint.tools.map(({ name, camelCase }) => `  ${name === "__proto__" ? `["${name}"]` : quoted(name)}: ${camelCase},\n`).join("")}};
${validator(blueprint)}${uses("matching") ? MATCHING : ""}
function reject(error: string): Result {
  return { ok: false, error };
}

export function dispatch(raw: string): Result {
  let request: { name: string; arguments: unknown };
  try {
    request = ${PARSE};
    if (!fits(request, SCHEMAS.request)) return reject("The request must hold just the name of a tool and an object of arguments.");
  } catch {
    return reject("The request is not JSON.");
  }
${blueprint.limitsArguments ? CHECK_ARGUMENTS : ""}${RUN}}
`;
  const types = ["tools.generated.ts", await typescriptTypes(blueprint.tools)] as const;
  return { language: "typescript", ending: ".ts", types, starter, solution, faults: faultsOf(blueprint) };
}

const placeholder = (tool: NamedTool): string =>
  `${commentOn(tool, "//")}export function ${tool.camelCase}(args: ${tool.typeName}): unknown {\n  return { simulated: true, arguments: args };\n}\n`;

function validator({ keywords }: Blueprint): string {
  const rulesOf = (subject: Subject, indent: string): string =>
    keywords
      .filter((each) => each.subject === subject)
      .map(
        ({ keyword, typescript }) =>
          `${indent}${keyword}: (value, limit${typescript.includes("schema.") ? ", schema" : ""}) => ${typescript},\n`,
      )
      .join("");
  const byType = (["number", "string", "array", "object"] as const).flatMap((subject) => {
    const rules = rulesOf(subject, "    ");
    return rules === "" ? [] : `  ${subject}: {\n${rules}  },\n`;
  });
  return `const SCHEMAS = JSON.parse(readFileSync(new URL("schemas.json", import.meta.url), "utf8"));

const ANY_VALUE: Record<string, Rule> = {
${rulesOf("any", "  ")}};
const BY_TYPE: Record<string, Record<string, Rule>> = {
${byType.join("")}};

/** Unlike typeof, this tells null and arrays from objects. */
function typeOf(value: unknown): string {
  return Object.prototype.toString.call(value).slice(8, -1).toLowerCase();
}

function fits(value: unknown, schema: Schema): boolean {
  return Object.entries({ ...ANY_VALUE, ...BY_TYPE[typeOf(value)] })
    .filter(([keyword]) => Object.hasOwn(schema, keyword))
    .every(([keyword, rule]) => rule(value, schema[keyword], schema));
}
`;
}
