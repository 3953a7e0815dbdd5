import { HOUR, HOURS_AHEAD, LOCATIONS, MINUTE } from "./clock.ts";

const FIRST = Date.UTC(2000, 0, 1);
const LAST = Date.UTC(2100, 0, 1) - MINUTE;

/** The start of a day, of a month and of a year. */
const MIDNIGHTS = [Date.UTC(2026, 8, 5), Date.UTC(2026, 9, 1), Date.UTC(2027, 0, 1)];

/** Days that arithmetic done by hand gets wrong: after a short and a long February, a leap day, and a 31st. */
const AWKWARD_DAYS = [
  Date.UTC(2027, 2, 1),
  Date.UTC(2028, 1, 29),
  Date.UTC(2028, 2, 1),
  Date.UTC(2000, 1, 29),
  Date.UTC(2027, 7, 31),
];

const inZone = (midnight: number, hoursAhead: number): number => midnight - hoursAhead * HOUR;

/** Where the clock is set, plainest first. Real faults show at boundaries. */
export const INSTANTS = [
  Date.UTC(2026, 8, 4, 13, 45),
  Date.UTC(2026, 8, 4, 20, 30),
  ...MIDNIGHTS.flatMap((midnight) =>
    LOCATIONS.map((location) => inZone(midnight, HOURS_AHEAD[location])).flatMap((first) => [first - MINUTE, first]),
  ),
  ...AWKWARD_DAYS.map((day) => inZone(day, HOURS_AHEAD.上海)),
  Date.UTC(2041, 6, 8, 4, 7),
  FIRST,
  LAST,
  // A day that belongs to the next year's first week, the end of a 30-day month, and noon.
  Date.UTC(2030, 11, 30, 6, 9),
  Date.UTC(2063, 10, 30, 17, 51),
  Date.UTC(2009, 4, 10, 12, 10),
];
