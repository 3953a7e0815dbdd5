import { GraderError } from "../../base/errors.ts";
import { joinSentences, text } from "../../base/text.ts";
import type { Download, HandIn, Student } from "../types.ts";
import { itemAt } from "./disk.ts";
import { stemOf } from "./file-kinds.ts";
import { type FileItem, type Item, Refusal, type Work } from "./item.ts";
import { workIn } from "./layouts/layout.ts";
import { DOWNLOAD_ENTRIES } from "./limits.ts";
import { isReadable, NameReader, shown, spelledOut, unreadableNameError } from "./names.ts";
import { recognise } from "./recognise.ts";
import { withUniqueIds } from "./unique-ids.ts";
import { unpack } from "./unpack.ts";
import { type OpenZip, openZip } from "./zip.ts";

export interface DownloadOptions {
  /** For names that a zip does not flag as Unicode. Default: UTF-8. */
  readonly zipEncoding?: string;
  /** The run's output folder, which may lie inside the download. */
  readonly exclude?: string;
  /** The lesson's entry without its ending. A folder that holds it is one student's work, not a class. */
  readonly entryName?: string;
}

/** Finds out who handed in what. A hand-in's files are read only when it is unpacked. */
export async function openDownload(path: string, options: DownloadOptions = {}): Promise<Download> {
  const names = new NameReader(options.zipEncoding);
  const root = await itemAt(path, names, options.exclude);
  const zips: OpenZip[] = [];

  async function openClassZip(file: FileItem): Promise<readonly Item[]> {
    const zip = await openZip(file, names, admitClassZip);
    zips.push(zip);
    return zip.items;
  }
  async function close(): Promise<void> {
    for (const zip of zips) zip.close();
  }

  try {
    const items = root.kind === "folder" ? await root.list() : root.kind === "file" ? await openClassZip(root) : [];
    const hints = { downloadName: root.kind === "file" ? stemOf(root) : "", entryName: options.entryName };
    const { layout, claims, strays } = await recognise(items, { ...hints, openZip: openClassZip });
    if (claims.length === 0) throw nobodyIn(shown(path));
    const keys = claims.flatMap(({ students }) => students).flatMap(({ id, name }) => [name, id]);
    const unreadable = keys.find((key) => !isReadable(key));
    if (unreadable !== undefined) throw unreadableNameError(unreadable);
    const handIns = withUniqueIds(claims).map(
      ({ gather, late = false, ...claim }): HandIn => ({
        ...claim,
        late,
        unpack: (folder, only) => unpack(async () => narrowed(await gather(), only), folder, names),
      }),
    );
    return { layout: layout.name, handIns, strays: strays.map(spelledOut), close };
  } catch (error) {
    await close();
    throw error instanceof Refusal ? new GraderError(joinSentences(CANNOT_OPEN, error.reason)) : error;
  }
}

/** One file, folder or zip as the work of the given students. A path that cannot be read throws when it is unpacked. */
export function handInAt(path: string, students: readonly Student[], options: DownloadOptions = {}): HandIn {
  const names = new NameReader(options.zipEncoding);
  const gather = async () => ({ items: await workIn(await itemAt(path, names, options.exclude)) });
  return { students, late: false, unpack: (folder) => unpack(gather, folder, names) };
}

function narrowed(work: Work, only: string | undefined): Work {
  const own = work.items.filter(({ kind, name }) => kind === "folder" && name === only);
  return own.length > 0 ? { ...work, items: own } : work;
}

const CANNOT_OPEN = text(
  "The download must be a folder or a zip that can be read.",
  "下载的作业必须是文件夹或可以读取的 zip。",
  "下載的作業必須是資料夾或可以讀取的 zip。",
);

function admitClassZip(entries: number): void {
  if (entries <= DOWNLOAD_ENTRIES) return;
  throw new Refusal(
    text(
      `It has more than ${DOWNLOAD_ENTRIES} entries: unpack it, and give the folder.`,
      `其中的条目超过 ${DOWNLOAD_ENTRIES} 个，请解压后改用文件夹。`,
      `其中的項目超過 ${DOWNLOAD_ENTRIES} 個，請解壓縮後改用資料夾。`,
    ),
  );
}

function nobodyIn(path: string): GraderError {
  return new GraderError(
    text(
      `${path} holds no hand-ins. Each student needs a subfolder, a source file or a zip.`,
      `${path} 中没有任何提交。每名学生应有一个子文件夹、源文件或 zip。`,
      `${path} 中沒有任何作業。每位學生應有一個子資料夾、原始碼檔案或 zip。`,
    ),
  );
}
