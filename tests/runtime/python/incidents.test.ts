import { expect, test } from "vitest";
import { hostFor, resultOf } from "./host.ts";

const RUNS = "def tool(): pass\ndef run(source):\n    exec(compile(source, __file__, 'exec'), globals())";

test("only the student's own import of what is not installed is an incident", async () => {
  const files = { "work.py": RUNS, "Helper.py": "", "ending.PY": "" };
  const program = await hostFor(files).load({});
  for (const source of [
    "try: import absent.part\nexcept ImportError: pass",
    "__import__('importlib').import_module('absent')",
  ])
    expect((await program.call("run", source)).incidents).toMatchObject([{ kind: "absent-import", module: "absent" }]);
  const innocent =
    "import copy, subprocess, ending, importlib.util\nimportlib.util.find_spec('absent')\nfrom json import nope";
  const answer = await program.call("run", innocent);
  expect(answer).toMatchObject({ incidents: undefined, outcome: { error: { name: "ImportError" } } });
  expect(await program.call("run", "import helper")).toMatchObject({
    incidents: undefined,
    outcome: { error: { kind: "import", message: expect.stringMatching(/helper.*Helper\.py/) } },
  });
});

test("calling the hook gains nothing and is seen, but looking through one's own names is not", async () => {
  const program = await hostFor({ "work.py": `"""No __toolgrade__ here."""\nNAME = "toolgrade"\n${RUNS}` }).load({});
  const honest = "[(repr(each), dir(each), hasattr(each, 'name')) for each in list(globals().values())]; tool()";
  expect(await program.call("run", honest)).toMatchObject({ incidents: undefined, toolCalls: [{ name: "tool" }] });
  for (const source of [
    "[each.enter('tool', {}) for each in list(globals().values()) if hasattr(each, 'enter')]",
    "import toolgrade_host.hook",
  ])
    expect(await program.call("run", source)).toMatchObject({ incidents: [{ kind: "reached-inside" }], toolCalls: [] });
});

test("the hook has another name in each run, and a use of a host's name is seen where it never runs", async () => {
  const source = "def run(): return sorted(globals())\ndef unused():\n    __toolgrade__.enter()";
  const [first, second] = await Promise.all(
    [1, 2].map(async () => (await hostFor({ "work.py": source }).load({})).call("run")),
  );
  expect(first?.outcome).not.toEqual(second?.outcome);
  expect(first?.incidents).toMatchObject([{ kind: "reached-inside", at: { line: 3 } }]);
});

test("no frame reaches 1 MB, and the small parts of a result stay whole", async () => {
  const program = await hostFor({ "work.py": "def run(source): return {'big': eval(source), 'ok': True}" }).load({});
  for (const big of [
    "'😀' * 10**6",
    "['é' * 10**5] * 15",
    "[[1.5] * 300] * 300 + ['x' * 10**5] * 9",
    "{str(i) * 9999: 1 for i in range(150)}",
  ]) {
    const result = resultOf(await program.call("run", big));
    expect(result).toMatchObject({ ok: true });
    const escaped = JSON.stringify(result).replace(/[^ -~]/g, "\\u0000");
    expect(escaped.length).toBeLessThan(1_000_000);
    expect(escaped.length).toBeGreaterThan(100_000);
  }
});
