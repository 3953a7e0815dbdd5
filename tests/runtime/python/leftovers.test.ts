import { expect, test } from "vitest";
import { hostFor, resultOf } from "./host.ts";

test("what a load left is gone before the next, in the same host", async () => {
  const source = `import asyncio, builtins, multiprocessing, os, queue, socket, sqlite3, subprocess, sys, threading, time
from concurrent.futures import ThreadPoolExecutor
def spin():
    while True: pass
def nap():
    while True: time.sleep(60)
def run():
    earlier = getattr(builtins, "kept", None)
    found = [os.getpid(), threading.active_count(), os.environ.get("LEFT"), len(multiprocessing.active_children())]
    if earlier:
        # The grandchild holds the pipe open for as long as it lives.
        found += [os.read(earlier["pipe"], 99).decode(), earlier["file"].closed, earlier["task"].cancelled()]
        socket.create_server(("127.0.0.1", earlier["port"]))
    database = sqlite3.connect("data.db", timeout=0)
    database.executescript("begin exclusive; create table if not exists t (a); insert into t values (1), (2), (3); commit")
    cursor = database.execute("select * from t")
    grandchild = "import time; print(flush=True); time.sleep(60); print('alive')"
    child = subprocess.Popen([sys.executable, "-c", f"import subprocess, sys; sys.stdin.read(1); subprocess.run([sys.executable, '-c', {grandchild!r}])"], stdin=subprocess.PIPE, stdout=subprocess.PIPE)
    child.stdin.close()
    child.stdout.readline()
    pipe = os.dup(child.stdout.fileno())
    server, pool, file = socket.create_server(("127.0.0.1", 0)), ThreadPoolExecutor(), open("log", "w")
    port = server.getsockname()[1]
    pool.submit(int).result()
    if os.name == "posix": multiprocessing.get_context("fork").Process(target=nap).start()
    for target in (queue.Queue().get, threading.Event().wait, nap, spin): threading.Thread(target=target).start()
    threading.Timer(60, print).start()
    os.environ["LEFT"] = "1"
    builtins.kept = dict(locals())
    async def finish():
        builtins.kept["task"] = asyncio.create_task(asyncio.Event().wait())
        return found
    return finish()`;
  const runner = hostFor({ "work.py": source });
  const first = resultOf(await (await runner.load({})).call("run")) as unknown[];
  expect(resultOf(await (await runner.load({})).call("run"))).toEqual([first[0], 1, null, 0, "", true, true]);
});

test("a thread that can't be ended costs a new host, and nothing else", async () => {
  const source = `import threading
lock = threading.Lock()
lock.acquire()
waits = threading.Event()
threading.Thread(target=lambda: waits.set() or lock.acquire()).start()
waits.wait()
def run(): return threading.active_count()`;
  const runner = hostFor({ "work.py": source });
  for (const _ of [1, 2, 3]) expect(resultOf(await (await runner.load({})).call("run"))).toBe(2);
});
