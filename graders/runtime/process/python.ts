import { realpathSync } from "node:fs";
import { basename, resolve } from "node:path";
import { onExit } from "signal-exit";
import which from "which";
import { GraderError } from "../../base/errors.ts";
import { parseJson } from "../../base/json.ts";
import { text } from "../../base/text.ts";
import { killTree } from "./kill-tree.ts";
import { onLines } from "./lines.ts";
import { start, within } from "./start.ts";

export interface Python {
  /** The interpreter itself, past any launcher or version manager's shim. */
  readonly executable: string;
  readonly version: string;
  /** Its installation and, if it is in one, its virtual environment. */
  readonly folders: readonly string[];
}

// On Windows a virtual environment has no `python3`, so that name would lead past it.
const COMMANDS = process.platform === "win32" ? ["python", "py", "python3"] : ["python3", "python", "py"];
const PROBE_MS = 60_000;
const OLDEST_MINOR = 10;

// One line that Python 2 can run too. Text goes as code points, so that no console encoding is involved.
const PROBE = [
  "import sys",
  "paths = [sys.executable, sys.prefix, getattr(sys, 'base_prefix', sys.prefix)]",
  "print([list(sys.version_info[:3])] + [[ord(c) for c in path] for path in paths])",
].join("; ");

const found = new Map<string | undefined, Promise<Python>>();

/** Finds an interpreter by running it: on Windows, `python3` may be a stub that only advertises the Store. */
export function findPython(chosen?: string): Promise<Python> {
  const python = found.get(chosen) ?? search(chosen === undefined ? COMMANDS : [chosen]);
  found.set(chosen, python);
  python.catch(() => found.delete(chosen));
  return python;
}

/**
 * The first choice without running it, where its real name already says what it is (`python3.12`), as on most Linux and
 * macOS machines. A version manager's shim or a Store stub has no such name.
 */
export function pythonByName(chosen = COMMANDS[0] ?? ""): string | undefined {
  const path = which.sync(chosen, { nothrow: true });
  const minor = path && /^python3\.(\d+)$/.exec(basename(realpathSync(path)))?.[1];
  return path && Number(minor) >= OLDEST_MINOR ? resolve(path) : undefined;
}

async function search(commands: readonly string[]): Promise<Python> {
  let tooOld: Python | undefined;
  for (const command of commands) {
    const answer = await probe(command);
    if (!answer) continue;
    const [version, ...paths] = answer;
    const [executable = command, ...folders] = paths.map((path) => String.fromCodePoint(...path));
    const python = { executable, version: version.join("."), folders: [...new Set(folders)] };
    if (version[0] === 3 && (version[1] ?? 0) >= OLDEST_MINOR) return python;
    tooOld ??= python;
  }
  throw tooOld ? tooOldError(tooOld) : notFoundError(commands.join(", "));
}

type Answer = [version: number[], ...paths: number[][]];

/** A launcher may print lines of its own, and may leave a process behind that holds the pipe. */
async function probe(command: string): Promise<Answer | undefined> {
  const { child, stream, exited, letGo } = start(command, ["-E", "-s", "-c", PROBE], {
    stdio: ["ignore", "pipe", "ignore"],
  });
  const end = (): void => child && killTree(child);
  const forget = onExit(end);
  const answered = new Promise<Answer | undefined>((resolve) => {
    onLines(stream(1), (line) => {
      const answer = parseJson(line);
      if (Array.isArray(answer) && answer.length === 4 && answer.every(Array.isArray)) resolve(answer as Answer);
    });
    stream(1).once("close", () => resolve(undefined));
    void exited.then((failure) => failure && resolve(undefined));
  });
  const answer = await within(PROBE_MS, answered);
  forget();
  if (!answer) end();
  void letGo();
  return answer;
}

function tooOldError({ executable, version }: Python): GraderError {
  return new GraderError(
    text(
      `Python ${version} (${executable}) is too old. Install Python 3.10 or later from python.org, or name one with --python.`,
      `Python ${version}（${executable}）版本太旧。请从 python.org 安装 Python 3.10 或更新版本，或用 --python 指定解释器。`,
      `Python ${version}（${executable}）版本太舊。請從 python.org 安裝 Python 3.10 或更新版本，或用 --python 指定直譯器。`,
    ),
  );
}

function notFoundError(tried: string): GraderError {
  return new GraderError(
    text(
      `Python was not found (tried: ${tried}). Install Python 3.10 or later from python.org and open a new terminal, or name one with --python.`,
      `找不到 Python（已尝试：${tried}）。请从 python.org 安装 Python 3.10 或更新版本后重新打开终端，或用 --python 指定解释器。`,
      `找不到 Python（已嘗試：${tried}）。請從 python.org 安裝 Python 3.10 或更新版本後重新開啟終端機，或用 --python 指定直譯器。`,
    ),
  );
}
