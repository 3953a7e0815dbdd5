import type { JsonObject } from "../../base/json.ts";
import type { KeywordCode } from "./keyword-code.ts";
import type { NamedTool } from "./names.ts";

/** What the starters, solutions and faults of a new lesson are made from. */
export interface Blueprint {
  readonly tools: readonly NamedTool[];
  readonly schemas: readonly JsonObject[];
  readonly keywords: readonly KeywordCode[];
  /** Whether any object of arguments can be wrong. */
  readonly limitsArguments: boolean;
  /** Whether any tool has a parameter. */
  readonly takesArguments: boolean;
  /** A valid request, for the starter's demo. */
  readonly example: string;
}

/** A solution with one passage replaced. */
export interface KnownFault {
  readonly name: string;
  readonly fails: readonly string[];
  readonly why: string;
  /** The words of the assignment that it breaks. */
  readonly rule?: string;
  readonly edit: readonly [passage: string, replacement: string];
}

/** One language's files. */
export interface Sources {
  readonly language: string;
  readonly ending: string;
  readonly types: readonly [file: string, source: string];
  readonly starter: string;
  readonly solution: string;
  readonly faults: readonly KnownFault[];
}

export const quoted = (value: string): string => JSON.stringify(value);

/** Lines of comment that hold a description, whatever is in it. */
export function commentOn({ description = "" }: NamedTool, mark: string): string {
  const [first = ""] = description.trim().split(/\n\s*\n/);
  const lines = first.replace(/[\s\p{C}]+/gu, " ").match(/\S.{0,110}(?= |$)|\S.{0,110}/gu) ?? [];
  return lines.map((line) => `${mark} ${line}\n`).join("");
}

export const starterHeader = (mark: string): string =>
  `${mark} Read ASSIGNMENT.md, do the TODOs in order, and run \`npm run grade\` after each.
${mark} 请先读 ASSIGNMENT.md，按顺序完成各个 TODO，每完成一个就运行 \`npm run grade\`。
${mark} The grader puts stand-ins in place of the tools' bodies. Keep the tools' names.
${mark} 评分器会用替身代替各个工具的函数体。请不要改动工具的名称。`;

export const starterTodos = (mark: string): string =>
  `${mark} TODO 1: parse the text \`raw\`, call the tool that it names, and return what the tool gives under "result".
${mark} TODO 1：解析文本 raw，调用其中指名的工具，把工具的返回值放在 "result" 里返回。
${mark} TODO 2: before any tool runs, reject every request that does not fit tools.json.
${mark} TODO 2：在任何工具执行之前，拒绝一切不符合 tools.json 的请求。`;

export const solutionHeader = (mark: string): string =>
  `${mark} A right solution that needs no package. schemas.json says what tools.json does, in fewer keywords.`;
