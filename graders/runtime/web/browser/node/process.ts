import { EventEmitter } from "events";
import path from "path-browserify";
import { FOLDERS } from "../../folders.ts";

let folder = "/";
const nanoseconds = (): bigint => BigInt(Math.round(performance.now() * 1e6));
const output = (fd: number) => Object.assign(new EventEmitter(), { fd, write: (_text: string) => true });

function hrtime([seconds, rest] = [0, 0]): [number, number] {
  const passed = Number(nanoseconds()) - 1e9 * seconds - rest;
  return [Math.floor(passed / 1e9), passed % 1e9];
}

export default Object.assign(new EventEmitter(), {
  env: { HOME: FOLDERS.scratch, TMPDIR: FOLDERS.scratch } as Record<string, string | undefined>,
  argv: [],
  execArgv: [],
  execPath: "/node",
  exitCode: undefined,
  pid: 1,
  platform: "linux",
  arch: "wasm32",
  version: "v20.20.0",
  versions: { node: "20.20.0" },
  stdout: output(1),
  stderr: output(2),
  cwd: () => folder,
  chdir(to: string) {
    folder = path.resolve(folder, to);
  },
  nextTick: (work: (...args: unknown[]) => void, ...args: unknown[]) => queueMicrotask(() => work(...args)),
  hrtime: Object.assign(hrtime, { bigint: nanoseconds }),
  uptime: () => performance.now() / 1000,
  getuid: () => 0,
  getgid: () => 0,
  emitWarning() {},
});
