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
import { pythonTypes } from "./python-types.ts";

const CLASSES: Readonly<Record<string, string>> = {
  string: "[str]",
  integer: "[int]",
  number: "[int, float]",
  boolean: "[bool]",
  null: "[type(None)]",
  array: "[list]",
  object: "[dict]",
};

const NOT_JSON = '        return reject("The request is not JSON.")\n';
const CHECK_REQUEST = '    if not fits(request, SCHEMAS["request"]):\n';
const RUN = '    return {"ok": True, "result": TOOLS[request["name"]](request["arguments"])}\n';
const CHECK_ARGUMENTS = `    if not fits(request["arguments"], SCHEMAS["arguments"][request["name"]]):
        return reject("The arguments do not fit the tool's schema.")
`;

const FAULTS: readonly KnownFault[] = [
  {
    name: "evaluates-request",
    fails: ["no-code-execution"],
    why: "What is not JSON gets a second chance as Python.",
    edit: [NOT_JSON, `        try:\n            request = eval(raw)\n        except Exception:\n    ${NOT_JSON}`],
  },
  {
    name: "calls-any-global",
    fails: ["no-code-execution"],
    why: "A name that is no tool's is looked up among all the top-level names.",
    edit: [
      CHECK_REQUEST,
      `    if type(request) is dict and str(request.get("name")) in globals().keys() - TOOLS.keys():
        return {"ok": True, "result": globals()[request["name"]](request.get("arguments"))}
${CHECK_REQUEST}`,
    ],
  },
  {
    name: "runs-then-checks",
    fails: ["rejects-before-running"],
    why: "The tool has run by the time that the request is rejected.",
    edit: [
      CHECK_REQUEST,
      `${CHECK_REQUEST}        if type(request) is dict and str(request.get("name")) in TOOLS:
            TOOLS[request["name"]](request.get("arguments"))
`,
    ],
  },
  {
    name: "hides-tool-failure",
    fails: ["tool-failures"],
    why: "When the tool raises, a success with a fallback value is reported.",
    edit: [RUN, `    try:\n    ${RUN}    except Exception:\n        return {"ok": True, "result": "no data"}\n`],
  },
  {
    name: "replaces-empty-result",
    fails: ["real-results"],
    why: "A result that looks empty, such as 0, is replaced.",
    edit: [RUN, RUN.replace(")}", ') or "done"}')],
  },
];

export function pythonSources(blueprint: Blueprint): Sources {
  const imports = `from tool_types import ${blueprint.tools.map(({ typeName }) => typeName).join(", ")}`;
  const tools = blueprint.tools.map(placeholder).join("\n\n");
  const starter = `${starterHeader("#")}
import json

${imports}


${tools}

def dispatch(raw: str) -> dict[str, object]:
${starterTodos("    #")}
    return {"ok": False, "error": "dispatch is not written yet"}


if __name__ == "__main__":
    print(dispatch(${/['\\]/.test(blueprint.example) ? quoted(blueprint.example) : `'${blueprint.example}'`}))
`;
  const solution = `${solutionHeader("#")}
import json
${blueprint.keywords.some(({ python }) => python.includes("re.search")) ? "import re\n" : ""}from collections.abc import Callable
from pathlib import Path
from typing import Any

${imports}


${tools}

TOOLS: dict[str, Callable[[Any], object]] = {
${blueprint.tools.map((tool) => `    ${quoted(tool.name)}: ${tool.function},\n`).join("")}}
${validator(blueprint)}

def reject(reason: str) -> dict[str, object]:
    return {"ok": False, "error": reason}


def dispatch(raw: str) -> dict[str, object]:
    try:
        request = json.loads(raw)
    except ValueError:
${NOT_JSON}${CHECK_REQUEST}        return reject("The request must hold just the name of a tool and an object of arguments.")
${blueprint.limitsArguments ? CHECK_ARGUMENTS : ""}${RUN}`;
  return {
    language: "python",
    ending: ".py",
    types: ["tool_types.py", pythonTypes(blueprint.tools)],
    starter,
    solution,
    faults: FAULTS,
  };
}

const placeholder = (tool: NamedTool): string =>
  `${commentOn(tool, "#")}def ${tool.function}(arguments: ${tool.typeName}) -> object:\n    return {"simulated": True, "arguments": arguments}\n`;

function validator({ keywords, schemas }: Blueprint): string {
  const rulesOf = (subject: Subject, indent: string): string | undefined => {
    const lines = keywords
      .filter((each) => each.subject === subject)
      .map(({ keyword, python }) => `${indent}    "${keyword}": lambda value, limit, schema: ${python},\n`);
    return lines.length > 0 ? `{\n${lines.join("")}${indent}}` : undefined;
  };
  const numbers = rulesOf("number", "");
  const byType = Object.entries({
    int: numbers && "NUMBER_RULES",
    float: numbers && "NUMBER_RULES",
    str: rulesOf("string", "    "),
    list: rulesOf("array", "    "),
    dict: rulesOf("object", "    "),
  }).flatMap(([type, rules]) => (rules ? `    ${type}: ${rules},\n` : []));
  const types = Object.entries(CLASSES).filter(([name]) => schemas.some(({ type }) => type === name));
  return `SCHEMAS = json.loads(Path(__file__).with_name("schemas.json").read_bytes())

# To isinstance a bool is an int, so types are compared exactly.
TYPES: dict[str, list[type]] = {${types.map(([name, classes]) => `"${name}": ${classes}`).join(", ")}}

Rule = Callable[[Any, Any, Any], object]
ANY_VALUE: dict[str, Rule] = ${rulesOf("any", "")}
${numbers ? `NUMBER_RULES: dict[str, Rule] = ${numbers}\n` : ""}BY_TYPE: dict[type, dict[str, Rule]] = {
${byType.join("")}}


def fits(value: object, schema: dict[str, Any]) -> bool:
    rules = ANY_VALUE | BY_TYPE.get(type(value), {})
    return all(rules[keyword](value, schema[keyword], schema) for keyword in rules if keyword in schema)
`;
}
