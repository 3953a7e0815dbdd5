// TypeScript to JavaScript, with no native program. Sucrase takes milliseconds and keeps every line in its place.
// What it can't do goes to TypeScript's own compiler, which is slow to load.
import { LEAST_UPPER_BOUND, originalPositionFor, TraceMap } from "@jridgewell/trace-mapping";
import { transform } from "sucrase";
import type TypeScript from "typescript-js";
import { ParseError } from "./parse-error.ts";

export interface Transpiled {
  /** JavaScript. */
  readonly code: string;
  /** The line of the file that a line of `code` came from. */
  originalLine(line: number): number;
}

export type Compiler = typeof TypeScript;

/** What a project's settings change about the meaning of its TypeScript. */
export interface Dialect {
  loadCompiler(): Compiler;
  readonly experimentalDecorators?: boolean;
  readonly emitDecoratorMetadata?: boolean;
  /** Fields are assigned in the constructor, so one without a value is nothing at all. */
  readonly assignsFields?: boolean;
}

/** Sucrase drops a namespace without a word. */
export const mayNeedCompiler = (source: string): boolean =>
  /\b(namespace|module)\s+[\p{ID_Continue}$.]+\s*[{/]/u.test(source);

export function stripTypes(source: string, keepUnusedImports: boolean): Transpiled {
  const { code } = transform(source, { transforms: ["typescript"], disableESTransforms: true, keepUnusedImports });
  return { code, originalLine: (line) => line };
}

/** An ES module as `require` needs it, line for line. */
export function toCommonJs(code: string): string {
  return transform(code, { transforms: ["imports"], disableESTransforms: true, keepUnusedImports: true }).code;
}

export function compileFully(path: string, source: string, dialect: Dialect, keepsImports: boolean): Transpiled {
  const ts = dialect.loadCompiler();
  const output = ts.transpileModule(source, {
    fileName: "source.ts",
    reportDiagnostics: true,
    compilerOptions: {
      target: ts.ScriptTarget.ES2022,
      module: ts.ModuleKind.Preserve,
      alwaysStrict: false,
      sourceMap: true,
      verbatimModuleSyntax: keepsImports,
      experimentalDecorators: dialect.experimentalDecorators,
      emitDecoratorMetadata: dialect.emitDecoratorMetadata,
      useDefineForClassFields: !dialect.assignsFields,
    },
  });
  const [mistake] = output.diagnostics?.filter(({ file }) => file !== undefined) ?? [];
  if (mistake?.file) {
    const { file, start = 0, messageText } = mistake;
    const { line } = file.getLineAndCharacterOfPosition(start);
    throw new ParseError(ts.flattenDiagnosticMessageText(messageText, " "), path, line + 1, source.slice(start));
  }
  const map = new TraceMap(output.sourceMapText ?? "");
  const originalLine = (line: number): number => {
    // A line of the compiler's own belongs to what stands before it.
    for (let each = line; each > 0; each--) {
      const found = originalPositionFor(map, { line: each, column: 0, bias: LEAST_UPPER_BOUND }).line;
      if (found !== null) return found;
    }
    return 1;
  };
  return { code: output.outputText, originalLine };
}
