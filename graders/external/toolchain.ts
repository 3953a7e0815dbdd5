// Turns the words of an instructor's command into something that can be launched, here and in the sandbox.
import { existsSync } from "node:fs";
import { delimiter, dirname, isAbsolute, join } from "node:path";
import which from "which";
import { GraderError } from "../base/errors.ts";
import { text } from "../base/text.ts";
import type { Command } from "../runtime/process/launch.ts";
import { findPython } from "../runtime/process/python.ts";
import { SYSTEM_PATH } from "../runtime/sandbox/bubblewrap.ts";
import type { RunSettings } from "../runtime/settings.ts";
import type { ProgramKind } from "../schemas/config.generated.ts";

export async function commandOf(
  [word = "", ...args]: readonly string[],
  { toolchain = [], env }: ProgramKind,
  cwd: string,
  settings: RunSettings,
): Promise<Command> {
  const missing = toolchain.find((folder) => !existsSync(folder));
  if (missing !== undefined) throw noToolchain(missing);
  const own = toolchain.flatMap((folder) => [join(folder, "bin"), folder]);
  // A relative folder on the PATH could be a submission.
  const usual = (process.env.PATH ?? "").split(delimiter).filter(isAbsolute);
  const { runtime, program, needs } = await locate(word, [...own, ...usual], settings);
  const beside = isAbsolute(program) ? [dirname(program)] : [];
  const PATH = [...own, ...beside, ...(settings.sandbox ? SYSTEM_PATH : usual)].join(delimiter);
  return {
    runtime,
    program,
    args,
    env: { PATH, LC_ALL: "C.UTF-8", PYTHONUTF8: "1", ...env },
    cwd,
    needs: [...needs, ...toolchain],
    channel: "standard",
  };
}

async function locate(
  word: string,
  folders: readonly string[],
  { python, nodeModules }: RunSettings,
): Promise<Pick<Command, "runtime" | "program" | "needs">> {
  if (word === "node")
    return { runtime: "node", program: process.execPath, needs: [process.execPath, nodeModules ?? []].flat() };
  if (word === "python" || word === "python3") {
    const found = await findPython(python);
    return { runtime: "python", program: found.executable, needs: [found.executable, ...found.folders] };
  }
  if (/[\\/]/.test(word) && !isAbsolute(word)) return { runtime: "other", program: word, needs: [] };
  const program = await which(word, { path: folders.join(delimiter), nothrow: true });
  if (program === null) throw noToolchain(word);
  return { runtime: "other", program, needs: [program] };
}

/** A shell's and the loader's exit code for a program, or a library of it, that isn't there. */
export const NOT_FOUND = 127;

export function noToolchain(what: string): GraderError {
  return new GraderError(
    text(
      `The toolchain for this kind of program is missing: ${what}. Install it, and name its folders under "toolchain" in the course's "programs".`,
      `缺少运行这类程序所需的工具链：${what}。请先安装，并在课程配置 "programs" 的 "toolchain" 里写明它的文件夹。`,
      `缺少執行這類程式所需的工具鏈：${what}。請先安裝，並在課程設定 "programs" 的 "toolchain" 裡寫明它的資料夾。`,
    ),
  );
}
