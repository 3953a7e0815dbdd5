// The text of faults/<name>.diff: a few `key: value` lines, then edits as a diff without line numbers.
import { GraderError } from "../../base/errors.ts";
import { type Text, text } from "../../base/text.ts";

/** Whole lines of one file, and what stands in their place. */
export interface Edit {
  /** From solutions/ down. */
  readonly file: string;
  /** Where the edit begins in the fault's own file. */
  readonly line?: number;
  readonly before: readonly string[];
  readonly after: readonly string[];
}

export interface FaultFile {
  readonly why: string;
  readonly fails: readonly string[];
  readonly rules: readonly string[];
  readonly edits: readonly Edit[];
}

export const FAULT_ENDING = ".diff";

const STRAY_LINE = text(
  "A line must begin with why:, fails:, rule:, file: or @@, or, in an edit, with -, + or a space.",
  "每一行都要以 why:、fails:、rule:、file: 或 @@ 开头；改动里的行则以 -、+ 或空格开头。",
  "每一行都要以 why:、fails:、rule:、file: 或 @@ 開頭；改動裡的行則以 -、+ 或空格開頭。",
);
const NO_FILE = text(
  "An edit needs a line before it that names the file under solutions/, such as: file: python/main.py",
  "改动之前要有一行指明 solutions/ 下的文件，例如：file: python/main.py",
  "改動之前要有一行指明 solutions/ 下的檔案，例如：file: python/main.py",
);
const NO_PLACE = text(
  "This edit only adds lines. Say where, with a line of the solution that begins with a space.",
  "这处改动只有新增的行。请加上答案里的一行（以空格开头），指明加在哪里。",
  "這處改動只有新增的行。請加上解答裡的一行（以空格開頭），指明加在哪裡。",
);
const NO_CHANGE = text("This edit changes nothing.", "这处改动什么都没有改。", "這處改動什麼都沒有改。");
const NO_EDIT = text("There is no edit.", "没有任何改动。", "沒有任何改動。");
const missing = (key: string): Text => text(`There is no "${key}:" line.`, `缺少“${key}:”行。`, `缺少「${key}:」行。`);
const repeated = (key: string): Text =>
  text(`This is a second "${key}:" line.`, `“${key}:”行重复了。`, `「${key}:」行重複了。`);

export function lineError(path: string, line: number | undefined, reason: Text): GraderError {
  const at = line === undefined ? path : `${path}:${line}`;
  return new GraderError(text(`${at}: ${reason.en}`, `${at}：${reason["zh-CN"]}`, `${at}：${reason["zh-TW"]}`));
}

/** `path` is for errors. */
export function parseFault(source: string, path: string): FaultFile {
  const fields = new Map<string, string>();
  const rules: string[] = [];
  const hunks: { file: string; line: number; lines: string[] }[] = [];
  let open: string[] | undefined;
  for (const [index, line] of source.split(/\r?\n/).entries()) {
    const [, key, value = ""] = /^(why|fails|rule|file):(.*)$/.exec(line) ?? [];
    if (key) {
      if (key !== "file" && fields.has(key)) throw lineError(path, index + 1, repeated(key));
      if (key !== "rule") fields.set(key, value.trim());
      else if (value.trim()) rules.push(value.trim());
      open = undefined;
    } else if (line.startsWith("@@")) {
      open = undefined;
    } else if (!/^([-+ ]|$)/.test(line)) {
      throw lineError(path, index + 1, STRAY_LINE);
    } else if (open) {
      open.push(line);
    } else if (line.trim() !== "") {
      const file = fields.get("file");
      if (!file) throw lineError(path, index + 1, NO_FILE);
      open = [line];
      hunks.push({ file: file.replaceAll("\\", "/"), line: index + 1, lines: open });
    }
  }
  const required = (key: string): string => {
    const value = fields.get(key);
    if (!value) throw lineError(path, undefined, missing(key));
    return value;
  };
  const edits = hunks.map(({ file, line, lines }) => {
    const body = lines.slice(0, lines.findLastIndex((each) => each.trim() !== "") + 1);
    const without = (sign: string): string[] => body.filter((each) => each[0] !== sign).map((each) => each.slice(1));
    const [before, after] = [without("+"), without("-")];
    if (before.length === 0) throw lineError(path, line, NO_PLACE);
    if (before.join("\n") === after.join("\n")) throw lineError(path, line, NO_CHANGE);
    return { file, line, before, after };
  });
  if (edits.length === 0) throw lineError(path, undefined, NO_EDIT);
  return { why: required("why"), fails: required("fails").split(/[\s,]+/), rules, edits };
}

export function faultText({ why, fails, rules, edits }: FaultFile): string {
  const head = [`why: ${why}`, `fails: ${fails.join(", ")}`, ...rules.map((rule) => `rule: ${rule}`)];
  const body = edits.flatMap(({ file, before, after }) => {
    const shortest = Math.min(before.length, after.length);
    let [first, last] = [0, 0];
    while (first < shortest && before[first] === after[first]) first++;
    while (first + last < shortest && before.at(-1 - last) === after.at(-1 - last)) last++;
    const marked = (sign: string, lines: readonly string[]): string[] => lines.map((line) => sign + line);
    return [
      "",
      `file: ${file}`,
      ...marked(" ", before.slice(0, first)),
      ...marked("-", before.slice(first, before.length - last)),
      ...marked("+", after.slice(first, after.length - last)),
      ...marked(" ", before.slice(before.length - last)),
    ];
  });
  return `${[...head, ...body].join("\n")}\n`;
}
