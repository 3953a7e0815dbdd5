import { createHash } from "node:crypto";
import { type Language, languageOf } from "../../runtime/languages.ts";
import { parseJavaScript } from "./javascript.ts";
import { type Edit, editsAt } from "./operators.ts";
import { type Surroundings, untouchedParts, wordingUse } from "./pointless.ts";
import { parsePython } from "./python.ts";
import { ancestors, definedName, type Node, type Span, type Syntax } from "./tree.ts";

export interface Mutant {
  readonly file: string;
  /** Says what was changed and in which definition. It holds no line number, so it outlasts other edits. */
  readonly key: string;
  /** The whole file, changed. */
  readonly source: string;
  readonly line: number;
  readonly removed: readonly string[];
  readonly added: readonly string[];
}

const LONGEST_QUOTE = 70;

const PARSERS: Record<Language["id"], (source: string, file: string, python?: string) => Syntax | Promise<Syntax>> = {
  python: (source, _, python) => parsePython(source, python),
  javascript: parseJavaScript,
};

/** Every mutant of one source file, in the order of its text. */
export async function mutantsOf(
  file: string,
  source: string,
  around: Surroundings,
  python?: string,
): Promise<Mutant[]> {
  const language = languageOf(file);
  if (!language) return [];
  const syntax = await PARSERS[language.id](source, file, python);
  const untouched = untouchedParts(syntax, around);
  const visit = (node: Node): (readonly [Node, Edit])[] => {
    if (untouched.has(node)) return [];
    const wording = wordingUse(node, syntax);
    if (wording) return wording === "returned" ? [[node, { start: node.start, end: node.end, replacement: '""' }]] : [];
    return [...editsAt(node, syntax).map((edit) => [node, edit] as const), ...node.children.flatMap(visit)];
  };
  const sources = new Set([source]);
  const uses = new Map<string, number>();
  return visit(syntax.root).flatMap(([node, edit]) => {
    const changed = applied(source, edit, { start: 0, end: source.length });
    if (sources.has(changed)) return [];
    sources.add(changed);
    const key = keyOf(node, edit, syntax);
    const nth = (uses.get(key) ?? 0) + 1;
    uses.set(key, nth);
    return { file, key: nth === 1 ? key : `${key} #${nth}`, source: changed, ...diffOf(source, edit) };
  });
}

function applied(source: string, edit: Edit, { start, end }: Span): string {
  return source.slice(start, edit.start) + edit.replacement + source.slice(edit.end, end);
}

function keyOf(node: Node, edit: Edit, { source }: Syntax): string {
  const chain = [node, ...ancestors(node)];
  const scopes = chain.filter((each) => each.kind !== "assignment" || each.parent?.role === "root");
  const scope = scopes.flatMap((each) => definedName(each) ?? []).reverse();
  const where = scope.join(".") || "top level";
  if (node.kind === "function") {
    const [firstLine = ""] = source.slice(edit.start, edit.end).split("\n");
    return `${where}: returns ${edit.replacement ? "at once" : `before ${quote(firstLine.replace(/\) return .*/, ")"))}`}`;
  }
  if (node.kind === "handler") return `${where}: handler → ${edit.replacement}`;
  // A constant or an operator alone would not say which one is meant.
  const isLiteral = ["number", "boolean", "string"].includes(node.kind) && edit.replacement !== '""';
  const context = (isLiteral && node.parent) || (node.kind === "binary" || node.kind === "pair" ? node : edit);
  const span = context.end - context.start > 2 * LONGEST_QUOTE ? edit : context;
  return `${where}: ${quote(source.slice(span.start, span.end))} → ${quote(applied(source, edit, span))}`;
}

function quote(code: string): string {
  const plain = code.replace(/\s+/g, " ").replaceAll('"', "'").trim();
  if (plain.length <= LONGEST_QUOTE) return plain;
  return `${[...plain].slice(0, LONGEST_QUOTE - 20).join("")}…${createHash("sha256").update(plain).digest("hex").slice(0, 6)}`;
}

function diffOf(source: string, edit: Edit): Pick<Mutant, "line" | "removed" | "added"> {
  const start = source.slice(0, edit.start).lastIndexOf("\n") + 1;
  const end = `${source}\n`.indexOf("\n", edit.end);
  return {
    line: source.slice(0, start).split("\n").length,
    removed: source.slice(start, end).split("\n"),
    added: applied(source, edit, { start, end }).split("\n"),
  };
}
