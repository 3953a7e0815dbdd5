import type { JsonObject } from "../../../base/json.ts";
import { commentOn, type KnownFault, quoted } from "../blueprint.ts";
import type { PackagedSources } from "../folder.ts";
import { type NamedTool, PYTHON_KEYWORDS } from "../names.ts";
import { type Parameter, parametersOf } from "./parameters.ts";
import * as shared from "./sources.ts";

const CLASSES: Readonly<Record<string, string>> = {
  string: "str",
  integer: "int",
  number: "float",
  boolean: "bool",
  array: "list",
  object: "dict",
};
const LISTING = ["type", "properties", "required", "additionalProperties", "title", "description", "$schema", "$defs"];

const ANSWER = 'return str(message["content"])';
const CALL = "FUNCTIONS[name](**arguments)";
const CALLS = 'for call in message["tool_calls"]:';
const CUT_OFF = 'raise RuntimeError("the model kept calling tools")';
const ERROR = 'json.dumps({"error": repr(error)})';
const NO_TOOL = 'raise ValueError(f"there is no tool named {name}")';
const CHECK = `    for key, kind in REQUIRED.get(name, {}).items():
        if not isinstance(arguments[key], kind):
            raise TypeError(f"{key} has the wrong type")
`;

const FAULTS: readonly KnownFault[] = [
  {
    name: "no-description",
    fails: ["sends-schema"],
    why: "The tools are not described.",
    rule: "each with a description",
    edit: ['"function": each}', '"function": {**each, "description": ""}}'],
  },
  {
    name: "cuts-the-question",
    fails: ["runs-tool"],
    why: "A long question is cut short.",
    rule: "Send the question whole.",
    edit: ['"content": question}', '"content": question[:4000]}'],
  },
  {
    name: "answers-without-tool",
    fails: ["runs-tool"],
    why: "It writes a result of its own.",
    rule: "Each call runs its tool afresh",
    edit: [CALL, '"done"'],
  },
  {
    name: "cuts-the-output",
    fails: ["returns-result"],
    why: "The end of a tool's output is lost.",
    rule: "The tool's output goes back whole",
    edit: [CALL, `${CALL}[:-3]`],
  },
  {
    name: "trims-the-answer",
    fails: ["final-answer"],
    why: "White space around the answer is removed.",
    rule: "Return the answer's text unchanged, with its white space",
    edit: [ANSWER, `${ANSWER}.strip()`],
  },
  {
    name: "first-call-only",
    fails: ["parallel-calls"],
    why: "Of several calls in one reply, only the first is answered.",
    rule: "Several calls in one reply each get their own result.",
    edit: [CALLS, CALLS.replace(":", "[:1]:")],
  },
  {
    name: "four-requests",
    fails: ["several-rounds"],
    why: "It allows one request too few.",
    rule: "allow at least 5 requests for a question",
    edit: ["MAX_ROUNDS = 10", "MAX_ROUNDS = 4"],
  },
  {
    name: "calls-any-global",
    fails: ["unknown-tool"],
    why: "Any top-level function can be named as a tool.",
    rule: "Run nothing then, not even another function of yours",
    edit: [NO_TOOL, "return str(globals()[name](**json.loads(text)))"],
  },
  {
    name: "error-without-words",
    fails: ["malformed-arguments"],
    why: "An error has no words.",
    rule: "An error says in words what went wrong",
    edit: [ERROR, 'json.dumps({"error": True})'],
  },
  {
    name: "hides-tool-failure",
    fails: ["failing-tool"],
    why: "A tool's exception goes back as a success.",
    rule: "the tool raises an exception",
    edit: [`return ${CALL}`, `try:\n        return ${CALL}\n    except RuntimeError:\n        return "ok"`],
  },
  {
    name: "one-round-too-many",
    fails: ["round-limit"],
    why: "It allows 51 rounds.",
    rule: "after at most 50 rounds",
    edit: ["MAX_ROUNDS = 10", "MAX_ROUNDS = 51"],
  },
  {
    name: "output-at-the-limit",
    fails: ["round-limit"],
    why: "At the limit, the last result is returned as if it were the answer.",
    rule: "return anything but a tool's output",
    edit: [CUT_OFF, "return result"],
  },
];

