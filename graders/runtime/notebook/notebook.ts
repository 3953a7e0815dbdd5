import * as v from "valibot";
import { type Text, text } from "../../base/text.ts";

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
}

export const isNotebookFile = (file: string): boolean => /\.ipynb$/i.test(file);

/** Undefined for a plain source file. */
export function readNotebook(file: string, saved: string): NotebookScript | BrokenNotebook | undefined {
  return isNotebookFile(file) ? notebookToScript(file, saved) : undefined;
}

const Notebook = v.pipe(
  v.string(),
  v.parseJson(),
  v.object({
    cells: v.array(v.object({ cell_type: v.string(), source: v.optional(v.union([v.string(), v.array(v.string())])) })),
    metadata: v.nullish(
      v.object({
        kernelspec: v.nullish(v.object({ language: v.nullish(v.string()) })),
        language_info: v.nullish(v.object({ name: v.nullish(v.string()) })),
      }),
    ),
  }),
);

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

/** The code cells of a Jupyter notebook, in order, as one program. A broken notebook is the submission's fault. */
function notebookToScript(file: string, json: string): NotebookScript | BrokenNotebook {
  const parsed = v.safeParse(Notebook, json.replace(/^\uFEFF/, ""));
  if (!parsed.success) return { kind: "broken", reason: BROKEN };
  const { cells, metadata } = parsed.output;
  const language = (metadata?.kernelspec?.language || metadata?.language_info?.name || "python").toLowerCase();
  const extension = /python/.test(language)
    ? ".py"
    : language === "typescript"
      ? ".ts"
      : language === "javascript" && ".js";
  if (!extension) return { kind: "broken", reason: OTHER_LANGUAGE };

  const all = cells.flatMap(({ cell_type, source = "" }, index) => {
    if (cell_type !== "code") return [];
    const written = [source]
      .flat()
      .join("")
      .split(/\r\n?|\n/);
    const lines = extension === ".py" ? plainPython(written) : written;
    return lines.map((code, line) => ({ code, origin: { cell: index + 1, line: line + 1 } }));
  });
  const script = all.map(({ code }) => code).join("\n");
  // Any cell may begin with a future import, but a script may have them only at its top.
  const prelude = extension === ".py" ? [...(script.match(FUTURE) ?? []), ...builtinsFor(script)] : [];
  return {
    kind: "script",
    file,
    runs: file + extension,
    files: {
      [file + extension]: `${[...prelude, extension === ".py" ? script.replace(FUTURE, "") : script].join("\n")}\n`,
    },
    cells: all.flatMap(({ origin }, index) => (origin.line === 1 ? [prelude.length + index + 1] : [])),
    origins: [...prelude.map(() => ({ cell: 1, line: 1 })), ...all.map(({ origin }) => origin)],
  };
}

const FUTURE = /^from __future__ import annotations$/gm;

function builtinsFor(script: string): string[] {
  return /(?<![\w.])display\(/.test(script) ? ["display = lambda *values, **options: print(*values)"] : [];
}

/** One cell without IPython's own syntax, line for line. */
function plainPython(cell: readonly string[]): string[] {
  const first = cell.findIndex((line) => line.trim() !== "");
  const margin = /^[ \t]*/.exec(cell[first] ?? "")?.[0] ?? "";
  // IPython takes the first line's indentation off the whole cell.
  const lines = cell.map((line) => (line.startsWith(margin) ? line.slice(margin.length) : line));
  const opening = lines[first] ?? "";
  if (opening.startsWith("%%")) {
    const replacement = cellMagic(opening);
    if (replacement === undefined) return lines.map(() => "");
    lines[first] = replacement;
  }

  const scanner = new StatementScanner();
  let magicGoesOn = false;
  return lines.map((line) => {
    if (magicGoesOn) {
      magicGoesOn = line.endsWith("\\");
      return "";
    }
    const code = scanner.atStart ? untimed(line) : line;
    const harmless = scanner.atStart ? lineMagic(code) : undefined;
    if (harmless === undefined) scanner.read(code);
    else magicGoesOn = line.endsWith("\\");
    return harmless ?? code;
  });
}

/** What stands in for the first line of a cell whose body is Python. Nothing for a cell in another language. */
function cellMagic(line: string): string | undefined {
  if (/^%%(time|capture|prun)\b/.test(line)) return "";
  const module = /^%%(?:writefile|file)\s(?:.*[\s/"'])?(\w+)\.py["']?\s*$/.exec(line)?.[1];
  if (module === undefined) return undefined;
  // The file's code joins the script, so a later cell that imports the file gets the script itself.
  return `__import__("sys").modules["${module}"] = __import__("sys").modules.get(__name__)`;
}

/** `%time x = f()` does assign. */
function untimed(line: string): string {
  return line.replace(/^(\s*(?:\w+\s*=\s*)?)%time\s+(?=\S)/, "$1");
}

const ESCAPED = /^[%!?]/;
const HELP = /^[\p{ID_Continue}.*[\]]+\?\??$/u;
const BARE_COMMAND = /^(?:(?:pip3?|conda|mamba) (?:install|uninstall|list|show)\b|(?:cd|ls) [\w./~]+$|(?:ls|pwd)$)/;
const CAPTURE = /^([\p{ID_Continue}., ]+)=\s*[!%]/u;

function lineMagic(line: string): string | undefined {
  const statement = line.trim();
  const indent = line.slice(0, line.length - line.trimStart().length);
  if (ESCAPED.test(statement) || HELP.test(statement) || BARE_COMMAND.test(statement)) return `${indent}pass`;
  const target = CAPTURE.exec(statement)?.[1];
  if (target === undefined) return undefined;
  return target.includes(",") ? `${indent}pass` : `${indent}${target}= []`;
}

/** Knows whether the next line starts a statement: inside a string or brackets, `%` and `!=` are Python's own. */
class StatementScanner {
  #quote = "";
  #depth = 0;
  #continued = false;

  get atStart(): boolean {
    return this.#quote === "" && this.#depth === 0 && !this.#continued;
  }

  read(line: string): void {
    this.#continued = false;
    for (let at = 0; at < line.length; at++) {
      const character = line.charAt(at);
      if (character === "\\") this.#continued = ++at === line.length;
      else if (this.#quote !== "") {
        if (!line.startsWith(this.#quote, at)) continue;
        at += this.#quote.length - 1;
        this.#quote = "";
      } else if (character === "#") break;
      else if (character === '"' || character === "'") {
        this.#quote = line.startsWith(character.repeat(3), at) ? character.repeat(3) : character;
        at += this.#quote.length - 1;
      } else if ("([{".includes(character)) this.#depth++;
      else if (")]}".includes(character)) this.#depth = Math.max(0, this.#depth - 1);
    }
    if (this.#quote.length === 1 && !this.#continued) this.#quote = "";
  }
}
