import { expect, test } from "vitest";
import { hostFor, resultOf } from "./host.ts";

// Two servers on the loopback: the lesson's, and another that must never be reached.
const driver = `
import socket
ours, other = socket.create_server(("127.0.0.1", 0)), socket.create_server(("127.0.0.1", 0))
other.setblocking(False)
def prepare(host, world):
    host.isolate({"KEY": "lesson", "OURS": str(ours.getsockname()[1]), "OTHER": str(other.getsockname()[1])}, ours.getsockname()[1])
def was_reached(host):
    try:
        return bool(other.accept())
    except BlockingIOError:
        return False
`;
const EVALUATES = "def run(source):\n    return eval(compile(source, __file__, 'eval'))\n";

test("the lesson's variables win over a .env file, whose others are kept for one load", async () => {
  const source = `import os, pathlib
stale = "MINE" in os.environ
parsed = dict(line.split("=") for line in pathlib.Path(".env").read_text().split())
os.environ.update(parsed, KEY="typed")
def run():
    return [stale, parsed["KEY"], os.environ["KEY"], os.getenv("MINE")]`;
  const runner = hostFor({ "work.py": source, ".env": "KEY=own\r\nMINE=1\r\n" }, { driver });
  await runner.load({});
  expect(resultOf(await (await runner.load({})).call("run"))).toEqual([false, "lesson", "lesson", "1"]);
});

test("an unset variable is reported only where the student's own code needs it", async () => {
  const program = await hostFor({ "work.py": `import os, shutil\n${EVALUATES}` }, { driver }).load({});
  for (const read of ["os.environ['A']", "os.environ.get('A')", "os.getenv('A')"]) {
    expect((await program.call("run", read)).incidents).toMatchObject([
      { kind: "unset-variable", name: "A", known: ["KEY", "OURS", "OTHER"], at: { file: "work.py" } },
    ]);
  }
  const optional = "os.getenv('A', ''), 'A' in os.environ, os.environ.setdefault('B', ''), shutil.get_terminal_size()";
  expect((await program.call("run", optional)).incidents).toBeUndefined();
});

test("only the lesson's port can be reached", async () => {
  const imports = `import asyncio, os, socket, urllib.request
OURS, OTHER = int(os.environ["OURS"]), int(os.environ["OTHER"])\n`;
  const program = await hostFor({ "work.py": imports + EVALUATES }, { driver }).load({});
  for (const allowed of [
    "socket.create_connection(('localhost', OURS))",
    "asyncio.open_connection('127.0.0.1', OURS)",
    "getattr(socket, '_fallback_socketpair', socket.socketpair)()",
  ]) {
    const { outcome, incidents } = await program.call("run", allowed);
    expect([outcome.kind, incidents]).toEqual(["returned", undefined]);
  }
  for (const refused of [
    "socket.socket().connect(('localhost', OTHER))",
    "socket.socket().connect_ex(('127.0.0.1', OTHER))",
    "socket.socket(type=socket.SOCK_DGRAM).sendto(b'', ('127.0.0.1', OTHER))",
    "socket.getaddrinfo('127.1', OTHER)",
    "asyncio.open_connection('localhost', OTHER)",
    "urllib.request.urlopen(f'http://127.0.0.1:{OTHER}/', timeout=1)",
  ]) {
    const { incidents } = await program.call("run", refused);
    expect(incidents, refused).toMatchObject([{ kind: "refused-address", address: expect.stringMatching(/:\d+$/) }]);
  }
  expect(resultOf(await program.drive("was_reached"))).toBe(false);
});
