// The Python host's worker: Pyodide, running the same package as the command line does.
import sources from "build:python-host";
import { loadPyodide, type PyodideAPI } from "pyodide";
import createPyodideModule from "pyodide/pyodide.asm.mjs";
import lock from "pyodide/pyodide-lock.json";
import { ZONE } from "../../../languages.ts";
import { FOLDERS } from "../../folders.ts";
import type { Boot } from "../supplies.ts";
import { type Disk, end, lack, runWorker, sendLines } from "../worker.ts";
import { zoneChanges } from "./zone-data.ts";

const HOST = "/toolgrade";
const CAN_WAIT = "Suspending" in WebAssembly;

runWorker<"python">(async (boot) => {
  const pyodide = await load(boot);
  const disk = diskOf(pyodide);
  for (const [file, source] of Object.entries(sources)) {
    disk.makeFolders(`${HOST}/${file}`.replace(/\/[^/]*$/, ""));
    pyodide.FS.writeFile(`${HOST}/${file}`, source);
  }
  const isRich = boot.snapshot !== undefined;
  const isKept = boot.snapshot?.isRich;
  if (!isKept) {
    pyodide.runPython(
      isRich ? "worker.import_common()" : `import sys; sys.path[0] = "${HOST}"; from toolgrade_host.web import worker`,
    );
  }
  return {
    disk,
    snapshot: isKept ? undefined : { memory: new Blob([pyodide.makeMemorySnapshot() as BlobPart]), isRich },
    open: (folder) => serve(pyodide, folder),
  };
});

/** Pyodide fetches its files itself. */
async function load({ library, compiled, snapshot }: Boot<"python">): Promise<PyodideAPI> {
  globalThis.fetch = async () => new Response(library);
  WebAssembly.instantiateStreaming = async (_, imports) => {
    const module = compiled as WebAssembly.Module;
    return { module, instance: await WebAssembly.instantiate(module, imports) };
  };
  return loadPyodide({
    indexURL: "file:///",
    createPyodideModule,
    lockFileContents: JSON.stringify({ info: lock.info, packages: {} }),
    jsglobals: {},
    env: { TZ: ZONE.posix, PYTHONHASHSEED: "0", PYTHONUTF8: "1", TMPDIR: FOLDERS.scratch, HOME: FOLDERS.scratch },
    stdin: () => null,
    stdout() {},
    stderr() {},
    _makeSnapshot: true,
    _loadSnapshot: snapshot?.memory.arrayBuffer(),
  });
}

function diskOf({ FS }: PyodideAPI): Disk {
  return {
    makeFolders: (path) => FS.mkdirTree(path),
    write: (path, bytes) => FS.writeFile(path, bytes),
    read: (path) => FS.readFile(path),
    list: (path) => FS.readdir(path).filter((name: string) => name !== "." && name !== ".."),
    look(path) {
      const { mode, ctime } = FS.lstat(path);
      return { isFolder: FS.isDir(mode), isFile: FS.isFile(mode), changedAt: Number(ctime) };
    },
  };
}

function serve(pyodide: PyodideAPI, folder: string): (line: string) => void {
  let replied: ((line: string) => void) | undefined;
  const reply = (): Promise<string> =>
    new Promise((resolve) => {
      replied = resolve;
    });
  const die = (error: unknown): void => {
    // The browser's own stack is shallower than a process's, and its overflow is fatal to Python.
    if (/call stack size|too much recursion/.test(String(error))) lack("stack");
    end(String(error));
  };
  const zone = (name: string): string => JSON.stringify(zoneChanges(name));
  const bridge = { send: sendLines, lack, end, zone, reply, can_wait: CAN_WAIT };
  const answer = pyodide.globals.get("worker").begin(bridge, folder);
  const run = async (line: string): Promise<void> => (CAN_WAIT ? answer.callPromising(line) : answer(line));
  let queue = Promise.resolve();
  return (line) => {
    if (!line.startsWith('{"op":"reply"')) queue = queue.then(() => run(line)).catch(die);
    else replied?.(line);
  };
}
