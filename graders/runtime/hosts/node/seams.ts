import type { AnyNode, Program } from "acorn";
import { full } from "acorn-walk";
import MagicString from "magic-string";
import type { ContractName } from "../../../schemas/manifest.generated.ts";
import { folded } from "../../submission/names.ts";
import {
  argumentsSource,
  type Binding,
  bindingsOf,
  branchesOf,
  type FunctionNode,
  functionsIn,
  isFunction,
} from "./syntax.ts";

/** What the first load showed about where a name's seam belongs: see plan.ts. */
export type Plan = Record<string, { spellings: string[]; site?: [file: string, index: number]; wrap?: string }>;

export interface SeamOptions {
  readonly file: string;
  readonly names: readonly ContractName[];
  readonly plan: Plan | undefined;
  readonly trace: boolean;
  /** The expression that gives the module its hook. */
  readonly hook: string;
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
  const { hook, plan, lineOf } = options;
  const output = new MagicString(source);
  const declared = new Set<string>();
  const applied: [string, string][] = [];
  // The outer of two wraps around one node must be made first.
  const wrap = (node: AnyNode, before: string, after: string): void => {
    output.appendRight(node.start, before).prependLeft(node.end, after);
  };

  const watch = (node: FunctionNode, name: string): void => {
    const enter = `${hook}.enter(${quote(name)},${argumentsSource(node)},${lineOf(node)})`;
    const stub = `${hook}.stub()`;
    if (node.body.type !== "BlockStatement") wrap(node.body, `${enter}?${stub}:(`, ")");
    else output.appendLeft(afterDirectives(node.body.body) ?? node.body.start + 1, `;if(${enter})return ${stub};`);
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
      output.appendRight(statement.start, `;${hook}.step(${quote(place)});`);
      if (isTop && statement.type.endsWith("Statement")) wrap(statement, "try{", `}catch(e){${hook}.failed(e)}`);
      for (const branch of branchesOf(statement)) markSteps(branch, false);
    }
  };

  const bindingsUnder = (statement: AnyNode): Binding[] =>
    branchesOf(statement)
      .flat()
      .flatMap((each) => [...("kind" in each && each.kind !== "var" ? [] : bindingsOf(each)), ...bindingsUnder(each)]);

  markSteps(tree.body, true);
  for (const statement of tree.body) [...bindingsOf(statement), ...bindingsUnder(statement)].forEach(seam);
  for (const [name, { site }] of Object.entries(plan ?? {})) {
    const node = site?.[0] === options.file ? functionsIn(tree)[site[1]] : undefined;
    if (node) watch(node, name);
  }
  if (options.trace) {
    full(tree, (node) => {
      const returned =
        node.type === "ReturnStatement" ? node.argument : isFunction(node) && node.expression && node.body;
      if (returned) wrap(returned as AnyNode, ` ${hook}.returns(${lineOf(returned as AnyNode)},(`, "))");
    });
  }

  // Before the first statement, because an exit or a failed assertion may follow the names, and few files export them.
  const getters = [...declared].map((each) => `[${quote(each)},()=>${each}]`);
  const locals = options.locals.filter((each) => !declared.has(each));
  const start = afterDirectives(tree.body) ?? tree.body[0]?.start ?? source.length;
  output.appendLeft(start, `;${hook}.scope([${getters}]);const{${locals}}=${hook}.locals;`);
  return { code: output.toString(), declared, applied };
}

function isDirective(statement: AnyNode): boolean {
  return "directive" in statement && statement.directive !== undefined;
}

function afterDirectives(statements: readonly AnyNode[]): number | undefined {
  return statements.findLast(isDirective)?.end;
}
