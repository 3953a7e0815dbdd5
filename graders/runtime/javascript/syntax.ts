import type { AnyNode, Pattern, Program } from "acorn";
import { full } from "acorn-walk";

export type FunctionNode = Extract<AnyNode, { params: unknown }>;

export function isFunction(node: AnyNode | null | undefined): node is FunctionNode {
  return node != null && "params" in node;
}

export function functionsIn(tree: Program): FunctionNode[] {
  const functions: FunctionNode[] = [];
  full(tree, (node) => {
    if (isFunction(node)) functions.push(node);
  });
  return functions;
}

/** A property's or a member's name, where it is written out. */
export function keyOf({ key, computed }: { key: AnyNode; computed: boolean }): string | undefined {
  if (key.type === "Literal") return String(key.value);
  return key.type === "Identifier" && !computed ? key.name : undefined;
}

function namesIn(pattern: Pattern | null): string[] {
  switch (pattern?.type) {
    case "Identifier":
      return [pattern.name];
    case "AssignmentPattern":
      return namesIn(pattern.left);
    case "RestElement":
      return namesIn(pattern.argument);
    case "ArrayPattern":
      return pattern.elements.flatMap(namesIn);
    case "ObjectPattern":
      return pattern.properties.flatMap((each) => namesIn(each.type === "Property" ? each.value : each));
    default:
      return [];
  }
}

export interface Binding {
  readonly spelling: string;
  /** What the name is given, where the syntax shows it. */
  readonly value?: AnyNode | null;
}

/** The top-level names that a statement declares or assigns. */
export function bindingsOf(statement: AnyNode | null | undefined): Binding[] {
  switch (statement?.type) {
    case "ExportNamedDeclaration":
    case "ExportDefaultDeclaration":
      return bindingsOf(statement.declaration);
    case "FunctionDeclaration":
    case "ClassDeclaration":
      return statement.id ? [{ spelling: statement.id.name, value: statement }] : [];
    case "ImportDeclaration":
      return statement.specifiers.map((each) => ({ spelling: each.local.name }));
    case "VariableDeclaration":
      return statement.declarations.flatMap((each) => assigned(each.id, each.init));
    case "ExpressionStatement":
      return bindingsOf(statement.expression);
    case "AssignmentExpression":
      return statement.operator === "="
        ? [...assigned(statement.left, statement.right), ...bindingsOf(statement.right)]
        : [];
    default:
      return [];
  }
}

function assigned(target: Pattern, value: AnyNode | null | undefined): Binding[] {
  const own = target.type === "Identifier" ? target.name : globalNamedBy(target);
  return own ? [{ spelling: own, value }] : namesIn(target).map((spelling) => ({ spelling }));
}

function globalNamedBy(target: Pattern): string | undefined {
  if (target.type !== "MemberExpression" || target.computed) return undefined;
  const { object, property } = target;
  const isGlobal = object.type === "Identifier" && /^global(This)?$/.test(object.name);
  return isGlobal && property.type === "Identifier" ? property.name : undefined;
}

/** The statement lists directly inside a statement that runs once, in the top level's flow. */
export function branchesOf(statement: AnyNode | null | undefined): AnyNode[][] {
  switch (statement?.type) {
    case "BlockStatement":
      return [statement.body];
    case "IfStatement":
      return [statement.consequent, statement.alternate].flatMap(branchesOf);
    case "TryStatement":
      return [statement.block, statement.handler?.body, statement.finalizer].flatMap(branchesOf);
    default:
      return [];
  }
}

/** Those of the top level's statements, and of the branches in its flow. */
export function topLevelBindings(tree: Program): Binding[] {
  const under = (statement: AnyNode): Binding[] =>
    branchesOf(statement)
      .flat()
      .flatMap((each) => [...("kind" in each && each.kind !== "var" ? [] : bindingsOf(each)), ...under(each)]);
  return tree.body.flatMap((statement) => [...bindingsOf(statement), ...under(statement)]);
}

/** Source for an object of the function's arguments by name. A destructured object's fields count as arguments. */
export function argumentsSource(params: readonly Pattern[]): string {
  const fields = (pattern: Pattern): string[] => {
    if (pattern.type === "AssignmentPattern") return fields(pattern.left);
    if (pattern.type !== "ObjectPattern") return namesIn(pattern);
    return pattern.properties.flatMap((each) => {
      if (each.type === "RestElement") return namesIn(each).map((name) => `...${name}`);
      const inner = each.value.type === "AssignmentPattern" ? each.value.left : each.value;
      return [
        `${JSON.stringify(keyOf(each) ?? "")}:${inner.type === "Identifier" ? inner.name : `{${fields(inner)}}`}`,
      ];
    });
  };
  return `{${params.flatMap(fields)}}`;
}

/** Each `import("…")` and `require("…")` whose specifier is written out. */
export function importCallsIn(tree: Program): { specifier: string; by: "import" | "require" }[] {
  const calls: ReturnType<typeof importCallsIn> = [];
  full(tree, (node) => {
    const isRequire = node.type === "CallExpression" && "name" in node.callee && node.callee.name === "require";
    const source = node.type === "ImportExpression" ? node.source : isRequire ? node.arguments[0] : undefined;
    if (source?.type === "Literal")
      calls.push({ specifier: String(source.value), by: isRequire ? "require" : "import" });
  });
  return calls;
}
