import { existsSync, mkdirSync, readdirSync, readFileSync, rmdirSync, statSync } from "node:fs";
import { open, rename } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import { Writer } from "steno";
import { GraderError, messageOf } from "../../base/errors.ts";
import { joinSentences, text } from "../../base/text.ts";
import { removeTree } from "../../base/trees.ts";
import { type LOCKS, type Lock, lockFolder } from "./lock.ts";

/** What a file manager leaves in an empty folder, or a run that was killed before its first write. */
const NOT_CONTENT = /^(\.DS_Store|Thumbs\.db|desktop\.ini|lost\+found|\.?toolgrade-\w+\.(lock|json\.tmp))$/;

/** A folder of results, under a lock. Every file in it is whole: the old one or the new. */
export class Folder {
  readonly path: string;
  readonly #lock: Lock;

  private constructor(path: string, lock: Lock) {
    this.path = path;
    this.#lock = lock;
  }

  /** A folder that was made for the work goes again if nothing was written. */
  static async hold<T>(path: string, kind: keyof typeof LOCKS, work: (folder: Folder) => Promise<T>): Promise<T> {
    const isNew = !existsSync(path);
    const lock = await writing(path, () => {
      mkdirSync(path, { recursive: true });
      return lockFolder(path, kind);
    });
    try {
      return await work(new Folder(path, lock));
    } finally {
      await lock.release();
      if (isNew && readdirSync(path).length === 0) rmdirSync(path);
    }
  }

  save(name: string, content: string | Uint8Array): Promise<void> {
    return this.#replace(name, content, (path, bytes) => new Writer(path).write(bytes));
  }

  /** For what can't be made again: it is on the disk itself when this resolves. */
  saveSynced(name: string, content: string): Promise<void> {
    return this.#replace(name, content, writeSynced);
  }

  async #replace(name: string, content: string | Uint8Array, write: typeof writeSynced): Promise<void> {
    this.#lock.confirm();
    const path = join(this.path, name);
    await writing(path, async () => {
      const bytes = Buffer.from(content);
      if (existsSync(path) && readFileSync(path).equals(bytes)) return;
      mkdirSync(dirname(path), { recursive: true });
      await write(path, bytes);
    });
  }

  /** An empty folder says that some work has begun, until it is removed. */
  mark(name: string): Promise<unknown> {
    const path = join(this.path, name);
    return writing(path, async () => mkdirSync(path, { recursive: true }));
  }

  has(name: string): boolean {
    return existsSync(join(this.path, name));
  }

  remove(name: string): void {
    this.#lock.confirm();
    removeTree(join(this.path, name));
  }

  /** Only for a subfolder of `state`, where nobody keeps files of their own. */
  prune(subfolder: string, kept: ReadonlySet<string>): void {
    for (const name of this.has(subfolder) ? readdirSync(join(this.path, subfolder)) : []) {
      if (!kept.has(name)) this.remove(join(subfolder, name));
    }
  }
}

async function writeSynced(path: string, bytes: Buffer): Promise<void> {
  const temporary = join(dirname(path), `.${basename(path)}.tmp`);
  const file = await open(temporary, "w");
  await file
    .writeFile(bytes)
    .then(() => file.sync())
    .finally(() => file.close());
  await rename(temporary, path);
  // The new name is in the folder, which Windows and some network disks can't sync.
  const folder = await open(dirname(path), "r").catch(() => undefined);
  await folder?.sync().catch(() => undefined);
  await folder?.close();
}

/** `recordIn` gives nothing for a folder that is not of the kind that is about to be written. */
export function refuseForeign(path: string, recordIn: (path: string) => unknown): void {
  if (!existsSync(path)) return;
  if (statSync(path).isDirectory() && (recordIn(path) || readdirSync(path).every((name) => NOT_CONTENT.test(name))))
    return;
  throw foreign(path);
}

const DISK_FULL = text(
  "Free some space and run the same command: it goes on where it stopped.",
  "请腾出一些空间后再次运行同一条命令，评分会从中断处继续。",
  "請騰出一些空間後再次執行同一個指令，評分會從中斷處繼續。",
);
const NOT_WRITABLE = text(
  "Check the permissions, close any program that has it open, and run the same command.",
  "请检查权限，关闭正在使用它的程序，然后再次运行同一条命令。",
  "請檢查權限，關閉正在使用它的程式，然後再次執行同一個指令。",
);

async function writing<T>(path: string, write: () => Promise<T>): Promise<T> {
  try {
    return await write();
  } catch (cause) {
    if (cause instanceof GraderError) throw cause;
    const [why] = messageOf(cause).split(",");
    const isFull = ["ENOSPC", "EDQUOT"].includes((cause as NodeJS.ErrnoException).code ?? "");
    const problem = text(
      `Cannot write ${path} (${why}).`,
      `无法写入 ${path}（${why}）。`,
      `無法寫入 ${path}（${why}）。`,
    );
    throw new GraderError(joinSentences(problem, isFull ? DISK_FULL : NOT_WRITABLE), { cause });
  }
}

function foreign(path: string): GraderError {
  return new GraderError(
    text(
      `${path} holds something other than a toolgrade run, and was left as it is. Give --out a new or empty folder.`,
      `${path} 中已有其他内容，并非 toolgrade 的评分结果，因此未作改动。请用 --out 指定一个新的或空的文件夹。`,
      `${path} 中已有其他內容，並非 toolgrade 的評分結果，因此未做更動。請用 --out 指定一個新的或空的資料夾。`,
    ),
  );
}
