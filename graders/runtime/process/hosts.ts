// A host as a process of this machine.
import { packagePath } from "../../base/package.ts";
import type { HostLine } from "../hosted/runtime.ts";
import { type Interpreters, type Language, ZONE } from "../languages.ts";
import type { Command, StudentProcess } from "./launch.ts";
import { onLines } from "./lines.ts";
import { findPython, pythonByName } from "./python.ts";

const LAST_LINES_MS = 50;

export async function hostCommand(
  language: Language,
  interpreters: Interpreters,
  isContained: boolean,
): Promise<Omit<Command, "cwd">> {
  return { python: pythonHost, javascript: nodeHost }[language.id](interpreters, isContained);
}

async function pythonHost({ python: chosen }: Interpreters, isContained: boolean): Promise<Omit<Command, "cwd">> {
  // Only a sandbox needs to know the interpreter's folders.
  const named = isContained ? undefined : pythonByName(chosen);
  const { executable, folders } = named ? { executable: named, folders: [] } : await findPython(chosen);
  return {
    runtime: "python",
    program: executable,
    args: ["-X", "utf8", packagePath("dist/hosts/python/main.py")],
    env: { TZ: ZONE.posix, LC_ALL: "C.UTF-8", PYTHONHASHSEED: "0" },
    needs: [executable, ...folders, packagePath("dist/hosts/python")],
    channel: "standard",
    joinsJob: true,
  };
}

function nodeHost({ nodeModules }: Interpreters): Omit<Command, "cwd"> {
  return {
    runtime: "node",
    program: process.execPath,
    args: ["--experimental-vm-modules", "--no-warnings", packagePath("dist/hosts/node/host.cjs")],
    env: { TZ: ZONE.iana, LC_ALL: "C.UTF-8" },
    needs: [process.execPath, packagePath("dist/hosts/node"), ...(nodeModules ? [nodeModules] : [])],
    channel: "extra",
  };
}

export function asHostLine({ input, output, exited, files, complaints, kill }: StudentProcess): HostLine {
  return {
    send: (line) => void input.write(line),
    receive: (take) => onLines(output, take),
    stopReceiving: () => void output.destroy(),
    // Its last frames may still be on their way, and a descendant may hold the pipe open for ever.
    ended: new Promise((resolve) => {
      output.once("close", () => resolve());
      void exited.then(() => setTimeout(resolve, LAST_LINES_MS).unref());
    }),
    files,
    complaints,
    kill,
  };
}
