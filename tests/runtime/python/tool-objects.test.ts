import { expect, test } from "vitest";
import { hostFor, resultOf } from "./host.ts";

// The shapes of LangChain's StructuredTool and BaseTool and of the Agents SDK's FunctionTool. None can be called.
const driver = `
import builtins
class Holder:
    def __init__(self, func=None): self.func = func
    def invoke(self, city): return (self.func or self._run)(city)
class Closure:
    def __init__(self, the_func):
        self.on_invoke_tool = lambda city: the_func(city)
        self.invoke = self.on_invoke_tool
builtins.Holder, builtins.Closure = Holder, Closure
`;

test.for([
  "@Closure\ndef tool(city): pass",
  "def look_up(city): pass\ntool = Closure(look_up)",
  "def look_up(city): pass\ntool = Holder(look_up)",
  "class Own(Holder):\n    def _run(self, city): pass\ntool = Own()",
])("a framework's object is the tool: %s", async (source) => {
  const runner = hostFor({ "work.py": `${source}\ndef run(): return tool.invoke("Oslo")` }, { driver });
  const program = await runner.load({ stubs: { tool: { returns: "stub" } } });
  expect(program.loaded.names.tool).toMatchObject({ state: "found", at: { file: "work.py" } });
  const answer = await program.call("run");
  expect([resultOf(answer), answer.toolCalls]).toMatchObject(["stub", [{ arguments: { city: "Oslo" } }]]);
});
