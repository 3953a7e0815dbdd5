// A file's text to JavaScript and its tree. Nothing here needs Node, so it can run in a browser too.
import { type Options, Parser, type Program, tokTypes } from "acorn";
import { full } from "acorn-walk";
import { ParseError } from "./parse-error.ts";
import { compileFully, type Dialect, mayNeedCompiler, stripTypes, type Transpiled, toCommonJs } from "./transpile.ts";

/** A notebook's cell is a script that may also import, export and await. */
export type Format = "module" | "commonjs" | "cell";

export interface Parsed extends Transpiled {
  readonly tree: Program;
  readonly format: Format;
}

/** What stands for `import.meta` outside an ES module. Whoever runs the code supplies it. */
export const IMPORT_META = "import_meta";

export const isTypeScript = (path: string): boolean => /\.[cm]?ts$/i.test(path);

const AS_CELL = { sourceType: "script", allowAwaitOutsideFunction: true, allowImportExportEverywhere: true } as const;

interface ParserInsides {
  type: unknown;
  start: number;
  isContextual(word: string): boolean;
  canInsertSemicolon(): boolean;
}

/** Node 20 runs `import … assert {…}` and later ones don't, so it becomes the `with` that all of them know. */
function parseWith(code: string, options: Partial<Options>): { code: string; tree: Program } {
  let modern = code;
  const { parseWithClause } = Parser.prototype as unknown as { parseWithClause(): unknown };
  class Lenient extends Parser {
    parseWithClause(this: ParserInsides): unknown {
      if (this.isContextual("assert") && !this.canInsertSemicolon()) {
        this.type = tokTypes._with;
        modern = overwritten(modern, this.start, "with  ");
      }
      return parseWithClause.call(this);
    }
  }
  const parser = code.includes("assert") ? Lenient : Parser;
  const tree = parser.parse(code, { ecmaVersion: "latest", locations: true, allowHashBang: true, ...options });
  return { code: modern, tree };
}

const overwritten = (code: string, start: number, text: string): string =>
  code.slice(0, start) + text + code.slice(start + text.length);

const optionsOf = (format: Format): Partial<Options> => (format === "cell" ? AS_CELL : { sourceType: format });

export const parseJavaScript = (code: string, format: Format): Program => parseWith(code, optionsOf(format)).tree;

/** Parses a file in the first of `formats` that its syntax fits, as Node does with a file that doesn't say. */
export function parseFile(path: string, source: string, formats: readonly Format[], dialect: Dialect): Parsed {
  const parse = (script: Transpiled): Parsed => parseAs(formats, path, script);
  if (!isTypeScript(path)) return parse({ code: source, originalLine: (line) => line });
  const keepsImports = formats.includes("cell");
  try {
    if (!mayNeedCompiler(source)) {
      const parsed = parse(stripTypes(source, keepsImports));
      if (runsAsItIs(parsed, dialect)) return parsed;
    }
  } catch {
    // Rare syntax, or a mistake. The compiler knows which, and has better words for it.
  }
  return parse(compileFully(path, source, dialect, keepsImports));
}

function runsAsItIs({ code, tree }: Parsed, { assignsFields }: Dialect): boolean {
  let runs = true;
  if (!/\b(using|class)\b/.test(code)) return runs;
  full(tree, (node) => {
    if (node.type === "VariableDeclaration" && node.kind.endsWith("using")) runs = false;
    if (node.type === "PropertyDefinition" && assignsFields) runs = false;
  });
  return runs;
}

function parseAs(formats: readonly Format[], path: string, script: Transpiled): Parsed {
  const { originalLine } = script;
  const isRequired = formats.length === 1 && formats[0] === "commonjs" && !/\.cjs$/i.test(path);
  let furthest = { raisedAt: -1, pos: 0, message: "", loc: { line: 1 } };
  let { code } = script;
  const attempt = (format: Format): Parsed | undefined => {
    try {
      return { ...parseWith(code, optionsOf(format)), format, originalLine };
    } catch (error) {
      if ((error as typeof furthest).raisedAt > furthest.raisedAt) furthest = error as typeof furthest;
      return undefined;
    }
  };
  for (const format of isRequired ? (["commonjs", "module"] as const) : formats) {
    let parsed = attempt(format);
    if (parsed && format === "cell" && code.includes("meta")) {
      code = withoutImportMeta(parsed);
      parsed = attempt(format);
    } else if (parsed && format === "module" && isRequired) {
      code = toCommonJs(withoutImportMeta(parsed));
      furthest = { ...furthest, raisedAt: -1 };
      parsed = attempt("commonjs");
    }
    if (parsed) return parsed;
  }
  const { message, loc, pos } = furthest;
  throw new ParseError(message.replace(/ \(\d+:\d+\)$/, ""), path, originalLine(loc.line), code.slice(pos, pos + 2));
}

function withoutImportMeta({ code, tree }: Parsed): string {
  let result = code;
  full(tree, (node) => {
    if (node.type !== "MetaProperty" || node.meta.name !== "import") return;
    const blank = code.slice(node.start, node.end).replace(/./g, " ");
    result = overwritten(overwritten(result, node.start, blank), node.start, IMPORT_META);
  });
  return result;
}