export function pythonSources(tools: readonly NamedTool[], question: string): PackagedSources {
  const functions = tools.map(placeholder).join("\n\n");
  const required = tools.flatMap((tool) => {
    // Python itself notices a named parameter that gets no value.
    const checked = parametersOf(tool).filter((each) => each.isTypeChecked || (each.isRequired && !isListable(tool)));
    const entries = checked.map((each) => `${quoted(each.name)}: ${kindOf(each)}`);
    return entries.length > 0 ? `    ${quoted(tool.name)}: {${entries.join(", ")}},\n` : [];
  });
  const checks = required.length > 0;
  const starter = `${shared.comment("#", ...shared.header("pip install -r requirements.txt"))}
import json
import os
${functions.includes("Any") ? "from typing import Any\n" : ""}
from openai import OpenAI

${shared.comment("#", ...shared.CLIENT)}
if "OPENAI_MODEL" not in os.environ:
    raise SystemExit(${quoted(shared.NO_MODEL)})
client = OpenAI()
MODEL = os.environ["OPENAI_MODEL"]

${shared.comment("#", ...shared.DESCRIBE)}
TOOLS = []


${functions}

def run_conversation(question: str) -> str:
${shared.comment("    #", ...shared.TODOS)}
    raise NotImplementedError("run_conversation is not written yet")


if __name__ == "__main__":
    print(run_conversation(${quoted(question)}))
`;
  const solution = `# A right solution that needs no package: Chat Completions over plain HTTP.
import json
import os
from collections.abc import Callable
from pathlib import Path
from typing import Any
from urllib.request import Request, urlopen

MAX_ROUNDS = 10
DEFINITIONS = json.loads(Path(__file__).with_name("tools.json").read_bytes())
TOOLS = [{"type": "function", "function": each} for each in DEFINITIONS]


${functions}

FUNCTIONS: dict[str, Callable[..., str]] = {
${tools.map((tool) => `    ${quoted(tool.name)}: ${tool.function},\n`).join("")}}
${checks ? `REQUIRED: dict[str, dict[str, Any]] = {\n${required.join("")}}\n` : ""}

def ask_model(messages: list[Any]) -> Any:
    body = {"model": os.environ["OPENAI_MODEL"], "messages": messages, "tools": TOOLS}
    headers = {"Authorization": "Bearer " + os.environ["OPENAI_API_KEY"], "Content-Type": "application/json"}
    request = Request(os.environ["OPENAI_BASE_URL"] + "/chat/completions", json.dumps(body).encode(), headers)
    with urlopen(request) as response:
        return json.load(response)["choices"][0]["message"]


def run_tool(name: str, text: str) -> str:
    if name not in FUNCTIONS:
        ${NO_TOOL}
    arguments = json.loads(text)
${checks ? CHECK : ""}    return ${CALL}


def run_conversation(question: str) -> str:
    messages: list[Any] = [{"role": "user", "content": question}]
    for _ in range(MAX_ROUNDS):
        message = ask_model(messages)
        if not message.get("tool_calls"):
            ${ANSWER}
        messages.append(message)
        ${CALLS}
            try:
                result = run_tool(call["function"]["name"], call["function"]["arguments"])
            except Exception as error:
                result = ${ERROR}
            messages.append({"role": "tool", "tool_call_id": call["id"], "content": result})
    ${CUT_OFF}
`;
  return {
    language: "python",
    ending: ".py",
    starter,
    requirements: ["requirements.txt", "openai>=1.66\n"],
    solution,
    faults: FAULTS,
    equivalents: {
      "MAX_ROUNDS: MAX_ROUNDS = 10 → MAX_ROUNDS = 11": shared.ANY_LIMIT,
      "MAX_ROUNDS: MAX_ROUNDS = 10 → MAX_ROUNDS = 9": shared.ANY_LIMIT,
      "ask_model: 'Bearer ' + os.environ['OPENAI_API_KEY'] → 'Bearer X' + os.environ['OPENAI_API_KEY']": shared.ANY_KEY,
      "run_tool: name not in FUNCTIONS → False": shared.FAILS_LATER,
      "run_conversation: 'error': repr(error) → 'errorX': repr(error)": shared.ANY_WORDS,
      "run_conversation: raise RuntimeError('the model kept calling tools') → pass": shared.ANY_ENDING,
    },
  };
}

const kindOf = ({ type = "", isTypeChecked }: Parameter): string =>
  !isTypeChecked ? "object" : type === "number" ? "(int, float)" : (CLASSES[type] ?? "object");

/** Whether each argument can have a parameter of its own name, which is what frameworks make a schema from. */
function isListable(tool: NamedTool): boolean {
  const schema = tool.parameters as JsonObject;
  const isPlain = ({ name }: Parameter): boolean =>
    /^[a-z]\w*$/i.test(name) && ![...PYTHON_KEYWORDS, "json"].includes(name);
  const isOpen = Boolean(schema.additionalProperties) || Object.keys(schema).some((key) => !LISTING.includes(key));
  return !isOpen && parametersOf(tool).every(isPlain);
}

function placeholder(tool: NamedTool): string {
  const parameters = parametersOf(tool);
  const declared = parameters.map(({ name, type = "", isRequired }) => {
    const annotation = CLASSES[type] ?? "Any";
    return isRequired ? `${name}: ${annotation}` : `${name}: ${annotation}${CLASSES[type] ? " | None" : ""} = None`;
  });
  const [signature, echoed] = isListable(tool)
    ? [declared.join(", "), parameters.map(({ name }) => `, ${quoted(name)}: ${name}`).join("")]
    : ["**arguments: Any", ", **arguments"];
  return `${commentOn(tool, "#")}def ${tool.function}(${signature}) -> str:\n    return json.dumps({"simulated": True${echoed}})\n`;
}
