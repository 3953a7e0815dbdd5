import { commentOn, type KnownFault, quoted } from "../blueprint.ts";
import type { PackagedSources } from "../folder.ts";
import { comment, header } from "../loop/sources.ts";
import type { NamedTool } from "../names.ts";
import { ANY_NAME, STAND_INS } from "./sources.ts";

const CALL = "FUNCTIONS[name](arguments)";
const ANSWER = `    return [TextContent(type="text", text=json.dumps(${CALL}))]\n`;

const FAULTS: readonly KnownFault[] = [
  {
    name: "answers-without-tool",
    fails: ["no-fabricated-success"],
    why: "It writes a result of its own.",
    rule: "Each valid call runs its tool's function once",
    edit: [CALL, '{"tool": FUNCTIONS[name].__name__}'],
  },
  {
    name: "hides-tool-failure",
    fails: ["no-fabricated-success"],
    why: "When the tool raises, a success with a fallback value is reported.",
    rule: "never a success",
    edit: [
      ANSWER,
      `    try:\n    ${ANSWER}    except RuntimeError:\n        return [TextContent(type="text", text="done")]\n`,
    ],
  },
  {
    name: "prints-a-log",
    fails: ["clean-output"],
    why: "Each call is logged on standard output.",
    rule: "Nothing but MCP's messages goes to standard output",
    edit: [ANSWER, `    print("called", name)\n${ANSWER}`],
  },
  {
    name: "lists-one-too-few",
    fails: ["tool-list"],
    why: "The list lacks a tool.",
    rule: "The list holds every tool",
    edit: ["for each in DEFINITIONS]", "for each in DEFINITIONS[1:]]"],
  },
];

export function pythonSources(tools: readonly NamedTool[]): PackagedSources {
  const top = `import asyncio
import json
from collections.abc import Callable
from pathlib import Path
from typing import Any

from mcp.server.lowlevel import Server
from mcp.server.stdio import stdio_server
from mcp.types import TextContent, Tool

DEFINITIONS = json.loads(Path(__file__).with_name("tools.json").read_bytes())
server = Server("tools")


${tools.map(placeholder).join("\n\n")}
`;
  const main = `

async def main() -> None:
    async with stdio_server() as (reading, writing):
        await server.run(reading, writing, server.create_initialization_options())


if __name__ == "__main__":
    asyncio.run(main())
`;
  const starter = `${comment("#", ...header("pip install -r requirements.txt"), ...STAND_INS)}
${top}
@server.list_tools()
async def list_tools() -> list[Tool]:
    # TODO 1: give a Tool(name=…, description=…, inputSchema=…) for each of DEFINITIONS.
    # TODO 1：为 DEFINITIONS 里的每一项给出一个 Tool(name=…, description=…, inputSchema=…)。
    return []


# The SDK first checks the arguments against the listed schema. It turns an exception into an error for the client.
# SDK 会先按列出的 schema 检查参数，并把异常变成错误发给客户端。
@server.call_tool()
async def call_tool(name: str, arguments: dict[str, Any]) -> list[TextContent]:
    # TODO 2: run the tool of this name, and return [TextContent(type="text", text=<its result as JSON>)].
    # TODO 2：执行这个名称的工具，返回 [TextContent(type="text", text=<结果的 JSON 文本>)]。
    raise NotImplementedError("call_tool is not written yet")
${main}`;
  const solution = `# A right solution, on the SDK's low-level server, which takes any JSON Schema.
${top}
FUNCTIONS: dict[str, Callable[[Any], object]] = {
${tools.map((tool) => `    ${quoted(tool.name)}: ${tool.function},\n`).join("")}}


@server.list_tools()
async def list_tools() -> list[Tool]:
    return [Tool(inputSchema=each["parameters"], **each) for each in DEFINITIONS]


@server.call_tool()
async def call_tool(name: str, arguments: dict[str, Any]) -> list[TextContent]:
${ANSWER}${main}`;
  return {
    language: "python",
    ending: ".py",
    starter: starter.replace("from collections.abc import Callable\n", ""),
    requirements: ["requirements.txt", "mcp>=1.20,<2\n"],
    solution,
    faults: FAULTS,
    equivalents: { "server: Server('tools') → Server('toolsX')": ANY_NAME },
  };
}

const placeholder = (tool: NamedTool): string =>
  `${commentOn(tool, "#")}def ${tool.function}(arguments: dict[str, Any]) -> object:\n    return {"simulated": True, "arguments": arguments}\n`;
