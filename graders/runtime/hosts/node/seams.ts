import type { AnyNode, Program } from "acorn";
import { full } from "acorn-walk";
import type { ContractName } from "../../../schemas/manifest.generated.ts";
import {
  argumentsSource,
  type Binding,
  branchesOf,
  type FunctionNode,
  functionsIn,
  isFunction,
  topLevelBindings,
} from "../../javascript/syntax.ts";
import { folded } from "../../submission/names.ts";
import { HOOK } from "./hook-name.ts";
import { Rewriter } from "./rewriter.ts";
import { applyTrace } from "./trace/seams.ts";

/** What the first load showed about where a name's seam belongs: see plan.ts. */
export type Plan = Record<
  string,
  {
    spellings: string[];
    site?: [file: string, index: number];
    wrap?: string;
    body?: [file: string, start: number, end: number];
  }
>;

export interface SeamOptions {
  readonly file: string;
  readonly names: readonly ContractName[];
  readonly plan: Plan | undefined;
  readonly trace: boolean;
  readonly isModule: boolean;
  /** Names that the hook supplies, unless the module declares them itself. */
  readonly locals: readonly string[];
  readonly lineOf: (node: AnyNode) => number;
}

export interface Seamed {
  readonly code: string;
  readonly declared: ReadonlySet<string>;
  readonly applied: readonly (readonly [name: string, spelling: string])[];
}

export function declares({ declared }: Seamed, name: string): boolean {
  return [...declared].some((each) => folded(each) === folded(name));
}

const INERT = /^(Import|ExportAll|Function)Declaration$|^EmptyStatement$/;
const quote = JSON.stringify;

/** Rewrites a module so that it reports to its hook. No line number changes. */
export function applySeams(source: string, tree: Program, options: SeamOptions): Seamed {
  const { plan, lineOf } = options;
  // A module's functions can be called before its first statement has run, so its hook is no variable.
  const hook = options.isModule ? `import.meta.${HOOK}` : HOOK;
  const output = new Rewriter(source);
  const declared = new Set<string>();
  const applied: [string, string][] = [];
  const wrap = output.wrap.bind(output);

  const watch = (node: FunctionNode, name: string, params = node.params): void => {
    const enter = `${hook}.enter(${quote(name)},${argumentsSource(params)},${lineOf(node)})`;
    const stub = `${hook}.stub()`;
    if (node.body.type !== "BlockStatement") wrap(node.body, `${enter}?${stub}:(`, ")");
    else output.after(afterDirectives(node.body.body) ?? node.body.start + 1, `;if(${enter})return ${stub};`);
  };

  // A framework passes the model's arguments first, and then its own context.
  const watchBody = (name: string, start: number, end: number): void => {
    const isBody = (node: AnyNode): boolean => node.start === start && node.end === end;
    const inline = functionsIn(tree).find(isBody);
    if (inline) {
      watch(inline, name, inline.params.slice(0, 1));
      return;
    }
    let key = "";
    full(tree, (node) => {
      if (node.type === "Property" && isBody(node)) key = `${source.slice(start, end)}:`;
    });
    wrap({ start, end }, `${key}${hook}.wrapBody(${quote(name)},(`, "))");
  };

  const seam = ({ spelling, value }: Binding): void => {
    declared.add(spelling);
    if (!value) return;
    for (const { name, kind } of options.names) {
      const isExpression = !value.type.endsWith("Declaration");
      if (plan?.[name]?.wrap === spelling && isExpression) wrap(value, `${hook}.wrap(${quote(name)},(`, "))");
      if (!(plan ? plan[name]?.spellings.includes(spelling) : folded(spelling) === folded(name))) continue;
      if (kind === "instant" && isExpression) wrap(value, `${hook}.instant(${quote(name)},(`, "))");
      else if (kind === "tool" && isFunction(value)) watch(value, name);
      else continue;
      applied.push([name, spelling]);
    }
  };

  const markSteps = (statements: readonly AnyNode[], isTop: boolean): void => {
    for (const statement of statements) {
      if (INERT.test(statement.type) || isDirective(statement)) continue;
      const place = `${options.file}:${lineOf(statement)}:${statement.start}`;
      output.before(statement.start, `;${hook}.step(${quote(place)});`);
      if (isTop && statement.type.endsWith("Statement")) wrap(statement, "try{", `}catch(e){${hook}.failed(e)}`);
      for (const branch of branchesOf(statement)) markSteps(branch, false);
    }
  };

  markSteps(tree.body, true);
  topLevelBindings(tree).forEach(seam);
  for (const [name, { site, body }] of Object.entries(plan ?? {})) {
    const node = site?.[0] === options.file ? functionsIn(tree)[site[1]] : undefined;
    if (node) watch(node, name);
    if (body?.[0] === options.file) watchBody(name, body[1], body[2]);
  }
  if (options.trace) applyTrace(output, tree, `${hook}.trace`, lineOf);
  if (options.isModule && source.includes("meta")) {
    // The student's own `import.meta` is another object, which has no hook.
    full(tree, (node) => {
      if (node.type === "MetaProperty" && node.meta.name === "import") output.extend(node.end, ".own");
    });
  }

  // Before the first statement, because an exit or a failed assertion may follow the names, and few files export them.
  const getters = [...declared].map((each) => `[${quote(each)},()=>${each}]`);
  const locals = options.locals.filter((each) => !declared.has(each));
  const start = afterDirectives(tree.body) ?? tree.body[0]?.start ?? source.length;
  output.after(start, `;${hook}.scope([${getters}]);const{${locals}}=${hook}.locals;`);
  return { code: output.toString(), declared, applied };
}

function isDirective(statement: AnyNode): boolean {
  return "directive" in statement && statement.directive !== undefined;
}

function afterDirectives(statements: readonly AnyNode[]): number | undefined {
  return statements.findLast(isDirective)?.end;
}
