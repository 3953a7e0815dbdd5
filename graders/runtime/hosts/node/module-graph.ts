import { readFileSync } from "node:fs";
import { createRequire, isBuiltin } from "node:module";
import { dirname } from "node:path";
import { pathToFileURL } from "node:url";
import vm from "node:vm";
import { importPackage, isFileSpecifier, type Places, requirePackage, resolveFile } from "./resolve.ts";
import type { Scope } from "./scopes.ts";
import { COMMONJS_HOOK, COMMONJS_NAMES, type Compiled, type Sources } from "./sources.ts";
import { importCallsIn } from "./syntax.ts";

interface CommonJsModule {
  exports: unknown;
  readonly id: string;
  readonly filename: string;
}

export interface GraphOptions {
  readonly sources: Sources;
  readonly places: Places;
  readonly entry: string;
  /** Exported by every ES module, as if the student had written it. */
  readonly planted: string | undefined;
  /** Node's own modules that this load gets its own version of. */
  readonly builtins: Readonly<Record<string, object>>;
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
    else await this.#evaluated(this.#esModule(compiled));
  }

  /** Runs each file that `importer` asks for with `import()` or `require`, wherever that stands, if it is wanted. */
  async runImportsOf({ path, tree }: Compiled, isWanted: (imported: Compiled) => boolean): Promise<void> {
    const { sources, places } = this.#options;
    for (const { specifier, by } of importCallsIn(tree).filter((each) => isFileSpecifier(each.specifier))) {
      try {
        if (!isWanted(sources.compile(resolveFile(specifier, path, places), by))) continue;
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

  async #import(specifier: string, importer: string): Promise<vm.Module> {
    const { sources, places } = this.#options;
    if (isBuiltin(specifier)) return synthetic(this.#require(specifier, importer));
    if (!isFileSpecifier(specifier)) return synthetic(await importPackage(specifier, importer, places), true);
    const path = resolveFile(specifier, importer, places);
    if (path.endsWith(".json")) return synthetic(this.#require(path, importer));
    const compiled = sources.compile(path, "import");
    return compiled.format === "module" ? this.#esModule(compiled) : synthetic(this.#runCommonJs(compiled));
  }

  #esModule(compiled: Compiled): vm.Module {
    const { path, code } = compiled;
    const { planted, entry, hookFor } = this.#options;
    const known = this.#esModules.get(path);
    if (known) return known;
    const hook = hookFor(compiled, () => module.namespace, this.#commonJsNames(path));
    const module: vm.Module = new vm.SourceTextModule(
      planted ? `${code}\n;export const ${planted}=globalThis.${planted};` : code,
      {
        identifier: path,
        initializeImportMeta: (meta) => {
          const url = pathToFileURL(path).href;
          const resolve = (specifier: string): string => new URL(specifier, url).href;
          Object.assign(meta, {
            url,
            filename: path,
            dirname: dirname(path),
            main: path === entry,
            resolve,
            toolgrade: hook,
          });
        },
        importModuleDynamically: (specifier) => this.#importDynamically(specifier, path),
      },
    );
    this.#esModules.set(path, module);
    return module;
  }

  async #importDynamically(specifier: string, importer: string): Promise<vm.Module> {
    return this.#evaluated(await this.#import(specifier, importer));
  }

  #require(specifier: string, importer: string): unknown {
    const { sources, places, builtins } = this.#options;
    if (isBuiltin(specifier)) return builtins[specifier.replace(/^node:/, "")] ?? require(specifier);
    if (!isFileSpecifier(specifier)) return requirePackage(specifier, importer, places);
    const path = resolveFile(specifier, importer, places);
    if (!path.endsWith(".json")) return this.#runCommonJs(sources.compile(path, "require"));
    const data = this.#commonJsModules.get(path)?.exports ?? JSON.parse(new TextDecoder().decode(readFileSync(path)));
    this.#commonJsModules.set(path, { exports: data, id: path, filename: path });
    return data;
  }

  #commonJsNames(path: string): Record<(typeof COMMONJS_NAMES)[number], unknown> & { module: CommonJsModule } {
    const module = path === this.#options.entry ? this.#main : { exports: {}, id: path, filename: path };
    const require = Object.assign((specifier: string) => this.#require(specifier, path), createRequire(path), {
      main: this.#main,
    });
    return { exports: module.exports, require, module, __filename: path, __dirname: dirname(path) };
  }

  #runCommonJs(compiled: Compiled): unknown {
    const { path, code } = compiled;
    const known = this.#commonJsModules.get(path);
    if (known) return known.exports;
    const names = this.#commonJsNames(path);
    this.#commonJsModules.set(path, names.module);
    const run = vm.compileFunction(code, [...COMMONJS_NAMES, COMMONJS_HOOK], {
      filename: path,
      importModuleDynamically: (specifier) => this.#importDynamically(specifier, path),
    });
    const hook = this.#options.hookFor(compiled, () => names.module.exports, names);
    try {
      run.call(names.exports, ...COMMONJS_NAMES.map((each) => names[each]), hook);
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
