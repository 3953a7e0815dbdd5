import { existsSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join, resolve } from "node:path";
import { type PathConditionsMap, resolveImports } from "resolve-pkg-maps";
import stripJsonComments from "strip-json-comments";
import { isJsonObject, type Json, type JsonObject, parseJson } from "../../../base/json.ts";
import { isFileSpecifier } from "../../javascript/find-file.ts";
import type { Dialect } from "../../javascript/transpile.ts";

const BEFORE_CLASS_FIELDS = /^es(3|5|6|201\d|202[01])$/i;

/** The student's own settings: the nearest package.json and tsconfig.json inside the submission. */
export class Project {
  readonly #root: string;
  readonly #packages: () => string[];
  readonly #options = new Map<string, JsonObject>();

  /** `packages` are the places from which a shared tsconfig.json may be found. */
  constructor(root: string, packages: () => string[]) {
    this.#root = root;
    this.#packages = packages;
  }

  isModule(file: string): boolean {
    return readSettings(this.#nearest(file, ["package.json"])).type === "module";
  }

  dialectOf(file: string): Omit<Dialect, "loadCompiler"> {
    const { experimentalDecorators, emitDecoratorMetadata, useDefineForClassFields, target } = this.#optionsOf(file);
    return {
      experimentalDecorators: experimentalDecorators === true,
      emitDecoratorMetadata: emitDecoratorMetadata === true,
      assignsFields: !(useDefineForClassFields ?? !BEFORE_CLASS_FIELDS.test(String(target))),
    };
  }

  /** What `imports` makes of a `#name`: absolute paths, or a package. */
  importsFor(specifier: string, importer: string, by: "import" | "require"): string[] {
    const manifest = this.#nearest(importer, ["package.json"]);
    try {
      const targets = resolveImports(readSettings(manifest).imports as PathConditionsMap, specifier, ["node", by]);
      return targets.map((each) => (isFileSpecifier(each) ? resolve(dirname(manifest ?? ""), each) : each));
    } catch {
      return [];
    }
  }

  /** Where `paths` and `baseUrl` would have a bare specifier looked for. */
  pathsFor(specifier: string, importer: string): string[] {
    const { paths, baseUrl, pathsBase } = this.#optionsOf(importer);
    const matches = Object.entries(isJsonObject(paths) ? paths : {}).flatMap(([pattern, targets]) => {
      const [prefix = "", suffix] = pattern.split("*");
      if (suffix === undefined) return pattern === specifier ? [{ rank: Infinity, star: "", targets }] : [];
      const fits = specifier.startsWith(prefix) && specifier.slice(prefix.length).endsWith(suffix);
      const star = specifier.slice(prefix.length, specifier.length - suffix.length);
      return fits ? [{ rank: prefix.length, star, targets }] : [];
    });
    const [{ star = "", targets = [] } = {}] = matches.sort((first, second) => second.rank - first.rank);
    const mapped = textsOf(targets).map((each) => each.replace("*", () => star));
    return [...mapped, ...(baseUrl ? [specifier] : [])].map((each) => resolve(String(baseUrl ?? pathsBase), each));
  }

  #optionsOf(file: string): JsonObject {
    const options =
      this.#options.get(file) ?? this.#readOptions(this.#nearest(file, ["tsconfig.json", "jsconfig.json"]), []);
    this.#options.set(file, options);
    return options;
  }

  /** A base that is not installed on the grading machine is left out, and the rest still holds. */
  #readOptions(config: string | undefined, extending: readonly string[]): JsonObject {
    if (config === undefined || extending.includes(config)) return {};
    const { extends: bases, compilerOptions } = readSettings(config);
    const own = isJsonObject(compilerOptions) ? compilerOptions : {};
    const folder = dirname(config);
    return Object.assign(
      {},
      ...textsOf(bases).map((base) => this.#readOptions(this.#findBase(base, config), [...extending, config])),
      own,
      own.paths && { pathsBase: folder },
      typeof own.baseUrl === "string" && { baseUrl: resolve(folder, own.baseUrl) },
    );
  }

  #findBase(base: string, config: string): string | undefined {
    for (const from of [config, ...this.#packages()]) {
      for (const each of [base, `${base}/tsconfig.json`]) {
        try {
          const found = createRequire(from).resolve(each);
          if (found.endsWith(".json")) return found;
        } catch {
          // The next spelling or place may have it.
        }
      }
    }
    return undefined;
  }

  #nearest(file: string, names: readonly string[]): string | undefined {
    const folder = dirname(file);
    if (folder === file || !folder.startsWith(this.#root)) return undefined;
    return names.map((name) => join(folder, name)).find(existsSync) ?? this.#nearest(folder, names);
  }
}

const textsOf = (value: Json | undefined): string[] => [value].flat().filter((each) => typeof each === "string");

/** Settings that can't be read are none: the code may well run without them. */
function readSettings(path: string | undefined): JsonObject {
  if (path === undefined) return {};
  const bytes = readFileSync(path);
  // Windows PowerShell's `>` writes UTF-16.
  const text = new TextDecoder(bytes[0] === 0xff ? "utf-16le" : "utf-8").decode(bytes);
  const settings = parseJson(stripJsonComments(text, { trailingCommas: true }));
  return isJsonObject(settings) ? settings : {};
}
