import { expect, test } from "vitest";
import { hostFor, resultOf } from "./host.ts";

// A pause of an hour that was really taken would be a time-out. The driver's `library` is not the student's code.
const driver = `
import builtins, time
def library(action):
    action()
    time.sleep(3600)
def prepare(host, world):
    builtins.library, builtins.ask = library, lambda: host.ask("service", None)
`;
const SOURCE = `import asyncio, threading, time
from concurrent.futures import ThreadPoolExecutor
def tool(): pass
def plain():
    ask()
    time.sleep(3600)
def countdown():
    ask()
    for _ in range(100): time.sleep(1)
def in_a_library(): library(ask)
def in_a_thread(): ThreadPoolExecutor().submit(plain).result()
def after_the_tool():
    try: tool()
    except Exception: time.sleep(3600)
async def awaited():
    ask()
    await asyncio.sleep(40)
def until_a_deadline():
    deadline, tries = time.monotonic() + 7000, 0
    while time.monotonic() < deadline:
        plain()
        tries += 1
    return tries
def watched():
    barks = []
    ask()
    watchdog = threading.Thread(target=lambda: barks.append(time.sleep(3600)))
    watchdog.start()
    watchdog.join(0.05)
    return barks
def run(name): return globals()[name]()
plain()`;

test("a pause after an attempt is free, wherever it is taken, and a watchdog's is not cut short", async () => {
  const program = await hostFor({ "work.py": SOURCE }, { driver }).load({ stubs: { tool: { throws: "down" } } });
  expect(program.loaded.ending).toEqual({ kind: "finished" });
  for (const name of ["plain", "countdown", "in_a_library", "in_a_thread", "after_the_tool", "awaited"])
    expect(resultOf(await program.call("run", name)), name).toBeNull();
  expect(resultOf(await program.call("run", "until_a_deadline"))).toBe(2);
  expect(resultOf(await program.call("run", "watched"))).toEqual([]);
});
