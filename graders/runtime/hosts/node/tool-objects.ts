// A framework's tool is an object around a function. That function is the tool's body.
import type { AnyNode, ObjectExpression, Program } from "acorn";
import { full } from "acorn-walk";
import { isFunction, keyOf, topLevelBindings } from "../../javascript/syntax.ts";
import { folded } from "../../submission/names.ts";

/** Where Vercel's `ai`, the Agents SDK, LangChain, and Anthropic's and OpenAI's helpers take or keep the function. */
const BODY_KEYS = ["execute", "func", "_call", "run", "function", "$callback", "handler", "invoke"];

/** The functions of an object that may be a tool's body, the likeliest first. */
export function bodiesOf(tool: unknown): unknown[] {
  if (typeof tool !== "object" || tool === null) return [];
  return BODY_KEYS.map((key) => Reflect.get(tool, key)).filter((each) => typeof each === "function");
}

const mayBeFunction = (node: AnyNode): boolean =>
  isFunction(node) || /^(Identifier|MemberExpression|CallExpression)$/.test(node.type);

function fieldOf({ properties }: ObjectExpression, key: string): AnyNode | undefined {
  return properties.flatMap((each) => (each.type === "Property" && keyOf(each) === key ? [each.value] : []))[0];
}

const argumentsOf = (node: AnyNode): readonly AnyNode[] => ("arguments" in node ? node.arguments : [node]);
const optionsOf = (node: AnyNode): ObjectExpression[] =>
  argumentsOf(node).filter((each) => each.type === "ObjectExpression");

/** The function in `{ execute }`, `tool({ execute })` or `tool(function, { … })`. */
function bodyIn(node: AnyNode): AnyNode | undefined {
  const options = optionsOf(node);
  // In a tool's definition for the model, `function` holds the parameters. It runs only where it stands beside them.
  const hasParameters = options.some((each) => fieldOf(each, "parameters"));
  const keys = BODY_KEYS.filter((key) => key !== "function" || hasParameters);
  const field = options.flatMap((each) => keys.flatMap((key) => fieldOf(each, key) ?? [])).find(mayBeFunction);
  if (field || !("arguments" in node)) return field;
  const [first, second] = node.arguments;
  return (
    node.arguments.find(isFunction) ?? (first && second === options[0] && second ? [first] : []).find(mayBeFunction)
  );
}

/**
 * The expression that gives a tool its body. `spellings` are top-level names known to hold the tool. Failing those, it
 * is any tool that has `name` as its name, key or variable, wherever it stands.
 */
export function findToolBody(tree: Program, name: string, spellings: readonly string[]): AnyNode | undefined {
  const isName = (text: unknown): boolean => typeof text === "string" && folded(text) === folded(name);
  const bindings = topLevelBindings(tree);
  const resolved = (node: AnyNode): AnyNode =>
    (node.type === "Identifier" && bindings.findLast(({ spelling }) => spelling === node.name)?.value) || node;
  const named: AnyNode[] = [];
  full(tree, (node) => {
    const names = optionsOf(node).map((each) => fieldOf(each, "name"));
    if (names.some((each) => each?.type === "Literal" && isName(each.value))) named.push(node);
    if (node.type === "VariableDeclarator" && node.init && "name" in node.id && isName(node.id.name))
      named.push(node.init);
    if (node.type !== "ObjectExpression") return;
    for (const each of node.properties)
      if (each.type === "Property" && isName(keyOf(each))) named.push(resolved(each.value));
  });
  const held = bindings.flatMap(({ spelling, value }) => (value && spellings.includes(spelling) ? [value] : []));
  // In a notebook the last definition counts.
  return [...named, ...held].flatMap((each) => bodyIn(each) ?? []).at(-1);
}
