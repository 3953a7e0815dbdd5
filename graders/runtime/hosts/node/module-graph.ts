import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname } from "node:path";
import { pathToFileURL } from "node:url";
import vm from "node:vm";
import { IMPORT_META } from "../../javascript/parse.ts";
import { importCallsIn } from "../../javascript/syntax.ts";
import { isA } from "./errors.ts";
import { HOOK, plantDecoy } from "./hook-name.ts";
import { kernelModule } from "./notebook/globals.ts";
import { MissingImport, type Resolver, type Target } from "./resolve.ts";
import type { Scope } from "./scopes.ts";
import { COMMONJS_NAMES, type Compiled, type Sources } from "./sources.ts";

interface CommonJsModule {
  exports: unknown;
  readonly id: string;
  readonly filename: string;
}

type CommonJsNames = Record<(typeof COMMONJS_NAMES)[number], unknown> & { module: CommonJsModule };

const isJson = (path: string): boolean => /\.json$/i.test(path);

export interface GraphOptions {
  readonly sources: Sources;
  readonly resolver: Resolver;
  readonly isNotebook: boolean;
  readonly entry: string;
  /** Exported by every ES module, as if the student had written it. */
  readonly planted: string | undefined;
  onAbsentPackage(error: MissingImport): void;
  onReachingInside(): void;
  hookFor(compiled: Compiled, exports: Scope["exports"], commonJs: object): object;
}

/** One load's modules. They live in the host's own context, so `instanceof Date` holds; packages load only once. */
export class ModuleGraph {
  readonly #options: GraphOptions;
  readonly #esModules = new Map<string, vm.Module>();
  readonly #commonJsModules = new Map<string, CommonJsModule>();
  /** Node 20 crashes where a synthetic module is collected between linking and evaluation. */
  readonly #linked: vm.Module[] = [];
  readonly #main: CommonJsModule;

  constructor(options: GraphOptions) {
    this.#options = options;
    this.#main = { exports: {}, id: ".", filename: options.entry };
  }

  async runEntry(): Promise<void> {
    const compiled = this.#options.sources.compile(this.#options.entry, "import");
    if (compiled.format === "commonjs") this.#runCommonJs(compiled);
    else if (compiled.format === "cell") await this.#runNotebook(compiled);
    else await this.#evaluated(this.#esModule(compiled));
  }

  /** Runs each file that `importer` asks for with `import()` or `require`, wherever that stands, if it is wanted. */
  async runImportsOf({ path, tree }: Compiled, isWanted: (imported: Compiled) => boolean): Promise<void> {
    const { sources, resolver } = this.#options;
    for (const { specifier, by } of importCallsIn(tree)) {
      try {
        const { kind, id } = resolver.resolve(specifier, path, by);
        if (kind !== "file" || !isWanted(sources.compile(id, by))) continue;
        await (by === "import" ? this.#importDynamically(specifier, path) : this.#require(specifier, path));
      } catch {
        // The program's own import will meet it again, and it is reported there.
      }
    }
  }

  async #evaluated(module: vm.Module): Promise<vm.Module> {
    if (module.status === "unlinked") {
      await module.link(async (specifier, importer) => {
        const imported = await this.#import(specifier, importer.identifier);
        this.#linked.push(imported);
        return imported;
      });
    }
    if (module.status === "linked") await module.evaluate();
    if (module.status === "errored") throw module.error;
    return module;
  }

