import { mkdir, mkdtemp, rm, writeFile } from "node:fs/promises";
import { dirname, join, resolve } from "node:path";
import { GraderError } from "../base/errors.ts";
import { text } from "../base/text.ts";

const REPLACEMENTS = "replacements";

interface Kept {
  readonly folder: string;
  /** What to grade: the folder, or its only file, which may be a zip. */
  readonly path: string;
}

/** Keeps a replacement among the results, for later runs too. Each file's field is named by its path. */
export async function keepUpload(results: string, fields: Readonly<Record<string, string | File>>): Promise<Kept> {
  const files = Object.entries(fields).map(([field, content]) => {
    const [start, ...parts] = field.split("/");
    const isInside = start === "" && parts.length > 0 && parts.every((part) => !/^[. ]*$|[\\:\0]/.test(part));
    if (!isInside || typeof content === "string") throw notAFile(field);
    return { name: join(...parts), content };
  });
  if (files.length === 0) throw new GraderError(NO_FILES);
  await mkdir(join(results, REPLACEMENTS), { recursive: true });
  const folder = await mkdtemp(resolve(results, REPLACEMENTS, "work-"));
  try {
    for (const { name, content } of files) {
      await mkdir(dirname(join(folder, name)), { recursive: true });
      await writeFile(join(folder, name), Buffer.from(await content.arrayBuffer()), { flag: "wx", flush: true });
    }
  } catch (error) {
    await rm(folder, { recursive: true });
    throw error;
  }
  return { folder, path: files.length === 1 ? join(folder, files[0]?.name ?? "") : folder };
}

const NO_FILES = text("Choose a file or a folder.", "请选择文件或文件夹。", "請選擇檔案或資料夾。");

const notAFile = (name: string): GraderError =>
  new GraderError(
    text(
      `"${name}" is not the name of a file within the work.`,
      `“${name}”不是作业中的有效文件名。`,
      `「${name}」不是作業中的有效檔名。`,
    ),
  );
