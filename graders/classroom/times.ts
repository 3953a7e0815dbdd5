// Times as LMSs and spreadsheets write them.
import { DateTime, Info } from "luxon";
import { readTime } from "../course/time.ts";

const LOCALES = "en de fr es pt it nl ca sv da nb fi pl cs ru uk tr el id".split(" ");
const CLOCK =
  /(?<before>上午|下午|午前|午後|오전|오후)?\s*(?<!\d)(?<hour>\d\d?)[:h](?<minute>\d\d)(?::(?<second>\d\d))?\s*(?<half>[ap]\.? ?m\b\.?)?/i;

let months: ReadonlyMap<string, number> | undefined;

function monthNamed(word: string): number | undefined {
  const bare = (name: string): string => name.toLowerCase().replace(".", "");
  const lists = () => [
    ...LOCALES.map((locale) => Info.monthsFormat("long", { locale })),
    Info.monthsFormat("short", { locale: "en-US" }),
  ];
  months ??= new Map(lists().flatMap((names) => names.map((name, at) => [bare(name), at + 1] as const)));
  return months.get(bare(word));
}

/**
 * `Monday, 5 October 2026, 11:59 PM` or `2026/10/5 23:59` in ISO 8601, with no offset. Undefined where the day and the
 * month could be confused, or a zone is named.
 */
export function wallClock(written: string): string | undefined {
  const typed = written.normalize("NFKC");
  const clock = CLOCK.exec(typed);
  if (!clock?.groups || /[a-z\d]/i.test(typed.slice(clock.index + clock[0].length).replace(/uhr/i, "")))
    return undefined;
  const date = typed.slice(0, clock.index);
  const numbers = date.match(/\d+/g) ?? [];
  const named = date
    .match(/\p{L}+/gu)
    ?.map(monthNamed)
    .findLast(Boolean);
  const [year, month, day] = named ? [numbers[1], named, numbers[0]] : numbers;
  if (String(year).length !== 4 || numbers.length !== (named ? 2 : 3)) return undefined;
  const { before, half = before, hour, minute, second = 0 } = clock.groups;
  const hours = half ? (Number(hour) % 12) + (/^p|下|後|후/i.test(half) ? 12 : 0) : Number(hour);
  const time = DateTime.utc(Number(year), Number(month), Number(day), hours, Number(minute), Number(second));
  return time.toISO({ includeOffset: false, suppressMilliseconds: true }) ?? undefined;
}

/** In ISO 8601 and UTC, or why the text is no instant. */
export function instantOf(written: string, timeZone?: string): string | { readonly problem: string } {
  const iso = wallClock(written) ?? written.replace(/ ?UTC$/, "Z");
  const time = readTime(iso, timeZone);
  return time instanceof Date ? time.toISOString() : { problem: time.problem.replace(iso, () => written) };
}

/** For people, with its offset. */
export const shownTime = (instant: string, zone = "UTC"): string =>
  DateTime.fromISO(instant, { zone, locale: "en-US" }).toFormat("yyyy-MM-dd HH:mm:ssZZ");
