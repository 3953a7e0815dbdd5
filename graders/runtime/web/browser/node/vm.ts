// node:vm's functions and modules, on `eval`. Every line and every function's source stay as they were written.
import { type AnyNode, type Identifier, type Literal, parse, tokenizer, tokTypes } from "acorn";
import { full, recursive } from "acorn-walk";
import { bindingsOf } from "../../../javascript/syntax.ts";
import { loader } from "./module.ts";

/** Names as long as the syntax that they replace, with a letter that no keyboard has. */
const [IMPORT, META] = ["ɪmport", "ɪmport_meta"];
export const withImportsRestored = (source: string): string =>
  source.replaceAll(META, "import.meta").replaceAll(IMPORT, "import");

const ANY_SYNTAX = { ecmaVersion: "latest", allowHashBang: true } as const;
// biome-ignore lint/security/noGlobalEval: running the student's code is this file's job
const evaluate = globalThis.eval;
const UNFIT_FOR_A_URL = /[\s"'%]/g;

function run(source: string, filename: string) {
  const url = filename.replace(UNFIT_FOR_A_URL, (each) => encodeURIComponent(each).replace("'", "%27"));
  if (url !== filename) escaped.set(url, filename);
  if (escaped.size > 0) Error.prepareStackTrace ??= stackWithFileNames;
  return evaluate(`${source}\n//# sourceURL=${url}`);
}

const escaped = new Map<string, string>();

function stackWithFileNames(error: Error, frames: unknown[]): string {
  const stack = [Error.prototype.toString.call(error), ...frames].join("\n    at ");
  return [...escaped].reduce((text, [url, filename]) => text.replaceAll(url, () => filename), stack);
}

type Importer = (specifier: string) => Promise<Module>;
const MAIN_LOADER = Symbol("main loader");

function compileFunction(
  code: string,
  parameters: string[],
  options: { filename: string; importModuleDynamically?: Importer | typeof MAIN_LOADER },
): unknown {
  let body = code;
  for (const { type, start } of /\bimport\s*\(/.test(code) ? tokenizer(code, ANY_SYNTAX) : [])
    if (type === tokTypes._import && /^import\s*\(/.test(code.slice(start, start + 50)) && code[start - 1] !== ".")
      body = overwritten(body, start, IMPORT);
  const importer = options.importModuleDynamically;
  const make = run(`(${IMPORT}=>function(${parameters}){${body}\n})`, options.filename);
  return make(dynamicImport(typeof importer === "function" ? importer : importOutside));
}

const dynamicImport = (importer: Importer) => async (specifier: unknown) =>
  (await importer(String(specifier))).namespace;

/** A driver, which comes as a data URL, or a package. */
async function importOutside(specifier: string, by = ""): Promise<Module> {
  if (!specifier.startsWith("data:")) {
    const value = Object(loader.require(by + specifier));
    const fields = value.__esModule ? value : { ...value, default: value };
    const module = new SyntheticModule(Object.keys(fields), function () {
      for (const key of Object.keys(fields)) this.setExport(key, fields[key]);
    });
    await module.evaluate();
    return module;
  }
  const forDriver = (each: string): Promise<Module> => importOutside(each, "driver:");
  const code = decodeURIComponent(specifier.slice(specifier.indexOf(",") + 1));
  const module = new SourceTextModule(code, { identifier: "data:driver", importModuleDynamically: forDriver });
  await module.link(forDriver);
  await module.evaluate();
  return module;
}

const overwritten = (code: string, start: number, text: string): string =>
  code.slice(0, start) + text + code.slice(start + text.length);

type Linker = (specifier: string, importer: Module) => Promise<Module>;

abstract class Module {
  status: "unlinked" | "linking" | "linked" | "evaluating" | "evaluated" | "errored" = "unlinked";
  error: unknown;
  readonly namespace: Record<string, unknown> = Object.create(null);
  #evaluation: Promise<void> | undefined;
  protected readonly imported = new Map<string, Module>();

  async link(linker: Linker): Promise<void> {
    const modules = new Set<Module>([this]);
    for (const module of modules) {
      module.status = "linking";
      for (const specifier of module.specifiers()) {
        const other = await linker(specifier, module);
        module.imported.set(specifier, other);
        if (other.status === "unlinked") modules.add(other);
      }
    }
    const innermostFirst = [...modules].reverse();
    for (const module of innermostFirst) module.exportOthers();
    for (const module of innermostFirst) {
      module.exportOthers();
      module.checkImports();
      module.status = "linked";
    }
  }

  /** A module that is met again on the way to it is in a cycle, and is not waited for. */
  evaluate(importers: readonly Module[] = []): Promise<void> | undefined {
    if (importers.includes(this)) return undefined;
    this.#evaluation ??= (async () => {
      this.status = "evaluating";
      try {
        for (const other of this.imported.values()) await other.evaluate([...importers, this]);
        await this.run();
        this.status = "evaluated";
      } catch (error) {
        [this.status, this.error] = ["errored", error];
        throw error;
      }
    })();
    return this.#evaluation;
  }

  protected define(name: string, get: () => unknown): void {
    if (!(name in this.namespace)) Object.defineProperty(this.namespace, name, { get, enumerable: true });
  }

  protected specifiers(): readonly string[] {
    return [];
  }
  protected exportOthers(): void {}
  protected checkImports(): void {}
  protected abstract run(): unknown;
}

class SyntheticModule extends Module {
  readonly #values = new Map<string, unknown>();
  protected readonly run: () => void;

  constructor(names: string[], run: (this: SyntheticModule) => void) {
    super();
    this.run = run;
    for (const name of names) this.define(name, () => this.#values.get(name));
  }

  setExport(name: string, value: unknown): void {
    this.#values.set(name, value);
  }
}

/** A name that a module takes from another. `name` is undefined for the whole namespace. */
interface Borrowed {
  readonly from: string;
  readonly name: string | undefined;
  readonly as: string;
}

interface Translation {
  /** It gives the getters of its exports, and then runs the module's body. */
  make(scope: object, importer: unknown, meta: object): Generator | AsyncGenerator;
  readonly specifiers: string[];
  readonly imports: Borrowed[];
  readonly reexports: Borrowed[];
  readonly stars: string[];
}

/** A program is loaded some forty times, from the same code. */
const translations = new Map<string, Translation>();

class SourceTextModule extends Module {
  readonly identifier: string;
  readonly #translation: Translation;
  readonly #body: Generator | AsyncGenerator;

  constructor(
    code: string,
    options: { identifier: string; initializeImportMeta?(meta: object): void; importModuleDynamically: Importer },
  ) {
    super();
    this.identifier = options.identifier;
    const key = `${this.identifier}\0${code}`;
    this.#translation = translations.get(key) ?? translate(code, this.identifier);
    translations.set(key, this.#translation);
    const [scope, meta] = [Object.create(null), Object.create(null)];
    for (const each of this.#translation.imports) Object.defineProperty(scope, each.as, { get: this.#getter(each) });
    scope[EXPORT] = (name: string, get: () => unknown) => this.define(name, get);
    options.initializeImportMeta?.(meta);
    this.#body = this.#translation.make(scope, dynamicImport(options.importModuleDynamically), meta);
    // Its functions are hoisted now, so a module in a cycle with it can call them.
    void this.#body.next();
    for (const each of this.#translation.reexports) this.define(each.as, this.#getter(each));
  }

  #getter({ from, name }: Borrowed): () => unknown {
    return () => (name === undefined ? this.imported.get(from)?.namespace : this.imported.get(from)?.namespace[name]);
  }

  protected override specifiers(): readonly string[] {
    return this.#translation.specifiers;
  }

  protected override exportOthers(): void {
    for (const from of this.#translation.stars) {
      for (const name of Object.keys(this.imported.get(from)?.namespace ?? {}))
        if (name !== "default") this.define(name, this.#getter({ from, name, as: name }));
    }
  }

  protected override checkImports(): void {
    for (const { from, name } of [...this.#translation.imports, ...this.#translation.reexports]) {
      if (name !== undefined && !(name in (this.imported.get(from)?.namespace ?? {})))
        throw new SyntaxError(`The requested module '${from}' does not provide an export named '${name}'`);
    }
  }

  protected run(): unknown {
    return this.#body.next();
  }
}

const [EXPORT, DEFAULT] = ["ᴇxport", "ᴅ"];
const nameOf = (node: Identifier | Literal): string => ("name" in node ? node.name : String(node.value));

function translate(source: string, filename: string): Translation {
  const tree = parse(source, { ...ANY_SYNTAX, sourceType: "module" });
  const found: Omit<Translation, "make"> = { specifiers: [], imports: [], reexports: [], stars: [] };
  const exports: [exported: string, local: string][] = [];
  const ends: number[] = [];
  let code = source.replace(/^#!/, "//");
  const blank = (start: number, end: number, text: string): void => {
    code = overwritten(overwritten(code, start, code.slice(start, end).replace(/./g, " ")), start, text);
  };
  for (const node of tree.body) {
    const from = "source" in node && node.source ? String(node.source.value) : undefined;
    if (from !== undefined) found.specifiers.push(from);
    if (node.type === "ImportDeclaration") {
      for (const each of node.specifiers) {
        const whole = each.type === "ImportDefaultSpecifier" ? "default" : undefined;
        const name = each.type === "ImportSpecifier" ? nameOf(each.imported) : whole;
        found.imports.push({ from: String(from), name, as: each.local.name });
      }
    } else if (node.type === "ExportAllDeclaration") {
      if (node.exported) found.reexports.push({ from: String(from), name: undefined, as: nameOf(node.exported) });
      else found.stars.push(String(from));
    } else if (node.type === "ExportNamedDeclaration") {
      exports.push(...bindingsOf(node).map(({ spelling }): [string, string] => [spelling, spelling]));
      for (const { local, exported } of node.specifiers) {
        if (from === undefined) exports.push([nameOf(exported), nameOf(local)]);
        else found.reexports.push({ from, name: nameOf(local), as: nameOf(exported) });
      }
    } else if (node.type === "ExportDefaultDeclaration") {
      const [own] = node.declaration.type.endsWith("Declaration") ? bindingsOf(node) : [];
      exports.push(["default", own?.spelling ?? DEFAULT]);
      const keywords = /^export\s+default/.exec(source.slice(node.start, node.declaration.start))?.[0] ?? "";
      blank(node.start, node.start + keywords.length, own ? ";" : `;let ${DEFAULT}=`);
      if (!own) ends.unshift(node.end);
      continue;
    } else continue;
    blank(node.start, "declaration" in node && node.declaration ? node.declaration.start : node.end, ";");
  }
  full(tree, (node: AnyNode) => {
    if (node.type === "ImportExpression") code = overwritten(code, node.start, IMPORT);
    if (node.type === "MetaProperty" && node.meta.name === "import") blank(node.start, node.end, META);
  });
  for (const end of ends) code = `${code.slice(0, end)};${code.slice(end)}`;
  const getters = exports.map(([name, local]) => `${EXPORT}(${JSON.stringify(name)},()=>${local});`).join("");
  const body = `${awaitsAtTop(tree) ? "async " : ""}function*(){"use strict";${getters}yield;${code}\n}`;
  return { ...found, make: run(`(function(ꜱ,${IMPORT},${META}){with(ꜱ)return(${body})()})`, filename) };
}

function awaitsAtTop(tree: AnyNode): boolean {
  let awaits = false;
  recursive<unknown>(tree, undefined, {
    Function() {},
    AwaitExpression() {
      awaits = true;
    },
    ForOfStatement(node, state, visit) {
      awaits ||= node.await;
      for (const part of [node.right, node.body]) visit(part, state);
    },
  });
  return awaits;
}

export default {
  compileFunction,
  SourceTextModule,
  SyntheticModule,
  constants: { USE_MAIN_CONTEXT_DEFAULT_LOADER: MAIN_LOADER },
};
