import { isUtf8 } from "node:buffer";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { relative, sep } from "node:path";
import type { ContractName } from "../../../schemas/manifest.generated.ts";
import type { SourceLocation } from "../../../schemas/report.generated.ts";
import { type Format, isTypeScript, type Parsed, parseFile } from "../../javascript/parse.ts";
import type { Compiler } from "../../javascript/transpile.ts";
import { HostFailure } from "./errors.ts";
import { type Outline, parseNotebook } from "./notebook/script.ts";
import type { Project } from "./project.ts";
import { applySeams, type Plan, type Seamed } from "./seams.ts";

export const COMMONJS_NAMES = ["exports", "require", "module", "__filename", "__dirname"] as const;

export interface Compiled extends Seamed {
  readonly path: string;
  readonly format: Format;
  readonly tree: Parsed["tree"];
  readonly outline?: Outline;
}

export interface NotebookEntry {
  readonly path: string;
  readonly cells: readonly number[];
}

function loadCompiler(): Compiler {
  try {
    return createRequire(__filename)("./typescript.cjs");
  } catch (error) {
    throw new HostFailure(`TypeScript's compiler could not be loaded: ${(error as Error).message}`);
  }
}

/** Reads and compiles the student's files, each once. */
export class Sources {
  readonly misencoded = new Set<string>();
  readonly #lines = new Map<string, string[]>();
  readonly #names = new Map<string, string>();
  readonly #parsed = new Map<string, Parsed & { outline?: Outline }>();
  readonly #compiled = new Map<string, Compiled>();
  readonly #lineMaps = new Map<string, Parsed["originalLine"]>();
  readonly root: string;
  readonly names: readonly ContractName[];
  readonly #project: Project;
  readonly #notebook: NotebookEntry | undefined;
  #plan: Plan | undefined;
  #trace = false;

  constructor(root: string, names: readonly ContractName[], project: Project, notebook: NotebookEntry | undefined) {
    this.#project = project;
    this.#notebook = notebook;
    this.root = root;
    this.names = names;
  }

  configure(plan: Plan | undefined, trace: boolean): void {
    if (trace !== this.#trace) this.forgetCompiled();
    this.#plan = plan;
    this.#trace = trace;
  }

  forgetCompiled(): void {
    this.#compiled.clear();
  }

  nameOf(path: string): string {
    const name = this.#names.get(path) ?? relative(this.root, path).replaceAll(sep, "/");
    this.#names.set(path, name);
    return name;
  }

  /** A line of a student's file, as they wrote it. */
  locate(path: string, line: number): SourceLocation {
    const code = this.#lines.get(path)?.[line - 1] ?? "";
    return { file: this.nameOf(path), line, code: code.trim().slice(0, 200) };
  }

  /** An `import` fails before any code runs, so no stack shows its line. */
  locateImport(path: string, specifier: string): SourceLocation {
    const lines = this.#lines.get(path) ?? [];
    const index = lines.findIndex((line) => line.includes(`"${specifier}"`) || line.includes(`'${specifier}'`));
    return this.locate(path, Math.max(index, 0) + 1);
  }

  /** The student's line behind a line of the code that ran. Undefined for a file that is not the student's. */
  locateCompiled(path: string, line: number): SourceLocation | undefined {
    const originalLine = this.#lineMaps.get(path);
    return originalLine && this.locate(path, originalLine(line));
  }

  compile(path: string, by: "import" | "require"): Compiled {
    const key = `${by}:${path}`;
    const known = this.#compiled.get(key);
    if (known) return known;
    const parsed = this.#parsed.get(key) ?? this.#parse(path, by);
    const { code, tree, format, originalLine, outline } = parsed;
    // TypeScript runners give a file with `import` in it `require.main` and `__dirname` all the same.
    const borrowed = format === "module" && isTypeScript(path) ? COMMONJS_NAMES : [];
    const seamed = applySeams(code, tree, {
      file: this.nameOf(path),
      names: this.names,
      plan: this.#plan,
      trace: this.#trace,
      isModule: format === "module",
      locals: borrowed,
      lineOf: (node) => originalLine(node.loc?.start.line ?? 1),
    });
    const compiled = { ...seamed, path, format, tree, outline };
    this.#parsed.set(key, parsed);
    this.#lineMaps.set(path, originalLine);
    this.#compiled.set(key, compiled);
    return compiled;
  }

  /** Whether a file that has been read has a line that fits. */
  hold(pattern: RegExp): boolean {
    return [...this.#lines.values()].some((lines) => lines.some((line) => pattern.test(line)));
  }

  #parse(path: string, by: "import" | "require"): Parsed & { outline?: Outline } {
    const source = this.#read(path);
    const dialect = { loadCompiler, ...(isTypeScript(path) && this.#project.dialectOf(path)) };
    if (path !== this.#notebook?.path) return parseFile(path, source, this.#formatsOf(path, by), dialect);
    return parseNotebook(path, this.#lines.get(path) ?? [], this.#notebook.cells, dialect);
  }

  #read(path: string): string {
    const bytes = readFileSync(path);
    const source = new TextDecoder().decode(bytes);
    if (!isUtf8(bytes) || source.includes("\0")) this.misencoded.add(this.nameOf(path));
    this.#lines.set(path, source.split(/\r\n?|\n/));
    return source;
  }

  #formatsOf(path: string, by: "import" | "require"): Format[] {
    if (by === "require" || /\.c[jt]s$/i.test(path)) return ["commonjs"];
    if (/\.m[jt]s$/i.test(path) || this.#project.isModule(path)) return ["module"];
    return ["commonjs", "module"];
  }
}
