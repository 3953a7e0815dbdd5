import type { AnyNode, BlockStatement, ObjectExpression, Program } from "acorn";
import { full, recursive } from "acorn-walk";
import { type FunctionNode, isFunction, keyOf } from "../../../javascript/syntax.ts";
import { HOOK } from "../hook-name.ts";
import type { Rewriter } from "../rewriter.ts";

/** Makes a module tell `trace`, an expression for its `ModuleTrace`, where values are made and exceptions caught. */
export function applyTrace(output: Rewriter, tree: Program, trace: string, lineOf: (node: AnyNode) => number): void {
  const nodes: AnyNode[] = [];
  full(tree, (node) => nodes.push(node));
  const packing = new Set<AnyNode | undefined>(nodes.filter(isFunction).map(packedBy));
  const pass = (node: AnyNode | null | undefined, method: string, ...args: string[]): void => {
    // A function or a class takes its name from where it stands.
    if (!node || packing.has(node) || isFunction(node) || node.type === "ClassExpression") return;
    output.wrap(node, ` ${trace}.${method}(${[lineOf(node), ...args]},(`, "))");
  };
  const fieldLines = ({ properties }: ObjectExpression): string =>
    JSON.stringify(properties.flatMap((each) => (each.type === "Property" ? [[keyOf(each), lineOf(each)]] : [])));

  // Outer nodes first.
  for (const node of nodes.reverse()) {
    if (isFunction(node)) {
      if (node.body.type !== "BlockStatement") pass(node.body, "returns");
      else {
        const dead = firstUnreachable(node.body);
        const first = node.body.body.find((each) => !("directive" in each));
        if (dead && first) output.before(first.start, `;${trace}.unreachable(${lineOf(dead)});`);
      }
    } else if (node.type === "ReturnStatement") pass(node.argument, "returns");
    else if (node.type === "VariableDeclarator") pass(node.init, "made");
    else if (node.type === "ObjectExpression") pass(node, "built", fieldLines(node));
    else if (node.type === "AssignmentExpression") {
      const { left } = node;
      const owner = left.type === "MemberExpression" && left.object.type === "Identifier" && left.object.name;
      const key = left.type === "MemberExpression" && keyOf({ key: left.property, computed: left.computed });
      if (owner && key) pass(node.right, "assigned", owner, JSON.stringify(key));
      else pass(node.right, "made");
    } else if (node.type === "CatchClause") {
      const header = { start: node.start + "catch".length, end: node.end };
      output.wrap(header, `(${HOOK}e){${trace}.caught(${HOOK}e);try{throw ${HOOK}e}catch`, "}");
    } else if (node.type === "TryStatement" && node.finalizer) {
      output.wrap(node.finalizer, `{const ${HOOK}r=${trace}.pause();`, `${HOOK}r()}`);
    } else if (node.type === "CallExpression" && node.callee.type === "MemberExpression" && !node.callee.computed) {
      const method = keyOf({ key: node.callee.property, computed: false });
      const handler = node.arguments[method === "catch" ? 0 : method === "then" ? 1 : -1];
      if (handler && handler.type !== "SpreadElement") output.wrap(handler, `${trace}.catching((`, "))");
    }
  }
}

/** The object of a helper like `(error) => ({ ok: false, error })`. It decides nothing: its caller's line does. */
function packedBy({ body, params }: FunctionNode): AnyNode | undefined {
  // It may log or count on the way.
  const [only] = body.type === "BlockStatement" ? body.body.filter(({ type }) => type !== "ExpressionStatement") : [];
  const result = only?.type === "ReturnStatement" ? only.argument : body;
  if (result?.type !== "ObjectExpression") return undefined;
  const values = result.properties.map((each) => (each.type === "Property" ? each.value : each.argument));
  const isGiven = (value: AnyNode): boolean =>
    value.type === "Identifier" && params.some((each) => each.type === "Identifier" && each.name === value.name);
  const isRefusal = values.some((each) => each.type === "Literal" && each.value === false);
  return isRefusal && values.every((each) => each.type === "Literal" || isGiven(each)) ? result : undefined;
}

function neverGoesOn(statement: AnyNode | null | undefined): boolean {
  switch (statement?.type) {
    case "ReturnStatement":
    case "ThrowStatement":
    case "BreakStatement":
    case "ContinueStatement":
      return true;
    case "BlockStatement":
      return statement.body.some(neverGoesOn);
    case "IfStatement":
      return neverGoesOn(statement.consequent) && neverGoesOn(statement.alternate);
    case "TryStatement":
      return neverGoesOn(statement.block) && neverGoesOn(statement.handler?.body ?? statement.block);
    default:
      return false;
  }
}

/** Hoisted, or written only out of habit. */
const HARMLESS = /^(FunctionDeclaration|EmptyStatement|BreakStatement)$/;

function firstUnreachable(body: BlockStatement): AnyNode | undefined {
  let found: AnyNode | undefined;
  const look = (statements: readonly AnyNode[], _: unknown, visit: (node: AnyNode, state: unknown) => void): void => {
    const last = statements.findIndex(neverGoesOn);
    for (const each of statements) visit(each, undefined);
    if (last >= 0) found ??= statements.slice(last + 1).find((each) => !HARMLESS.test(each.type));
  };
  recursive<unknown>(body, undefined, {
    Function() {},
    BlockStatement: (node, ...rest) => look(node.body, ...rest),
    SwitchStatement(node, ...rest) {
      for (const each of node.cases) look(each.consequent, ...rest);
    },
  });
  return found;
}
