import { execa } from "execa";
import { findPython } from "../../runtime/process/python.ts";
import { type Dialect, type Node, type NodeKind, node, type Syntax } from "./tree.ts";

// Python's own parser, with columns turned from UTF-8 bytes into offsets of a JavaScript string.
const DUMP = `
import ast, json, sys
source = sys.stdin.buffer.read()
lines = source.splitlines(True)
size = lambda data: len(data.decode().encode("utf-16-le")) // 2
starts = [0]
for line in lines: starts.append(starts[-1] + size(line))
at = lambda line, column: starts[line - 1] + size(lines[line - 1][:column])
def dump(each):
    if isinstance(each, list): return [dump(item) for item in each]
    if not isinstance(each, ast.AST): return each if each is None else str(each)
    fields = {name: dump(value) for name, value in ast.iter_fields(each)}
    if isinstance(each, ast.Constant): fields["of"] = type(each.value).__name__
    if hasattr(each, "end_lineno"): fields.update(start=at(each.lineno, each.col_offset), end=at(each.end_lineno, each.end_col_offset))
    return {**fields, "node": type(each).__name__}
print(json.dumps(dump(ast.parse(source.decode()))))
`;

interface Ast {
  readonly node: string;
  readonly start?: number;
  readonly end?: number;
  readonly [field: string]: unknown;
}

const DIALECT: Dialect = {
  true: "True",
  false: "False",
  nothing: "pass",
  giveUp: "return None",
  flips: { in: "not in", "not in": "in", is: "is not", "is not": "is" },
  rethrow: () => "raise",
};

const KINDS: Readonly<Record<string, NodeKind>> = {
  ...{ FunctionDef: "function", AsyncFunctionDef: "function", Lambda: "function", ClassDef: "class" },
  ...{ If: "branch", IfExp: "branch", While: "loop", ExceptHandler: "handler", Return: "return", Raise: "throw" },
  ...{ Assert: "assert", Break: "jump", Continue: "jump", Expr: "effect", AugAssign: "effect", Delete: "effect" },
  ...{ Assign: "assignment", AnnAssign: "assignment", keyword: "pair", Call: "call", BoolOp: "logical" },
  ...{ BinOp: "binary", Compare: "binary", Name: "name", arg: "name", Attribute: "member" },
};
const LITERALS: Readonly<Record<string, NodeKind>> = { str: "string", int: "number", float: "number", bool: "boolean" };
const ROLES: Readonly<Record<string, string>> = {
  ...{ targets: "target", func: "callee", args: "argument" },
  ...{ orelse: "else", decorator_list: "decorator", "If.body": "then", "IfExp.body": "then" },
};
const TYPE_FIELDS = ["annotation", "returns", "type_params"];
const TYPE_MAKERS = ["TypeVar", "TypedDict", "NewType"];

export async function parsePython(source: string, python?: string): Promise<Syntax> {
  const { executable } = await findPython(python);
  const { stdout } = await execa(executable, ["-I", "-c", DUMP], { input: source, timeout: 60_000 });
  const { body } = JSON.parse(stdout);
  return { source, root: block(body, "root"), dialect: DIALECT };
}

const isAst = (value: unknown): value is Ast => typeof value === "object" && value !== null && "node" in value;
const isStatements = (field: string, value: unknown): value is Ast[] =>
  Array.isArray(value) && value.length > 0 && ["body", "orelse", "finalbody"].includes(field);

function block(statements: readonly Ast[], role: string): Node {
  const children = statements.flatMap((each) => convert(each, "statement"));
  const [start, end] = [(children[0] ?? statements[0])?.start ?? 0, statements.at(-1)?.end ?? 0];
  return node({ kind: "block", role, label: "", start, end, children });
}

function convert(ast: Ast, role: string): Node[] {
  const inner = isAst(ast.value) ? ast.value : undefined;
  if (/^(Import|ImportFrom|TypeAlias)$/.test(ast.node) || (ast.node === "Expr" && inner?.node === "Constant"))
    return [];
  if (isAst(ast.func) && TYPE_MAKERS.includes(String(ast.func.id))) return [];
  const { start, end } = ast;
  if (start === undefined || end === undefined) return childrenOf(ast);
  const [kind, label] = classify(ast);
  // Before Python 3.12 the parts of an f-string have no true places. Only their names are kept.
  const children = ast.node === "JoinedStr" ? namesIn(ast).map((name) => nameAt(name, start)) : childrenOf(ast);
  return [node({ kind, role, label, start, end, children })];
}

const nameAt = (label: string, start: number): Node =>
  node({ kind: "name", role: "part", label, start, end: start, children: [] });

function namesIn(value: unknown): string[] {
  if (isAst(value) && value.node === "Name") return [String(value.id)];
  return typeof value === "object" && value !== null ? Object.values(value).flatMap(namesIn) : [];
}

function classify(ast: Ast): [NodeKind, string] {
  if (ast.node === "Constant") return [LITERALS[String(ast.of)] ?? "other", String(ast.value)];
  if (ast.node === "JoinedStr")
    return ["string", (ast.values as Ast[]).map((each) => (each.node === "Constant" ? each.value : "{}")).join("")];
  if (isAst(ast.op) && ast.op.node === "Not") return ["not", ""];
  const isUpdate = ast.node === "Assign" && (ast.targets as Ast[])[0]?.node !== "Name";
  return [isUpdate ? "effect" : (KINDS[ast.node] ?? "other"), String(ast.name ?? ast.id ?? ast.attr ?? ast.arg ?? "")];
}

function childrenOf(ast: Ast): Node[] {
  if (ast.node === "Dict") return pairsOf(ast);
  if (ast.node === "arguments") return parametersOf(ast);
  return Object.entries(ast).flatMap(([field, value]) => {
    if (TYPE_FIELDS.includes(field)) return [];
    const role = ROLES[`${ast.node}.${field}`] ?? ROLES[field] ?? field;
    if (isStatements(field, value)) return [block(value, role)];
    return [value].flat().flatMap((each) => (isAst(each) ? convert(each, role) : []));
  });
}

function parametersOf(ast: Ast): Node[] {
  const inRole = (role: string, ...fields: string[]): Node[] =>
    fields.flatMap((field) => (ast[field] as unknown[]).filter(isAst)).flatMap((each) => convert(each, role));
  return [...inRole("parameter", "posonlyargs", "args", "kwonlyargs"), ...inRole("default", "defaults", "kw_defaults")];
}

function pairsOf(ast: Ast): Node[] {
  return (ast.values as Ast[]).flatMap((value, index) => {
    const key = (ast.keys as (Ast | null)[])[index];
    if (!key) return convert(value, "spread");
    const children = [...convert(key, "key"), ...convert(value, "value")];
    const [start, end] = [key.start ?? 0, value.end ?? 0];
    return node({ kind: "pair", role: "field", label: String(key.value), start, end, children });
  });
}
