// Turns a notebook's cells into one script that behaves as they do in a kernel. Each top-level statement is guarded,
// and each declaration becomes an assignment to the kernel's scope, so that a later cell may declare the name again.
import type { AnyNode, ImportDeclaration } from "acorn";
import { full, recursive } from "acorn-walk";
import MagicString from "magic-string";
import { type Parsed, parseFile, parseJavaScript } from "../../../javascript/parse.ts";
import { ParseError } from "../../../javascript/parse-error.ts";
import { bindingsOf, isFunction, keyOf } from "../../../javascript/syntax.ts";
import type { Dialect } from "../../../javascript/transpile.ts";
import { HOOK } from "../hook-name.ts";

/** A top-level statement, or a whole cell that doesn't parse. */
export interface Unit {
  readonly line: number;
  readonly defines: readonly string[];
  readonly changes: readonly string[];
  readonly mistake?: ParseError;
}

export interface Outline {
  readonly units: readonly Unit[];
  /** Names under a `typeof`, which may be read before they exist. */
  readonly probed: ReadonlySet<string>;
}

const KERNEL = `${HOOK}.kernel`;
const DECLARED = /^(?:export\s+)?(?:async\s+)?(?:function\*?|class|const|let|var|enum)\s+([\p{ID_Continue}$]+)/gmu;
const MUTATOR = /^(set|add|push|unshift|splice|delete|clear|register)/;

/** `starts` are the lines on which the cells begin. */
export function parseNotebook(
  path: string,
  lines: readonly string[],
  starts: readonly number[],
  dialect: Dialect,
): Parsed & { outline: Outline } {
  const units: Unit[] = [];
  const output: string[] = [];
  const origins: number[] = [];
  const bounds = [...new Set([1, ...starts])];
  for (const [index, start] of bounds.entries()) {
    const source = lines.slice(start - 1, (bounds[index + 1] ?? Infinity) - 1).join("\n");
    const add = (unit: Unit, pieces: readonly Piece[], originOf: (line: number) => number): void => {
      const id = units.push(unit) - 1;
      const guarded: Piece[] = [
        [`try{${KERNEL}.begin(${id});`],
        ...pieces,
        [`;}catch(${HOOK}x){${KERNEL}.failed(${HOOK}x)}`],
      ];
      for (const [text, first] of guarded) {
        for (const [offset, line] of text.split(/\r\n?|[\n\u2028\u2029]/).entries()) {
          output.push(line);
          origins.push(first === undefined ? unit.line : originOf(first + offset));
        }
      }
    };
    try {
      const cell = parseFile(path, source, ["cell"], dialect);
      const originOf = (line: number): number => start - 1 + cell.originalLine(line);
      const text = withGuardedAwaits(cell);
      for (const statement of hoisted(cell.tree.body)) {
        const defines = [...bindingsOf(statement).map(({ spelling }) => spelling), ...aliasesIn(statement).keys()];
        const unit = { line: originOf(lineOf(statement)), defines, changes: changedBy(statement) };
        add(unit, piecesOf(statement, text), originOf);
      }
    } catch (error) {
      if (!(error instanceof ParseError)) throw error;
      const mistake = new ParseError(error.message, path, start - 1 + error.line, error.character ?? "");
      const defines = [...source.matchAll(DECLARED)].map(([, name = ""]) => name);
      add({ line: mistake.line, defines, changes: [], mistake }, [], (line) => line);
    }
  }
  const code = output.join("\n");
  const tree = parseJavaScript(code, "cell");
  const probed = new Set<string>();
  full(tree, (node) => {
    if (node.type === "UnaryExpression" && node.operator === "typeof" && node.argument.type === "Identifier")
      probed.add(node.argument.name);
  });
  return { code, tree, format: "cell", originalLine: (line) => origins[line - 1] ?? 1, outline: { units, probed } };
}

/** Code, and the line of the cell on which it began. */
type Piece = readonly [text: string, line?: number];

const lineOf = (node: AnyNode): number => node.loc?.start.line ?? 1;
const unexported = (node: AnyNode): AnyNode => ("declaration" in node && node.declaration) || node;

function hoisted(statements: readonly AnyNode[]): AnyNode[] {
  const rank = (node: AnyNode): number =>
    unexported(node).type === "FunctionDeclaration" ? 0 : node.type === "ImportDeclaration" ? 1 : 2;
  return statements.filter(({ type }) => type !== "EmptyStatement").sort((first, second) => rank(first) - rank(second));
}

function withGuardedAwaits({ code, tree }: Parsed): MagicString {
  const text = new MagicString(code.replace(/^#!/, "//"));
  recursive<unknown>(tree, undefined, {
    Function() {},
    AwaitExpression({ argument }, state, visit) {
      text.appendRight(argument.start, ` ${KERNEL}.wait((`).prependLeft(argument.end, "))");
      visit(argument, state);
    },
  });
  return text;
}

function piecesOf(statement: AnyNode, text: MagicString): Piece[] {
  const node = unexported(statement);
  const piece = (each: AnyNode, before = "", after = ""): Piece => [
    before + text.slice(each.start, each.end) + after,
    lineOf(each),
  ];
  switch (node.type) {
    case "ImportDeclaration":
      return [[importing(node)]];
    case "FunctionDeclaration":
    case "ClassDeclaration":
      return [piece(node, node.id ? `${node.id.name}=` : "void ", ";")];
    case "VariableDeclaration":
      return node.declarations.map((each) => piece(each, "(", each.init ? ");" : "=undefined);"));
    case "ExportNamedDeclaration":
    case "ExportAllDeclaration":
      return [...aliasesIn(node)].map(([alias, name]) => [`${alias}=${name};`]);
    default:
      return [node === statement ? piece(node) : piece(node, "(", ");")];
  }
}

function aliasesIn(node: AnyNode): Map<string, string> {
  const specifiers = node.type === "ExportNamedDeclaration" && !node.source ? node.specifiers : [];
  return new Map(
    specifiers.flatMap(({ exported, local }) =>
      "name" in exported && "name" in local && !["default", local.name].includes(exported.name)
        ? [[exported.name, local.name] as const]
        : [],
    ),
  );
}

function importing({ specifiers, source }: ImportDeclaration): string {
  const module = `await import(${JSON.stringify(source.value)})`;
  const assignments = specifiers.map((each) => {
    if (each.type === "ImportNamespaceSpecifier") return `${each.local.name}=${module};`;
    const key = each.type === "ImportSpecifier" ? keyOf({ key: each.imported, computed: false }) : "default";
    return `({${JSON.stringify(key)}:${each.local.name}}=${module});`;
  });
  return assignments.join("") || `${module};`;
}

/** The names whose objects a statement fills, as in `TOOLS.set(…)` or `TOOLS.x = …`. */
function changedBy(statement: AnyNode): string[] {
  const names: string[] = [];
  const note = (node: AnyNode | undefined): void => {
    if (node?.type === "MemberExpression") note(node.object);
    if (node?.type === "Identifier") names.push(node.name);
  };
  if (isFunction(unexported(statement))) return names;
  full(statement, (node) => {
    if (node.type === "AssignmentExpression") note(node.left);
    if (node.type !== "CallExpression" || node.callee.type !== "MemberExpression") return;
    const method = keyOf({ key: node.callee.property, computed: node.callee.computed }) ?? "";
    if (method === "assign") note(node.arguments[0]);
    else if (MUTATOR.test(method)) note(node.callee.object);
  });
  return names;
}
