import { createRequire, isBuiltin } from "node:module";
import { dirname, isAbsolute, join, relative, resolve } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { compileFunction, constants } from "node:vm";
import { findFile, isFileSpecifier } from "../../javascript/find-file.ts";
import { Project } from "./project.ts";

export interface Places {
  /** The copy that runs. */
  readonly root: string;
  /** Where the submission was copied from, if that can be seen from here. Its packages and its neighbours are there. */
  readonly origin?: string;
  /** The instructor's packages. */
  readonly nodeModules?: string;
}

export type Target = { readonly kind: "file" | "builtin" | "package"; readonly id: string };

export class MissingImport extends Error {
  readonly code = "MODULE_NOT_FOUND";
  readonly specifier: string;
  readonly importer: string;
  /** The specifier as the student wrote it. */
  written: string;

  constructor(specifier: string, importer: string) {
    super(`Cannot find module '${specifier}'`);
    this.specifier = specifier;
    this.written = specifier;
    this.importer = importer;
  }
}

/** Deno's ways to name an npm package, with or without a version. */
const FROM_A_REGISTRY =
  /^(?:npm:\/?|jsr:@(?:openai|zod)\/|https:\/\/esm\.sh\/)((?:@[^/]+\/)?[^/@?]+)(?:@[^/?]*)?([^?]*)/;

/** Finds what the student's imports mean. */
export class Resolver {
  readonly project: Project;
  readonly #places: Places;
  readonly #known = new Map<string, Target>();

  constructor(places: Places) {
    this.#places = places;
    this.project = new Project(places.root, () => this.#packageBases(join(places.root, "package.json")));
  }

  resolve(specifier: string, importer: string, by: "import" | "require"): Target {
    const key = `${by}\0${importer}\0${specifier}`;
    const target = this.#known.get(key) ?? this.#find(specifier, importer, by);
    this.#known.set(key, target);
    return target;
  }

  requirePackage(specifier: string, importer: string): unknown {
    for (const base of this.#packageBases(importer)) {
      try {
        return createRequire(base)(specifier);
      } catch (error) {
        if (!isNotFound(error)) throw error;
      }
    }
    throw new MissingImport(specifier, importer);
  }

  async importPackage(specifier: string, importer: string): Promise<object> {
    for (const base of this.#packageBases(importer)) {
      try {
        return await importFrom(base, specifier);
      } catch (error) {
        if (!isNotFound(error)) throw error;
      }
    }
    throw new MissingImport(specifier, importer);
  }

  #find(specifier: string, importer: string, by: "import" | "require"): Target {
    if (isBuiltin(specifier)) return { kind: "builtin", id: specifier };
    if (isFileSpecifier(specifier)) {
      const target = specifier.startsWith("file:") ? fileURLToPath(specifier) : specifier.replaceAll("\\", "/");
      const id = findFile([importer, this.#original(importer)].map((from) => resolve(dirname(from), target)));
      if (id === undefined) throw new MissingImport(specifier, importer);
      return { kind: "file", id };
    }
    const imported = specifier.startsWith("#") ? this.project.importsFor(specifier, importer, by) : [];
    const id = findFile([...this.project.pathsFor(specifier, importer), ...imported.filter(isAbsolute)]);
    // With a `baseUrl`, a file may bear the name of the package that it imports.
    if (id !== undefined && id !== importer) return { kind: "file", id };
    const [, name, subpath] = FROM_A_REGISTRY.exec(specifier) ?? [];
    const bare = name ? name + subpath : (imported.find((each) => !isAbsolute(each)) ?? specifier);
    if (/^(#|[@~]\/|jsr:|https?:)/.test(bare)) throw new MissingImport(specifier, importer);
    return { kind: isBuiltin(bare) ? "builtin" : "package", id: bare };
  }

  #original(path: string): string {
    const { root, origin } = this.#places;
    return origin !== undefined && path.startsWith(root) ? join(origin, relative(root, path)) : path;
  }

  #packageBases(importer: string): string[] {
    const { nodeModules } = this.#places;
    return [...(nodeModules === undefined ? [] : [nodeModules]), this.#original(importer)];
  }
}

const isNotFound = (error: unknown): boolean => /MODULE_NOT_FOUND$/.test((error as NodeJS.ErrnoException)?.code ?? "");

/** Node's own `import()`, as if it stood in the file `base`. */
export function importFrom<Module extends object>(base: string, specifier: string): Promise<Module> {
  return compileFunction("return import(specifier)", ["specifier"], {
    filename: pathToFileURL(base).href,
    importModuleDynamically: constants.USE_MAIN_CONTEXT_DEFAULT_LOADER,
  })(specifier);
}
