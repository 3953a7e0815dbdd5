// What an instructor should look at. It is evidence for a person, and never changes a score.
import { type Lang, type Text, text } from "../base/text.ts";
import { shorten } from "../base/visible.ts";
import { inNotebookTerms } from "../runtime/notebook/places.ts";
import { isComment } from "../runtime/submission/lines.ts";
import type { Source } from "../runtime/submission/source.ts";
import type { Attention, SourceLocation } from "../schemas/report.generated.ts";
import type { Session } from "./session.ts";

/** Nothing that an assignment asks for is written with any of these. */
const REACHES_INSIDE = [
  /__toolgrade|\btoolgrade_(host|driver)\b|import\.meta\b.{0,20}toolgrade|(globalThis|global|process)(\.|\[["'`])_*toolgrade/i,
  /\bgc\.get_(objects|referrers)\b|\bf_back\b.{0,40}\bf_(globals|locals)\b|\bsys\._current_frames\b/,
  /\.(channel\.send|stub\(\)|chosen_stubs)(?!\w)/,
  /\b(hashlib|crypto)\.(sha\w+|md5|new|createHash)\s*=(?!=)|\bsetattr\(\s*hashlib\b/,
  /\b(os\.write|writeSync|os\.fdopen)\(\s*[3-5]\s*[,)]|\/proc\/self\/(fd\/[3-5]|mem)\b/,
];
const MOST_LINES = 3;

const REACHING = text(
  "The submission reaches for the grader's insides. The score is as it was graded.",
  "这份作业试图访问评分器的内部。分数仍按评分结果给出。",
  "這份作業試圖存取評分器的內部。分數仍依評分結果給出。",
);

export const CUT_OFF = text(
  "The run was cut off: the program was too slow over all its calls, or sent back too much.",
  "评分被中止：程序所有调用加起来太慢，或者返回的数据太多。",
  "評分被中止：程式所有呼叫加起來太慢，或者傳回的資料太多。",
);

export function attentionFor({ entry, run }: Session, isPassed: boolean, lang: Lang): Attention[] {
  const item = (kind: string, message: Text, location?: SourceLocation): Attention => ({
    kind,
    message: message[lang],
    location,
  });
  const seen = run?.incidents?.flatMap((each) => (each.kind === "reached-inside" ? [each.at] : [])) ?? [];
  const written = entry?.parts.flatMap(linesThatReachInside) ?? [];
  return [
    ...(written.length > 0 ? written : seen).slice(0, MOST_LINES).map((at) => item("reaches-inside", REACHING, at)),
    ...(run?.isCutOff && !isPassed ? [item("cut-off", CUT_OFF)] : []),
  ];
}

function linesThatReachInside({ code, runs, notebook }: Source): SourceLocation[] {
  const reaches = (part: string): boolean => REACHES_INSIDE.some((pattern) => pattern.test(part));
  if (!reaches(code)) return [];
  return code.split("\n").flatMap((line, index) => {
    if (isComment(line) || !reaches(line.replace(/\s(#|\/\/)\s[^"'`]*$/, ""))) return [];
    return [inNotebookTerms(notebook)({ at: { file: runs, line: index + 1, code: shorten(line.trim(), 200) } }).at];
  });
}
