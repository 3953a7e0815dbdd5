import { expect, test } from "vitest";
import type { Program } from "../../../graders/runtime/program.ts";
import { hostFor, notebookOf, resultOf } from "./host.ts";

const EVALUATES = "def run(source):\n    return eval(source)";
const value = async (program: Program, source: string) => resultOf(await program.call("run", source));
const passedOver = ({ loaded }: Program) =>
  loaded.passedOver?.map(({ what, error: { name, at } }) => `${what} ${at?.file}:${at?.line} ${name}`);

test("IPython's syntax is read, and Python's own is left alone", async () => {
  const cells = notebookOf(
    "%matplotlib inline\n!echo it's (\nlen?\n?len\npip install x\nif True:\n    !ls \\\n  -l",
    "listed = !ls\nb, c = %sx ls\n%time one = 1\ntwo = %time one + 1",
    "%%time\nthree = 3\n%env A=x{three}\n%env B $two",
    "%%bash\nexit 'a",
    's = """\n%a\n!b \\""" c?\n"""\nrest = (7\n% 4\n!= 3) # it\'s (\n!ls',
    "  indented = 1\n  display(indented)",
    "from __future__ import annotations",
    "def later(a: Later): ...\nimport os\nfrom IPython.display import Markdown, display\ndisplay(Markdown('x'))",
    "%%writefile pkg/helper.py\nn = 1",
    "%%writefile -a pkg/helper.py\nn += 1",
    "%cd pkg\nfrom helper import n\n%run helper.py",
    EVALUATES,
  );
  const runner = hostFor(cells);
  await runner.load({});
  const program = await runner.load({});
  expect(passedOver(program)).toEqual([]);
  expect(await value(program, "[listed, two, os.environ['A'], os.environ['B'], s.split(), rest, n]")).toEqual([
    [],
    2,
    "x3",
    "2",
    ["%a", "!b", '"""', "c?"],
    false,
    2,
  ]);
});

test("what fails, exits, asks or waits for ever costs only itself, and the last definition counts", async () => {
  const program = await hostFor(
    notebookOf(
      "def run(source): return 'draft'",
      "this is prose, isn't it",
      "import absent_one, json\n1 / 0\nraise SystemExit\ninput()\nassert False\nreturn 1",
      "while True:\n    try: input()\n    except Exception: pass\nimport os",
      "os._exit(0)\nos._exit(0)",
      EVALUATES,
    ),
  ).load({});
  expect(passedOver(program)).toEqual([
    "cell work.ipynb[2]:1 SyntaxError",
    "statement work.ipynb[3]:1 ModuleNotFoundError",
    "statement work.ipynb[3]:2 ZeroDivisionError",
    "statement work.ipynb[3]:3 SystemExit",
    "statement work.ipynb[3]:4 EOFError",
    "statement work.ipynb[3]:5 AssertionError",
    "statement work.ipynb[3]:6 SyntaxError",
    "statement work.ipynb[4]:2 Stalled",
    "statement work.ipynb[5]:1 Stalled",
    "statement work.ipynb[5]:2 Stalled",
  ]);
  const answer = await program.call("run", "json.dumps(1)");
  expect(resultOf(answer)).toBe("1");
  expect(answer.incidents?.map(({ kind }) => kind)).toEqual(["absent-import"]);
});

test("top-level awaits, asyncio.run and later calls share one loop", async () => {
  const runner = hostFor(
    notebookOf(
      "import asyncio, contextlib, nest_asyncio\nnest_asyncio.apply()",
      "async def here(): return asyncio.get_running_loop()\nasync def items(): yield await here()",
      "loops = [await here()]\nloops += [asyncio.run(here()), asyncio.get_event_loop().run_until_complete(here())]",
      "async for each in items(): loops.append(each)\nasync with contextlib.AsyncExitStack(): loops.append(await here())",
      "task = asyncio.create_task(here())\nloops.append(await task)",
      "async def run(): return [len(loops), set(loops) == {await here()}, asyncio.run(asyncio.sleep(0, 'nested'))]",
    ),
  );
  await runner.load({});
  expect(resultOf(await (await runner.load({})).call("run"))).toEqual([6, true, "nested"]);
});

