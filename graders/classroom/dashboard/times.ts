import { DateTime } from "luxon";

/** In the course's zone, or else with the offset that it was written with: never in this machine's. */
export function courseTime(instant: string, timeZone: string | undefined): DateTime {
  const time = DateTime.fromISO(instant, { setZone: true, zone: "utc", locale: "en" });
  return timeZone ? time.setZone(timeZone) : time;
}

export const shownTime = (instant: string, timeZone?: string): string =>
  courseTime(instant, timeZone).toFormat("yyyy-LL-dd HH:mm 'UTC'Z");
