// What can't be made again is kept twice, so that damage to one file loses nothing.
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { GraderError } from "../../base/errors.ts";
import { readJsonFile } from "../../base/json-file.ts";
import { joinSentences, type Text, text } from "../../base/text.ts";
import { jsonDocument } from "../../report/json.ts";
import type { Folder } from "./folder.ts";

const FORMAT_VERSION = 1;

export class NewerFormat extends GraderError {}

/** `check` throws where the content is not what it should be. */
export function readVersioned<T>(path: string, check: (value: unknown, path: string) => T): T {
  const schema = { type: "object", required: ["formatVersion"], properties: { formatVersion: { type: "integer" } } };
  const value = readJsonFile<{ formatVersion: number }>(path, schema);
  const { formatVersion } = value;
  if (formatVersion === FORMAT_VERSION) return check(value, path);
  throw new NewerFormat(
    text(
      `${path} has format version ${formatVersion}, and this toolgrade reads version ${FORMAT_VERSION}. Update toolgrade, or use another folder.`,
      `${path} 的格式版本是 ${formatVersion}，而当前的 toolgrade 只能读取版本 ${FORMAT_VERSION}。请更新 toolgrade，或改用别的文件夹。`,
      `${path} 的格式版本是 ${formatVersion}，而目前的 toolgrade 只能讀取版本 ${FORMAT_VERSION}。請更新 toolgrade，或改用其他資料夾。`,
    ),
  );
}

export const versioned = (content: object): object => ({ formatVersion: FORMAT_VERSION, ...content });

export class TwiceKept<T extends object> {
  readonly name: string;
  readonly #copy: string;
  readonly #check: (value: unknown, path: string) => T;
  readonly #remedy: (folder: string) => Text;

  /** `remedy` says what to do where neither file can be read. */
  constructor(name: string, check: (value: unknown, path: string) => T, remedy: (folder: string) => Text) {
    this.name = name;
    this.#copy = join("state", `copy-of-${name}`);
    this.#check = check;
    this.#remedy = remedy;
  }

  read(folder: string): T | undefined {
    const readings = [this.name, this.#copy].filter((name) => existsSync(join(folder, name)));
    let damage: GraderError | undefined;
    for (const name of readings) {
      const read = this.#attempt(join(folder, name));
      if (!(read instanceof GraderError)) return read;
      damage ??= read;
    }
    if (damage) throw new GraderError(joinSentences(damage.text, this.#remedy(folder)));
    return undefined;
  }

  /** Where the file was damaged it is set aside, and the result says so. */
  async save(folder: Folder, content: T): Promise<Text | undefined> {
    const path = join(folder.path, this.name);
    const isDamaged = existsSync(path) && this.#attempt(path) instanceof GraderError;
    if (isDamaged) await folder.save(`${this.name}.damaged`, readFileSync(path));
    const document = jsonDocument(versioned(content));
    for (const name of [this.name, this.#copy]) await folder.saveSynced(name, document);
    return isDamaged ? recovered(this.name) : undefined;
  }

  #attempt(path: string): T | GraderError {
    try {
      return readVersioned(path, this.#check);
    } catch (error) {
      if (error instanceof NewerFormat || !(error instanceof GraderError)) throw error;
      return error;
    }
  }
}

const recovered = (name: string): Text =>
  text(
    `${name} was damaged, and has been recovered from its copy. The damaged file is ${name}.damaged.`,
    `${name} 已损坏，现已从副本恢复。损坏的文件另存为 ${name}.damaged。`,
    `${name} 已損毀，現已從副本復原。損毀的檔案另存為 ${name}.damaged。`,
  );
