import { expect, test } from "vitest";
import { hostFor, notebookOf } from "./host.ts";

// A comment names each line that a trace may point at.
const SOURCE = `import asyncio, contextlib, dataclasses
def tool():
    time = "9" + str(0)  # time
    return {  # tool
        "ok": True,  # ok
        "time": time,
    }
def refuse(why):
    return {"ok": False, "error": why}  # refuse
def passes_on():
    result = tool()
    return result
def changes():
    result = tool()
    result["ok"] = False  # changes
    return result
def refuses():
    return refuse("no")  # refuses
def cleans_up():
    try:
        with contextlib.nullcontext():
            return [1]  # cleans_up
    finally:
        refuse("later")
def forgets():
    if not tool: return 1
    tool()  # forgets
def says_no():
    return False  # says_no
def relays():
    answer = says_no()
    tool()
    return answer
async def waits():
    await asyncio.sleep(0.001)
    return await asyncio.to_thread(tool)
def swallows():
    try:
        {}["key"]  # swallows
    except Exception:
        return refuse("bad")
def left_above():
    return None  # left_above
    """Notes."""
    tool()  # dead
def cautious():
    for _ in (each for each in [1]): pass
    if tool: return 1  # cautious
    else: return 2
    raise AssertionError
@dataclasses.dataclass
class Result:
    time: str
class Session:
    def __init__(self):
        self.n = 1
    def method(self):
        time = str(self.n) + "!"  # field
        return Result(time=time)  # method
def run(name):
    return globals()[name]()`;
const driver = "def method(host): return {'value': host.find('Session')().method()}";

test.for([{ "work.py": SOURCE }, notebookOf("x = 1", SOURCE)])(
  "a trace names the lines that matter (%#)",
  async (files) => {
    const program = await hostFor(files, { driver }).load({ trace: true });
    const traceOf = async (name: string) => {
      const { outcome } = await (name === "method" ? program.drive(name) : program.call("run", name));
      const named = (_: string, value: { line?: number; file?: string }) =>
        value?.line
          ? value.file?.match(/^work\.(py|ipynb\[2\])$/) && SOURCE.split("\n")[value.line - 1]?.split("# ")[1]
          : value;
      const { kind, value, ...trace } = JSON.parse(JSON.stringify(outcome, named));
      return trace;
    };
    const made = { at: "tool", fieldsAt: { ok: "ok", time: "time" } };
    const expected = {
      passes_on: made,
      changes: { at: "tool", fieldsAt: { ok: "changes", time: "time" } },
      refuses: { at: "refuse", fieldsAt: { error: "refuses" } },
      cleans_up: { at: "cleans_up", fieldsAt: {} },
      forgets: { at: "forgets", fieldsAt: {} },
      relays: { at: "says_no", fieldsAt: {} },
      left_above: { at: "left_above", fieldsAt: {}, unreachable: "dead" },
      cautious: { at: "cautious", fieldsAt: {} },
      method: { at: "method", fieldsAt: { time: "field" } },
      waits: made,
    };
    for (const [name, trace] of Object.entries(expected)) expect.soft(await traceOf(name), name).toEqual(trace);
    expect((await traceOf("swallows")).caught).toMatchObject({ name: "KeyError", at: "swallows" });
  },
);
