// Runs an author's checks.ts with all that it imports, in memory. Each call reads the files anew.
import { existsSync, readFileSync } from "node:fs";
import { createRequire, isBuiltin } from "node:module";
import { dirname, join, resolve } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { compileFunction } from "node:vm";
import { resolveExports } from "resolve-pkg-maps";
import { packagePath } from "../base/package.ts";
import { findFile, isFileSpecifier } from "../runtime/javascript/find-file.ts";
import { IMPORT_META, isTypeScript, type Parsed, parseFile } from "../runtime/javascript/parse.ts";
import { ParseError } from "../runtime/javascript/parse-error.ts";
import { importCallsIn } from "../runtime/javascript/syntax.ts";
import { type Dialect, toCommonJs } from "../runtime/javascript/transpile.ts";

const KIT = "toolgrade/kit";

const COMPILER = packagePath("dist/hosts/node/typescript.cjs");
const DIALECT: Dialect = { loadCompiler: () => createRequire(COMPILER)(COMPILER) };
const isCode = (path: string): boolean => /\.[cm]?[jt]s$/i.test(path);
const isInPackage = (path: string): boolean => /[\\/]node_modules[\\/]/.test(path);
const read = (path: string): string => new TextDecoder().decode(readFileSync(path));

export class ChecksModules {
  readonly #entry: string;
  readonly #parsed = new Map<string, Parsed>();
  readonly #modules = new Map<string, { exports: unknown }>();

  constructor(entry: string) {
    if (!existsSync(entry)) throw new Error("there is no such file.");
    this.#entry = resolve(entry);
  }

  /** Every file that the checks may import, those of packages too. */
  files(): string[] {
    return this.#filesWithin(() => true);
  }

  /** The entry's exports. An import that is missing fails now, also one that a check makes only when it runs. */
  run(kit: object): unknown {
    this.#filesWithin((path) => !isInPackage(path));
    return this.#run(this.#entry, kit);
  }

  #filesWithin(isFollowed: (path: string) => boolean): string[] {
    const files = new Set([this.#entry]);
    for (const path of files) {
      if (!isCode(path) || (path !== this.#entry && !isFollowed(path))) continue;
      for (const { specifier } of importCallsIn(this.#parse(path).tree)) {
        if (specifier === KIT || isBuiltin(specifier)) continue;
        try {
          files.add(locate(specifier, path));
        } catch (error) {
          // Packages try for others that they can do without.
          if (path === this.#entry || !isInPackage(path)) throw error;
        }
      }
    }
    return [...files];
  }

  #parse(path: string): Parsed {
    try {
      const parsed = this.#parsed.get(path) ?? parseFile(path, read(path), ["commonjs"], DIALECT);
      this.#parsed.set(path, parsed);
      return parsed;
    } catch (error) {
      throw error instanceof ParseError ? new Error(`${error.path}:${error.line}: ${error.message}`) : error;
    }
  }

  #run(path: string, kit: object): unknown {
    const known = this.#modules.get(path);
    if (known) return known.exports;
    const module = { exports: {} as unknown };
    this.#modules.set(path, module);
    if (!isCode(path)) {
      module.exports = path.endsWith(".json") ? JSON.parse(read(path)) : read(path);
      return module.exports;
    }
    const require = (specifier: string): unknown => {
      if (specifier === KIT) return kit;
      return isBuiltin(specifier) ? createRequire(path)(specifier) : this.#run(locate(specifier, path), kit);
    };
    const meta = { url: pathToFileURL(path).href, filename: path, dirname: dirname(path) };
    const outer = { require, __filename: path, __dirname: dirname(path), [IMPORT_META]: meta };
    const names = { module, exports: module.exports, ...outer };
    const { code, tree } = this.#parse(path);
    // The grader's bundle can't `import()`.
    const callsImport = importCallsIn(tree).some(({ by }) => by === "import");
    const body = `${isTypeScript(path) ? '"use strict";' : ""}${callsImport ? toCommonJs(code) : code}`;
    // In a function of its own, where it may declare a `__dirname` as ES modules do.
    const wrapped = `(function(){${body.replace(/^("use strict";)*#!/, "$1//")}\n}).call(exports)`;
    compileFunction(wrapped, Object.keys(names), { filename: path })(...Object.values(names));
    return module.exports;
  }
}

function locate(specifier: string, importer: string): string {
  const target = specifier.startsWith("file:") ? fileURLToPath(specifier) : specifier;
  const found = isFileSpecifier(specifier)
    ? findFile([resolve(dirname(importer), target)])
    : locateInPackage(specifier, importer);
  if (found === undefined) throw new Error(`Could not resolve "${specifier}", which ${importer} imports.`);
  return found;
}

function locateInPackage(specifier: string, importer: string): string | undefined {
  const { resolve: asRequired } = createRequire(importer);
  try {
    return asRequired(specifier);
  } catch {
    // It may offer itself to `import` alone.
    const [, name = "", subpath = ""] = /^((?:@[^/]+\/)?[^/]+)\/?(.*)$/.exec(specifier) ?? [];
    const folders = asRequired.paths(specifier)?.map((each) => join(each, name));
    const folder = folders?.find((each) => existsSync(join(each, "package.json")));
    if (folder === undefined) return undefined;
    const { exports } = JSON.parse(read(join(folder, "package.json")));
    const targets = exports ? resolveExports(exports, subpath, ["node", "import"]) : [subpath];
    return findFile(targets.map((each) => join(folder, each)));
  }
}
