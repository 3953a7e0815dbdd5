// What a contained program can see of the machine's files.
import { existsSync, readFileSync, realpathSync, statSync } from "node:fs";
import { homedir, tmpdir } from "node:os";
import { basename, dirname, isAbsolute, join } from "node:path";
import { GraderError } from "../../base/errors.ts";
import { packagePath } from "../../base/package.ts";
import { text } from "../../base/text.ts";
import type { Command } from "../process/launch.ts";
import { type Mount, planMounts } from "./mounts.ts";

const SYSTEM = [
  ...["/usr", "/bin", "/sbin", "/lib", "/lib64"],
  ...["/etc/ld.so.cache", "/etc/alternatives", "/etc/ssl/certs", "/etc/pki/ca-trust", "/etc/pki/tls/certs"],
];

/** An installation's folder may hold much else: it can be `~/.local`, or a course's folder after `venv .`. */
const PARTS_OF_PYTHON = ["bin", "lib", "lib64", "pyvenv.cfg", "ssl", "share/zoneinfo"];

/** Where a cluster's modules keep the libraries that their interpreters load. */
export function libraryPath(): string[] {
  return (process.env.LD_LIBRARY_PATH ?? "").split(":").filter(isAbsolute);
}

export function viewOf({ runtime, needs }: Command, hide: readonly string[]): Mount[] {
  const isPython = (path: string): boolean => runtime === "python" && existsSync(join(path, "lib"));
  const shown = [
    ...SYSTEM,
    ...libraryPath(),
    ...(runtime === "node" ? nodeLibraries() : []),
    ...needs.flatMap((path) => (isPython(path) ? PARTS_OF_PYTHON.map((part) => join(path, part)) : [path])),
  ];
  const hidden = [
    ...hide,
    homedir(),
    tmpdir(), // The other students' workspaces.
    "/usr/src", // Where container images keep their projects.
    packagePath(),
    ...needs.filter((path) => basename(path) === "node_modules").map((path) => join(path, "toolgrade")),
  ];
  const plan = planMounts(shown, hidden);
  const clash = plan.find((mount) => plan.some(({ kind, path }) => kind !== mount.kind && path === mount.path));
  if (clash) throw neededAndHidden(clash.path);
  return plan;
}

/** A job of root's runs as a stranger, to whom a private folder of packages would look like a student's wrong import. */
export function checkReadableByAll(plan: readonly Mount[]): void {
  const closed = plan.find(({ kind, path }) => kind === "shown" && (statSync(path).mode & 0o004) === 0)?.path;
  if (closed === undefined) return;
  throw new GraderError(
    text(
      `Student code needs ${closed}, but runs as a user who may not read it. Open it with chmod -R a+rX.`,
      `学生代码需要用到 ${closed}，但运行它的用户没有读取权限。请用 chmod -R a+rX 开放读取权限。`,
      `學生程式需要用到 ${closed}，但執行它的使用者沒有讀取權限。請用 chmod -R a+rX 開放讀取權限。`,
    ),
  );
}

let libraries: string[] | undefined;

/** Conda's Node loads libraries of its own. The host runs on this very Node, so they are loaded here too. */
function nodeLibraries(): string[] {
  if (libraries) return libraries;
  const loaded = readFileSync("/proc/self/maps", "utf8").match(/\/.*\.so[.\d]*$/gm) ?? [];
  libraries = [...new Set(loaded.map(dirname))];
  // Node finds them by this name, which may be a link.
  const beside = join(process.execPath, "../../lib");
  if (existsSync(beside) && libraries.includes(realpathSync(beside))) libraries.push(beside);
  return libraries;
}

function neededAndHidden(path: string): GraderError {
  return new GraderError(
    text(
      `${path} must be hidden from student code, which also needs it in order to run. Keep interpreters and packages in a folder of their own.`,
      `${path} 必须对学生代码隐藏，但学生代码运行时又需要它。请把解释器和软件包放在单独的文件夹里。`,
      `${path} 必須對學生程式隱藏，但學生程式執行時又需要它。請把直譯器和套件放在獨立的資料夾裡。`,
    ),
  );
}
