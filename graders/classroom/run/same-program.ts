// Tells when two programs differ only in comments, white space and names.
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { Lesson } from "../../lesson/lesson.ts";
import { isLitter } from "../download/file-kinds.ts";
import { digestOf, filesUnder } from "../folder/digest.ts";

const QUOTED = String.raw`"(?:\\[^]|[^"\\\n])*"|'(?:\\[^]|[^'\\\n])*'`;
const REST = String.raw`(?<name>[\p{ID_Start}_$][\p{ID_Continue}$]*)|\d[\w.]*|\S`;
const TOKENS = {
  python: new RegExp(
    String.raw`(?<blank>#.*|\\$)|(?<prefix>\b[rRbBuUfF]{1,2})?(?<quoted>"""[^]*?"""|'''[^]*?'''|${QUOTED})|${REST}`,
    "gmu",
  ),
  other: new RegExp(
    String.raw`(?<blank>//.*|/\*[^]*?\*/|;)|(?<quoted>${QUOTED}|${"`"}(?:\\[^]|[^${"`"}\\])*${"`"})|${REST}`,
    "gu",
  ),
};

/** Exchanging two of these gives another program. */
const KEPT = new Set(
  `and as assert async await break case catch class const continue def default del do elif else except export extends
  false False finally for from func function global if import in instanceof is lambda let match new None nonlocal not null
  of or pass raise return switch this throw true True try typeof undefined var while with yield
  all any min max len str int float bool list dict set tuple sorted isinstance type eval`.split(/\s+/),
);

export interface Code {
  readonly code: string;
  readonly isPython: boolean;
}

/** Each name stands for the place where it first appears. Undefined where there is no code. */
export function programDigest(parts: readonly Code[]): string | undefined {
  const names = new Map<string, number>();
  const tokensOf = ({ code, isPython }: Code): unknown[] =>
    [...code.replaceAll("\r", "").matchAll(TOKENS[isPython ? "python" : "other"])].flatMap(
      ({ 0: token, groups = {}, index, input }): unknown[] => {
        const { blank, name, quoted, prefix = "" } = groups;
        if (blank !== undefined) return [];
        const isRenamable = name !== undefined && !KEPT.has(name) && !isOthersMember(input, index);
        if (isRenamable) return [names.get(name) ?? names.set(name, names.size).size - 1];
        if (quoted === undefined) return [token];
        if (isPython && isDocstring(quoted, input, index)) return [];
        const content = quoted.replace(/^("""|'''|.)(.*)\1$/s, "$2");
        if (!/f/i.test(prefix) && !quoted.startsWith("`")) return [`"${content}`];
        return content
          .split(isPython ? /\{([^{}:]*)(?=[:}])/ : /\{([^{}]*)\}/)
          .flatMap((piece, at) => (at % 2 ? tokensOf({ code: piece, isPython }) : `"${piece}`));
      },
    );
  // A formatter adds a comma before a closing bracket.
  const tokens = parts
    .flatMap(tokensOf)
    .filter((token, at, all) => token !== "," || !/^[)\]}]$/.test(String(all[at + 1])));
  return tokens.length > 0 ? digestOf(tokens) : undefined;
}

/** Such as the `loads` of `json.loads`, which says what is done. */
function isOthersMember(code: string, at: number): boolean {
  return code[at - 1] === "." && !/(\bself|\bthis|\.)\.$/.test(code.slice(Math.max(0, at - 6), at));
}

/** A text in three quotes that begins its line, and is no part of an expression. */
function isDocstring(quoted: string, code: string, at: number): boolean {
  const before = code.slice(Math.max(0, at - 200), at);
  const line = before.trimEnd();
  return (
    /^("""|''')/.test(quoted) && (line === "" || before.slice(line.length).includes("\n")) && !/[(,=+[]$/.test(line)
  );
}

/**
 * The programs that everyone was given: the starters, those in the assignment's text, and those in `printed`. A file
 * there that ends in .digest stands for programs that may not be copied.
 */
export function givenPrograms({ folder }: Lesson): Set<string | undefined> {
  const skips = (path: string, name: string): boolean =>
    isLitter(name) || (path === join(folder, name) && !/^(starters|printed|ASSIGNMENT.*\.md)$/.test(name));
  const digests = filesUnder(folder, skips).flatMap((file) => {
    const path = join(folder, file);
    const code = existsSync(path) ? readFileSync(path, "utf8") : "";
    if (file.endsWith(".digest")) return code.split(/\s+/);
    const blocks = file.endsWith(".md")
      ? [...code.matchAll(/^```.*\r?\n([\s\S]*?)^```/gm)].map(([, block = ""]) => block)
      : [code];
    return blocks.flatMap((block) => [true, false].map((isPython) => programDigest([{ code: block, isPython }])));
  });
  return new Set(digests);
}
