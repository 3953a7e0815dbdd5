// What explains one check's result, as labelled rows that every format lays out in its own way.
// All text from here has been through `visible`: it holds no line break, control or hidden character.

import { differencesOf } from "../base/differences.ts";
import type { Lang, Text } from "../base/text.ts";
import { shorten, visible, visibleRequest } from "../base/visible.ts";
import type { CheckResult, Counterexample, Excerpt, SourceLocation, Turn } from "../schemas/report.generated.ts";
import { padded, widthOf } from "./columns.ts";
import { inField, LABELS, leftOut, timesInARow } from "./labels.ts";

/** Prose may be wrapped. Code (a request, a call, a source line) must be shown as it is. */
export interface EvidenceLine {
  readonly kind: "prose" | "code";
  readonly text: string;
  /** One of a list, so that where it is wrapped, the rest is indented. */
  readonly isItem?: boolean;
  /** The stretch of code that each format draws the eye to. It is empty where something is missing. */
  readonly mark?: readonly [start: number, end: number];
}

export interface EvidenceRow {
  readonly label: string;
  readonly lines: readonly EvidenceLine[];
}

// These keep a report readable, and within the platforms' size limits, whatever a program returns.
const MAX_LINE = 1000;
const MAX_MESSAGE = 3000;
const MAX_PARAGRAPHS = 30;
const MAX_LISTED = 6;
const MAX_TURNS = 20;

/** One line of untrusted text, such as a title or a file name. */
export const oneLine = (content: string): string => shorten(visible(shorten(content, MAX_LINE)), MAX_LINE);

/** One of our messages, which may quote the student. It keeps its line breaks. */
export function paragraphsOf(message: string | undefined): string[] {
  return message ? shorten(message, MAX_MESSAGE).split(/\r?\n/, MAX_PARAGRAPHS).map(oneLine) : [];
}

/** What went wrong, without the hint. It stands above the rows. */
export function problemOf(check: CheckResult): string[] {
  return paragraphsOf(check.problem ?? check.message);
}

export function evidenceOf(check: CheckResult, lang: Lang): EvidenceRow[] {
  const example = check.counterexample;
  const rows: [Text, EvidenceLine[]][] = [
    [LABELS.setup, paragraphsOf(example?.setupText).map(prose)],
    [LABELS.earlierRequests, summarised(example?.steps?.slice(0, -1) ?? [], requestLine, lang)],
    [LABELS.request, example && example.steps?.length !== 0 ? [requestLine(example.request)] : []],
    [LABELS.expected, paragraphsOf(example?.expected).map(prose)],
    [LABELS.actual, example ? [prose(oneLine(example.actual))] : []],
    [LABELS.difference, example ? differenceLines(example.expected, example.actual, lang) : []],
    [LABELS.location, check.location ? locationLines(check.location) : []],
    [LABELS.tool, example ? toolLines(example, lang) : []],
    [LABELS.transcript, transcriptLines(example?.transcript, lang)],
    [LABELS.hint, paragraphsOf(check.hint).map(prose)],
  ];
  return labelled(rows, lang);
}

/** The rows that have something to show. */
export function labelled(rows: readonly [Text, EvidenceLine[]][], lang: Lang): EvidenceRow[] {
  return rows.filter(([, lines]) => lines.length > 0).map(([label, lines]) => ({ label: label[lang], lines }));
}

export const prose = (text: string): EvidenceLine => ({ kind: "prose", text });
export const code = (text: string): EvidenceLine => ({ kind: "code", text });
export const requestLine = (request: string) => code(shorten(visibleRequest(shorten(request, MAX_LINE)), MAX_LINE));

/** Each difference as two lines, one above the other. */
export function differenceLines(expected: string, actual: string, lang: Lang): EvidenceLine[] {
  const width = Math.max(widthOf(LABELS.wanted[lang]), widthOf(LABELS.got[lang])) + 1;
  const line = (label: Text, { before, marked, after }: Excerpt): EvidenceLine => {
    const start = padded(label[lang], width) + visible(before);
    const isAbsent = before + marked + after === "";
    const middle = isAbsent ? LABELS.absent[lang] : marked && visibleRequest(marked);
    return { ...code(start + middle + visible(after)), mark: [start.length, start.length + middle.length] };
  };
  return differencesOf(expected, actual).flatMap((difference) => [
    ...(difference.path === undefined ? [] : [prose(inField(oneLine(difference.path))[lang])]),
    line(LABELS.wanted, difference.expected),
    line(LABELS.got, difference.actual),
  ]);
}

export function locationLines({ file, line, code: source }: SourceLocation): EvidenceLine[] {
  const place = code(`${oneLine(file)}:${line}`);
  return source?.trim() ? [place, code(oneLine(source.replace(/^[ \t]+|[\r\n]+$/g, "")))] : [place];
}

function toolLines({ toolRan, toolCalls = [] }: Counterexample, lang: Lang): EvidenceLine[] {
  if (toolRan === undefined && toolCalls.length === 0) return [];
  const verdict = toolRan === false ? LABELS.toolDidNotRun : LABELS.toolRan;
  return [prose(verdict[lang]), ...summarised(toolCalls, (call) => code(oneLine(call)), lang)];
}

export function transcriptLines(transcript: readonly Turn[] | undefined, lang: Lang): EvidenceLine[] {
  const turns = (transcript ?? []).map(({ speaker, text }) => ({
    count: 1,
    lines: [{ ...prose(oneLine(`${speaker}: ${text}`)), isItem: true }],
  }));
  return withoutMiddle(turns, MAX_TURNS, lang);
}

/** A list in which a repeated item stands once, with its count. */
function summarised(items: readonly string[], show: (item: string) => EvidenceLine, lang: Lang): EvidenceLine[] {
  const runs: { item: string; count: number }[] = [];
  for (const item of items) {
    const last = runs.at(-1);
    if (last?.item === item) last.count++;
    else runs.push({ item, count: 1 });
  }
  const entries = runs.map(({ item, count }) => ({
    count,
    lines: count === 1 ? [show(item)] : [show(item), prose(timesInARow(count)[lang])],
  }));
  return withoutMiddle(entries, MAX_LISTED, lang);
}

/** A long list keeps its start, where state is set, and its end, which leads to the failure. */
export function withoutMiddle(
  entries: { count: number; lines: EvidenceLine[] }[],
  limit: number,
  lang: Lang,
): EvidenceLine[] {
  if (entries.length <= limit) return entries.flatMap((entry) => entry.lines);
  const kept = Math.floor((limit - 1) / 2);
  const hidden = entries.slice(kept, -kept).reduce((sum, entry) => sum + entry.count, 0);
  const gap = { lines: [prose(leftOut(hidden)[lang])] };
  return [...entries.slice(0, kept), gap, ...entries.slice(-kept)].flatMap((entry) => entry.lines);
}
