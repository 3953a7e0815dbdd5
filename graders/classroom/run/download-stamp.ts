// A download that changes during a run would give some students grades for half of their work.
import { lstatSync, realpathSync, statSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { GraderError } from "../../base/errors.ts";
import { text } from "../../base/text.ts";
import { isLitter, kindOf } from "../download/file-kinds.ts";
import { digestOf, filesUnder } from "../folder/digest.ts";

/** Gives a function that throws where the download is no longer as it is now. */
export function watchDownload(input: string, out: string): () => void {
  const before = stampOf(input, out);
  return () => {
    if (stampOf(input, out) === before) return;
    throw new GraderError(
      text(
        `${input} changed while it was being graded, so no grade was written. Run the same command again: what has not changed is not graded twice.`,
        `${input} 在评分过程中发生了变化，因此没有写入成绩。请再次运行同一条命令，没有变化的作业不会重复评分。`,
        `${input} 在評分過程中有所變動，因此沒有寫入成績。請再次執行同一個指令，沒有變動的作業不會重複評分。`,
      ),
    );
  };
}

function stampOf(input: string, out: string): string {
  try {
    const root = realpathSync(input);
    const results = join(root, relative(input, out));
    // A log or a spreadsheet may lie beside the hand-ins.
    const isStray = (path: string, name: string) =>
      dirname(path) === root && kindOf(name) === "other" && statSync(path).isFile();
    const skips = (path: string, name: string) => path === results || isLitter(name) || isStray(path, name);
    const files = statSync(root).isDirectory() ? filesUnder(root, skips) : [""];
    const stats = files.map((file) => lstatSync(join(root, file), { throwIfNoEntry: false }));
    return digestOf([files, stats.map((each) => [each?.size, each?.mtimeMs])]);
  } catch {
    return "unreadable";
  }
}
