// A lesson's known faults: edits to a solution, or whole submissions with a fault.json.

import { existsSync, readdirSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { GraderError } from "../../base/errors.ts";
import { fieldError, readJsonFile } from "../../base/json-file.ts";
import { suggestion } from "../../base/suggest.ts";
import { joinSentences, type Text, text } from "../../base/text.ts";
import { readTextFile } from "../../base/text-file.ts";
import { copyTree } from "../../base/trees.ts";
import type { Lesson } from "../../lesson/lesson.ts";
import type { Fault } from "../../schemas/fault.generated.ts";
import faultSchema from "../../schemas/fault.schema.json" with { type: "json" };
import { applyEdit } from "./apply-edit.ts";
import { FAULT_ENDING, type FaultFile, lineError, parseFault } from "./fault-file.ts";

export interface KnownFault extends Omit<FaultFile, "edits"> {
  readonly name: string;
  /** From the lesson's folder down. */
  readonly where: string;
  /** The folder that it is a copy of, but for the changed files. */
  readonly base: string;
  readonly changed: ReadonlyMap<string, string>;
}

export const isSampleName = (name: string): boolean => !/^(\.|__pycache__$|node_modules$)/.test(name);

export function knownFaults(lesson: Lesson): KnownFault[] {
  const folder = join(lesson.folder, "faults");
  const names = existsSync(folder) ? readdirSync(folder).filter(isSampleName).sort() : [];
  return names.flatMap((name) => {
    if (statSync(join(folder, name)).isDirectory()) return wholeFault(name, lesson);
    return name.endsWith(FAULT_ENDING) ? editedSolution(name, lesson) : [];
  });
}

/** Writes the fault as a student would hand it in. */
export function writeFault({ base, changed }: KnownFault, to: string): void {
  const filter = (path: string): boolean => ![...changed.keys()].some((file) => join(base, file) === path);
  copyTree(base, to, filter);
  for (const [file, source] of changed) writeFileSync(join(to, file), source);
}

/** Writes every fault into a folder of its name, and returns those folders. Nothing is overwritten. */
export function writeFaults(lesson: Lesson, parent: string): string[] {
  const folders = new Map(knownFaults(lesson).map((fault) => [join(parent, fault.name), fault]));
  const taken = [...folders.keys()].find(existsSync);
  if (taken !== undefined)
    throw new GraderError(
      text(
        `${taken} already exists, and nothing is overwritten. Choose another folder.`,
        `${taken} 已经存在，不会覆盖其中的内容。请另选一个文件夹。`,
        `${taken} 已經存在，不會覆寫其中的內容。請另選一個資料夾。`,
      ),
    );
  for (const [folder, fault] of folders) writeFault(fault, folder);
  return [...folders.keys()];
}

function wholeFault(name: string, lesson: Lesson): KnownFault {
  const base = join(lesson.folder, "faults", name);
  const path = join(base, "fault.json");
  const { rule, ...fault } = readJsonFile<Fault>(path, faultSchema);
  const unknown = unknownCheck(fault.fails, lesson);
  if (unknown) throw fieldError(path, "/fails", unknown.en);
  return { ...fault, rules: rule ? [rule] : [], name, where: `faults/${name}`, base, changed: new Map() };
}

function editedSolution(fileName: string, lesson: Lesson): KnownFault {
  const path = join(lesson.folder, "faults", fileName);
  const { edits, ...fault } = parseFault(readTextFile(path), path);
  const unknown = unknownCheck(fault.fails, lesson);
  if (unknown) throw lineError(path, undefined, unknown);
  const [solution = ""] = edits[0]?.file.split("/") ?? [];
  const base = join(lesson.folder, "solutions", solution);
  const changed = new Map<string, string>();
  for (const edit of edits) {
    const [first, ...rest] = edit.file.split("/");
    const file = rest.join("/");
    const isThere = rest.length > 0 && existsSync(join(base, file)) && statSync(join(base, file)).isFile();
    if (first !== solution || edit.file.split("/").includes("..") || !isThere)
      throw lineError(path, edit.line, notInSolution(edit.file));
    changed.set(file, applyEdit(changed.get(file) ?? readTextFile(join(base, file)), edit, path));
  }
  return { ...fault, name: fileName.slice(0, -FAULT_ENDING.length), where: `faults/${fileName}`, base, changed };
}

function unknownCheck(fails: readonly string[], { checks }: Lesson): Text | undefined {
  const ids = checks.map(({ id }) => id);
  const id = fails.find((each) => !ids.includes(each));
  if (id === undefined) return undefined;
  return joinSentences(
    text(
      `lesson.json has no check "${id}".`,
      `lesson.json 里没有“${id}”这项检查。`,
      `lesson.json 裡沒有「${id}」這項檢查。`,
    ),
    suggestion(id, ids),
  );
}

const notInSolution = (file: string): Text =>
  text(
    `solutions/${file} can't be edited. A fault edits existing files, all of one solution, named as in: file: python/main.py`,
    `无法改动 solutions/${file}。一个已知错误只能改动同一份答案里现有的文件，写法如：file: python/main.py`,
    `無法改動 solutions/${file}。一個已知錯誤只能改動同一份解答裡現有的檔案，寫法如：file: python/main.py`,
  );
