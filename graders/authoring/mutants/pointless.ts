// Code whose mutants say nothing about a rubric. Each rule is narrow: what it can't be sure of is mutated.
import { folded } from "../../runtime/submission/names.ts";
import type { ContractName } from "../../schemas/manifest.generated.ts";
import { child, definedName, descendants, type Node, type Syntax } from "./tree.ts";

export interface Surroundings {
  readonly names: readonly ContractName[];
  /** The texts of the lesson's starters. */
  readonly starters: readonly string[];
  /** The texts of the solution's other files, which may use this one's names. */
  readonly siblings: readonly string[];
}

const MAIN_GUARD = /\b(__name__|require\.main|import\.meta\.main|process\.argv)\b/;
const LOGGER = /^(print$|console\.|(logging|logger|log|warnings)\.)/;
const SENTENCE = /\p{L}{2}[,:]? +[\p{L}{]|\} \p{L}{2}|\p{Script=Han}.*[，。：]|\p{Script=Han}{5}/u;
const MESSAGE_NAME = /(error|message|reason|problem|description|hint|detail)s?$/i;

const textOf = ({ source }: Syntax, { start, end }: Node): string => source.slice(start, end);

function isLogging(syntax: Syntax, each: Node): boolean {
  const callee = each.kind === "call" ? child(each, "callee") : undefined;
  return callee !== undefined && LOGGER.test(textOf(syntax, callee));
}

/** The parts of a file that are left as they are: demos, logging, instants, and tools that the starter hands out. */
export function untouchedParts(syntax: Syntax, { names, starters, siblings }: Surroundings): Set<Node> {
  const top = syntax.root.children;
  const kindOf = (statement: Node): ContractName["kind"] | undefined =>
    names.find(({ name }) => folded(name) === folded(definedName(statement) ?? ""))?.kind;
  const isDemo = (statement: Node): boolean => {
    if (definedName(statement) !== undefined) return false;
    const test = statement.kind === "branch" ? child(statement, "test") : undefined;
    if (test && MAIN_GUARD.test(textOf(syntax, test))) return true;
    const parts = descendants(statement);
    return parts.some((each) => each.kind === "assert" || isLogging(syntax, each)) && !parts.some(isDefinition);
  };
  const demos = new Set(top.filter(isDemo));
  // What only a demo uses is part of the demo.
  const servesOnlyDemos = (statement: Node): boolean => {
    const name = definedName(statement);
    if (name === undefined || kindOf(statement) || child(statement, "decorator")) return false;
    const users = top.filter((each) => each !== statement && descendants(each).some(({ label }) => label === name));
    return users.length > 0 && users.every((each) => demos.has(each)) && !siblings.some((each) => each.includes(name));
  };
  for (const _ of demos) for (const statement of top.filter(servesOnlyDemos)) demos.add(statement);

  const isHandedOut = (statement: Node): boolean => starters.some((each) => each.includes(textOf(syntax, statement)));
  const given = top.filter((each) => kindOf(each) === "instant" || (kindOf(each) === "tool" && isHandedOut(each)));
  const logging = descendants(syntax.root).filter(
    (each) => each.kind === "effect" && each.children.some((inner) => isLogging(syntax, inner)),
  );
  return new Set([...demos, ...given, ...logging]);
}

const isDefinition = ({ kind, label }: Node): boolean => kind === "class" || (kind === "function" && label !== "");

/**
 * Whether an expression is a sentence for people, on its way out of the program. Its wording is free. One that is
 * `returned` may still have to be there, while one that is `thrown` or only `part` of a message may not.
 */
export function wordingUse(expression: Node, syntax: Syntax): "returned" | "thrown" | "part" | undefined {
  const { parent, role } = expression;
  const pieces = expression.kind === "binary" ? descendants(expression) : [expression];
  if (!parent || !pieces.some((each) => each.kind === "string" && SENTENCE.test(each.label))) return undefined;
  if (expression.kind === "binary" && !/^[^=<>]*$/.test(withoutOperands(syntax, expression))) return undefined;
  return destination(parent, role, syntax);
}

function withoutOperands({ source }: Syntax, { children: [left, right] }: Node): string {
  return source.slice(left?.end, right?.start).replace(/\b(in|is|instanceof)\b/, "=");
}

function destination(holder: Node, role: string, syntax: Syntax): ReturnType<typeof wordingUse> {
  const onward = (): ReturnType<typeof wordingUse> => holder.parent && destination(holder.parent, holder.role, syntax);
  switch (holder.kind) {
    case "throw":
    case "assert":
      return "thrown";
    case "return":
      return "returned";
    case "function":
      return role === "body" ? "returned" : undefined;
    case "branch":
      return role === "test" ? undefined : onward();
    case "logical":
      return onward() && "part";
    case "pair":
      return role === "value" && MESSAGE_NAME.test(holder.label) ? "returned" : undefined;
    case "assignment":
      return MESSAGE_NAME.test(definedName(holder) ?? "") ? "returned" : undefined;
    case "call": {
      const callee = child(holder, "callee");
      if (role !== "argument" || !callee) return undefined;
      if (/(Error|Exception)$/.test(callee.label) || holder.parent?.kind === "throw") return "thrown";
      if (callee.kind === "member") return MESSAGE_NAME.test(callee.children[0]?.label ?? "") ? "part" : undefined;
      return syntax.root.children.some((each) => definedName(each) === callee.label) ? "returned" : undefined;
    }
    default:
      return undefined;
  }
}
