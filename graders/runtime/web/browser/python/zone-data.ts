// Pyodide comes without time zone data, and the browser has its own.

const [FIRST, LAST] = [Date.UTC(1900, 0) / 1000, Date.UTC(2101, 0) / 1000];
/** No zone has kept an offset for less. */
const STEP = 20 * 86_400;

/** Each instant from which an offset from UTC holds, both in seconds. Empty where there is no such zone. */
export function zoneChanges(timeZone: string): [from: number, offset: number][] {
  const format = formatFor(timeZone);
  if (!format) return [];
  const offsetAt = (instant: number): number => {
    const [, sign, hours = 0, minutes = 0, seconds = 0] =
      /GMT([+-])(\d+):(\d+):?(\d+)?/.exec(format.format(1000 * instant)) ?? [];
    return (sign === "-" ? -1 : 1) * (3600 * Number(hours) + 60 * Number(minutes) + Number(seconds));
  };
  let offset = offsetAt(FIRST);
  const changes: [number, number][] = [[FIRST, offset]];
  for (let before = FIRST; before < LAST; ) {
    let after = before + STEP;
    if (offsetAt(after) !== offset) {
      while (after - before > 1) {
        const middle = Math.floor((before + after) / 2);
        if (offsetAt(middle) === offset) before = middle;
        else after = middle;
      }
      offset = offsetAt(after);
      changes.push([after, offset]);
    }
    before = after;
  }
  return changes;
}

/** `Intl` also takes offsets and any letter case, which the names of files don't. */
function formatFor(timeZone: string): Intl.DateTimeFormat | undefined {
  try {
    const format = new Intl.DateTimeFormat("en-US", { timeZone, timeZoneName: "longOffset", year: "numeric" });
    const known = format.resolvedOptions().timeZone;
    const isMisspelt = known !== timeZone && known.toLowerCase() === timeZone.toLowerCase();
    return /^[A-Z]/.test(timeZone) && !isMisspelt ? format : undefined;
  } catch {
    return undefined;
  }
}