test("a call that needs what was passed over is told the first error of the chain", async () => {
  const source = "def run(uses):\n    try: return uses and client\n    except Exception: return 'hidden'";
  const program = await hostFor(notebookOf("x = 1\nimport absent_one", "client = absent_one.make()", source)).load({});
  const needs = async (uses: boolean) =>
    (await program.call("run", uses)).incidents?.filter(({ kind }) => kind === "needed");
  expect(await needs(false)).toEqual([]);
  expect(await needs(true)).toMatchObject([
    { error: { culprit: "absent_one", at: { file: "work.ipynb[1]", line: 2 } } },
  ]);
});

test.for<[string, string[], string, boolean]>([
  [
    "a table left unfinished",
    ["t = {}\nt['a'] = 1 / 0\nunused = 1\nunused += nope", "def run(): return t"],
    "[1]",
    true,
  ],
  ["a later draft that doesn't parse", ["def run(): pass", "def run()\n    return 1"], "[2]", true],
  ["the only draft", ["1 / 0", "def run()\n    return 1"], "[2]", false],
])("the load names what it needed: %s", async ([, cells, cell, ok]) => {
  const { loaded } = await hostFor(notebookOf(...cells)).load({});
  expect(loaded.ok).toBe(ok);
  expect(loaded.incidents).toMatchObject([{ kind: "needed", error: { at: { file: `work.ipynb${cell}` } } }]);
});

test("work that a cell only writes to a file is graded, at its cell", async () => {
  const program = await hostFor(notebookOf("%%writefile w.py\ndef run():\n    1 / 0", "!python w.py")).load({});
  expect(resultOf(await program.call("run"))).toMatchObject({ error: { at: { file: "work.ipynb[1]", line: 3 } } });
});

test("getpass and Colab's secrets give the lesson's variables", async () => {
  const driver = "def prepare(host, world): host.isolate({'A_KEY': 'a', 'B_KEY': 'b', 'B_ENDPOINT': 'e'}, 1)";
  const asks = "[getpass('B key: '), getpass('Your endpoint'), userdata.get('B_KEY'), userdata.get('MINE')]";
  const cells = notebookOf("from google.colab import drive, userdata\nfrom getpass import getpass", EVALUATES);
  expect(await value(await hostFor(cells, { driver }).load({}), asks)).toEqual(["b", "e", "b", "a"]);
});

const WORK = "def tool(): pass\nasync def run():\n    tool()\n    return os.environ['A']";
const commented = (cell: string) => cell.replace(/^/gm, "# ");
const COLAB = "# Commented out IPython magic to ensure Python compatibility.";

test.for(
  Object.entries({
    Jupyter: `# In[1]:\n\nget_ipython().run_line_magic('env', 'A=1')\nimport os\n# In[2]:\n\nsome prose (\n# In[ ]:\n\nget_ipython().run_cell_magic('time', '', ${JSON.stringify(WORK)})`,
    Colab: `"""work.ipynb\n\nAutomatically generated by Colab.\n\n"""\n\n!pip install x\nimport os\n\nsome prose (\n\n${COLAB}\n# %env A=1\n\n${COLAB}\n${commented(`%%time\n${WORK}`)}\n\nawait run()`,
    "VS Code": `# %%\n%env A=1\nimport os\n# %% [markdown]\n# Hi\n# %%\nsome prose (\n# %%\n${WORK}`,
    jupytext: `# ---\n# jupyter:\n#   jupytext:\n# ---\n\n# %env A=1\n\n# +\n# %%writefile h.py\nn = 1\n\nimport os\n# -\n\nfrom h import os\n\nsome prose (\n\n# +\n# %%time\n${WORK}\n# -`,
  }),
)("a script that %s exported runs as its notebook", async ([, source]) => {
  const program = await hostFor({ "work.py": source }).load({});
  expect(program.loaded.passedOver).toMatchObject([{ what: "cell", error: { at: { code: "some prose (" } } }]);
  expect(await program.call("run")).toMatchObject({ outcome: { value: "1" }, toolCalls: [{ name: "tool" }] });
});
