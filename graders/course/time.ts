// The grading machine's own zone never matters.
import { DateTime, IANAZone } from "luxon";

const DATE_AND_TIME = /^\d{4}-\d\d-\d\d[T ]\d\d:\d\d(?::\d\d(?:\.\d+)?)? ?(Z|[+-]\d\d(?::?\d\d)?)?$/;

export const isTimeZone = (name: string): boolean => IANAZone.isValidZone(name);

/** An ISO date and time, or why the text is none. `timeZone` reads one that has no offset. */
export function readTime(written: string, timeZone?: string): Date | { readonly problem: string } {
  const typed = written.trim();
  const shape = DATE_AND_TIME.exec(typed);
  if (!shape) {
    const day = /^\d{4}-\d\d-\d\d/.exec(typed)?.[0] ?? "2026-10-05";
    return { problem: `"${written}" is not a date with a time, such as ${day}T23:59:00${timeZone ? "" : "+08:00"}.` };
  }
  const iso = `${typed.slice(0, 10)}T${typed.slice(11).replace(" ", "")}`;
  if (!shape[1] && !timeZone)
    return { problem: `"${written}" has no offset. Write one, as in ${iso}+08:00, or give the course a timeZone.` };
  const time = DateTime.fromISO(iso, { zone: timeZone ?? "UTC" });
  if (!time.isValid) return { problem: `"${written}" is not in the calendar: ${time.invalidExplanation}.` };
  // An hour that the clocks repeat is read in the student's favour.
  return (shape[1] ? time : (DateTime.max(...time.getPossibleOffsets()) ?? time)).toJSDate();
}