  #resolve(specifier: string, importer: string, by: "import" | "require"): Target {
    try {
      return this.#options.resolver.resolve(specifier, importer, by);
    } catch (error) {
      throw /^(jsr|https?):/.test(specifier) ? this.#noted(error, specifier) : error;
    }
  }

  #noted(error: unknown, written: string): unknown {
    if (!isA(error, MissingImport)) return error;
    error.written = written;
    this.#options.onAbsentPackage(error);
    return error;
  }

  async #import(specifier: string, importer: string): Promise<vm.Module> {
    const { sources, resolver, isNotebook } = this.#options;
    const provided = isNotebook && kernelModule(specifier);
    if (provided) return synthetic(provided);
    const { kind, id } = this.#resolve(specifier, importer, "import");
    if (kind === "package") {
      const namespace = await resolver.importPackage(id, importer).catch((error) => {
        throw this.#noted(error, specifier);
      });
      return synthetic(namespace, true);
    }
    if (kind === "builtin" || isJson(id)) return synthetic(this.#require(id, importer));
    const compiled = sources.compile(id, "import");
    return compiled.format === "module" ? this.#esModule(compiled) : synthetic(this.#runCommonJs(compiled));
  }

  #esModule(compiled: Compiled): vm.Module {
    const { path, code } = compiled;
    const { planted, hookFor } = this.#options;
    const known = this.#esModules.get(path);
    if (known) return known;
    const hook = hookFor(compiled, () => module.namespace, this.#commonJsNames(path));
    const module: vm.Module = new vm.SourceTextModule(
      planted ? `${code}\n;export const ${planted}=globalThis.${planted};` : code,
      {
        identifier: path,
        initializeImportMeta: (meta) => Object.assign(meta, { own: this.#importMeta(path), [HOOK]: hook }),
        importModuleDynamically: (specifier) => this.#importDynamically(specifier, path),
      },
    );
    this.#esModules.set(path, module);
    return module;
  }

  #importMeta(path: string): object {
    const { entry, onReachingInside } = this.#options;
    const url = pathToFileURL(path).href;
    const resolve = (specifier: string): string => new URL(specifier, url).href;
    const meta = { url, filename: path, dirname: dirname(path), main: path === entry, resolve };
    plantDecoy(meta, "toolgrade", onReachingInside);
    return meta;
  }

  async #importDynamically(specifier: string, importer: string): Promise<vm.Module> {
    return this.#evaluated(await this.#import(specifier, importer));
  }

  #require(specifier: string, importer: string): unknown {
    const { sources, resolver, isNotebook } = this.#options;
    const provided = isNotebook && kernelModule(specifier);
    if (provided) return provided;
    const { kind, id: path } = this.#resolve(specifier, importer, "require");
    if (kind === "builtin") return createRequire(importer)(path);
    if (kind === "package") {
      try {
        return resolver.requirePackage(path, importer);
      } catch (error) {
        throw this.#noted(error, specifier);
      }
    }
    if (!isJson(path)) return this.#runCommonJs(sources.compile(path, "require"));
    const data = this.#commonJsModules.get(path)?.exports ?? JSON.parse(new TextDecoder().decode(readFileSync(path)));
    this.#commonJsModules.set(path, { exports: data, id: path, filename: path });
    return data;
  }

  #commonJsNames(path: string): CommonJsNames {
    const module = path === this.#options.entry ? this.#main : { exports: {}, id: path, filename: path };
    const require = Object.assign((specifier: string) => this.#require(specifier, path), createRequire(path), {
      main: this.#main,
    });
    return { exports: module.exports, require, module, __filename: path, __dirname: dirname(path) };
  }

  #runNotebook(compiled: Compiled): unknown {
    const body = `return(async()=>{with(${HOOK}.kernel.scope){${compiled.code}\n}${HOOK}.kernel.end()})()`;
    return this.#runScript(compiled, body, this.#commonJsNames(compiled.path));
  }

  /** The hook belongs to an outer function, so that it is not among the script's `arguments`. */
  #runScript(compiled: Compiled, body: string, names: CommonJsNames): unknown {
    const { path } = compiled;
    const source = `return function(${COMMONJS_NAMES}){${body.replace(/^#!/, "//")}\n}`;
    const make = vm.compileFunction(source, [HOOK, IMPORT_META], {
      filename: path,
      importModuleDynamically: (specifier) => this.#importDynamically(specifier, path),
    });
    const hook = this.#options.hookFor(compiled, () => names.module.exports, names);
    return make(hook, this.#importMeta(path)).apply(
      names.exports,
      COMMONJS_NAMES.map((each) => names[each]),
    );
  }

  #runCommonJs(compiled: Compiled): unknown {
    const { path, code } = compiled;
    const known = this.#commonJsModules.get(path);
    if (known) return known.exports;
    const names = this.#commonJsNames(path);
    this.#commonJsModules.set(path, names.module);
    try {
      this.#runScript(compiled, code, names);
    } catch (error) {
      // As in Node, the next `require` tries again, and gets no half-made module.
      this.#commonJsModules.delete(path);
      throw error;
    }
    return names.module.exports;
  }
}

/** An ES module of a value's fields. A CommonJS value is also its own default export. */
function synthetic(value: unknown, isNamespace = false): vm.Module {
  const fields = Object(value);
  const keys = Object.keys(fields).filter((key) => key !== "default");
  const hasOwnDefault = isNamespace || fields.__esModule === true;
  return new vm.SyntheticModule([...keys, "default"], function (this: vm.SyntheticModule) {
    for (const key of keys) this.setExport(key, fields[key]);
    this.setExport("default", hasOwnDefault ? fields.default : value);
  });
}
