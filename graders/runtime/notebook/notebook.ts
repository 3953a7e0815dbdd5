import { type Text, text } from "../../base/text.ts";
import { CODE_LIMITS, parseNotebook, type SavedNotebook } from "./saved.ts";

/** A notebook as a script that a host runs cell by cell. */
export interface NotebookScript {
  readonly kind: "script";
  /** As the student knows it. */
  readonly file: string;
  /** The script's name. Its ending is that of the notebook's language. */
  readonly runs: string;
  /** The texts that the private copy needs, by file name: the script's among them. */
  readonly files: Readonly<Record<string, string>>;
  /** The line of the script on which each cell begins. */
  readonly cells: readonly number[];
  /** Line n of the script came from `origins[n - 1]`. Cells of every kind are counted, from 1. */
  readonly origins: readonly { readonly cell: number; readonly line: number }[];
}

export interface BrokenNotebook {
  readonly kind: "broken";
  readonly reason: Text;
  /** Then it is sound, and a person has to grade it. */
  readonly isPastLimit?: boolean;
}

export const isNotebookFile = (file: string): boolean => /\.ipynb$/i.test(file);

/** Undefined for a plain source file. */
export function readNotebook(file: string, saved: string): NotebookScript | BrokenNotebook | undefined {
  return isNotebookFile(file) ? notebookToScript(file, saved) : undefined;
}

const BROKEN = text(
  "The notebook is damaged, or is not a Jupyter notebook. Open it in Jupyter, save it as .ipynb and hand it in again.",
  "笔记本已损坏，或者不是 Jupyter 笔记本。请用 Jupyter 打开，另存为 .ipynb 后重新提交。",
  "筆記本已損毀，或不是 Jupyter 筆記本。請用 Jupyter 開啟，另存為 .ipynb 後重新繳交。",
);
const OTHER_LANGUAGE = text(
  "The notebook's kernel is not Python, TypeScript or JavaScript.",
  "笔记本的内核不是 Python、TypeScript 或 JavaScript。",
  "筆記本的核心不是 Python、TypeScript 或 JavaScript。",
);

const { megabytes, lines: mostLines } = CODE_LIMITS;
const TOO_MUCH_CODE = text(
  `The notebook's code cells hold more than ${megabytes} MB or ${mostLines} lines. Move data into files of its own.`,
  `笔记本的代码单元格超过了 ${megabytes} MB 或 ${mostLines} 行。请把数据移到单独的文件里。`,
  `筆記本的程式碼儲存格超過了 ${megabytes} MB 或 ${mostLines} 行。請把資料移到另外的檔案裡。`,
);

/** The code cells of a Jupyter notebook, in order and as they are written: IPython's syntax is the host's to read. */
function notebookToScript(file: string, json: string): NotebookScript | BrokenNotebook {
  let saved: SavedNotebook;
  try {
    saved = parseNotebook(json);
  } catch (error) {
    if (error instanceof RangeError) return { kind: "broken", reason: TOO_MUCH_CODE, isPastLimit: true };
    return { kind: "broken", reason: BROKEN };
  }
  const extension = extensionOf(saved.language);
  if (!extension) return { kind: "broken", reason: OTHER_LANGUAGE };

  const script = saved.cells.flatMap(({ lines }) => (extension === ".py" ? withoutMargin(lines) : lines));
  const origins = saved.cells.flatMap(({ number, lines }) => lines.map((_, at) => ({ cell: number, line: at + 1 })));
  return {
    kind: "script",
    file,
    runs: file + extension,
    files: { [file + extension]: `${script.join("\n")}\n` },
    cells: origins.flatMap(({ line }, index) => (line === 1 ? [index + 1] : [])),
    origins,
  };
}

function extensionOf(language: string): string | undefined {
  if (language.includes("python")) return ".py";
  return language === "typescript" ? ".ts" : language === "javascript" ? ".js" : undefined;
}

/** IPython takes the first line's indentation off the whole cell. */
function withoutMargin(lines: readonly string[]): string[] {
  const margin = /^[ \t]*/.exec(lines.find((line) => line.trim() !== "") ?? "")?.[0] ?? "";
  return lines.map((line) => (line.startsWith(margin) ? line.slice(margin.length) : line));
}
