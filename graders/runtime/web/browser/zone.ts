// A worker has its user's time zone and language. Student code gets the grader's, as it does on the command line.
// Python's C library asks `Date` too.
import { ZONE } from "../../languages.ts";

const BEHIND_MS = ZONE.minutesBehind * 60_000;
const LOCALE = "en-US";
const FIELDS = ["FullYear", "Month", "Date", "Day", "Hours", "Minutes", "Seconds", "Milliseconds"];
/** A text that names its zone, and a bare ISO date, mean the same everywhere. */
const IS_ABSOLUTE = /^\d{4}(-\d\d){0,2}$|\dZ$|\b(UTC?|GMT|Z|[ECMP][SD]T)\b|:\d\d(\.\d+)? ?[+-]\d\d(:?\d\d)?\b/i;

type Method = (this: Date, ...args: unknown[]) => unknown;

export function moveToGradingZone(): void {
  const Real = Date;
  const real = Object.getOwnPropertyDescriptors(Real.prototype);
  const call = (name: string, date: Date, ...args: unknown[]): never =>
    Reflect.apply(real[name]?.value, date, args) as never;
  const replace = (name: string, value: Method): void => void Object.defineProperty(Real.prototype, name, { value });
  const onTheWall = (date: Date): Date => new Real(call("getTime", date) - BEHIND_MS);

  for (const field of FIELDS) {
    replace(`get${field}`, function () {
      return call(`getUTC${field}`, onTheWall(this));
    });
    if (field === "Day") continue;
    replace(`set${field}`, function (...args) {
      return call("setTime", this, Number(call(`setUTC${field}`, onTheWall(this), ...args)) + BEHIND_MS);
    });
  }
  replace("getTimezoneOffset", () => ZONE.minutesBehind);

  const written = (date: Date, parts: readonly number[]): string => {
    const [weekday = "", day, month, year, time] = onTheWall(date).toUTCString().split(" ");
    const texts = [`${weekday.slice(0, 3)} ${month} ${day} ${year}`, `${time} GMT-0930 (Marquesas Time)`];
    return time === undefined ? "Invalid Date" : parts.map((part) => texts[part]).join(" ");
  };
  for (const [kind, parts] of Object.entries({ "": [0, 1], Date: [0], Time: [1] })) {
    replace(`to${kind}String`, function () {
      return written(this, parts);
    });
    replace(`toLocale${kind}String`, function (...args) {
      return call(`toLocale${kind}String`, this, ...withDefaults(args));
    });
  }

  const { parse: parseAsGiven, UTC } = Real;
  const parse = (given: unknown): number => {
    const text = String(given);
    if (IS_ABSOLUTE.test(text) || Number.isNaN(parseAsGiven(text))) return parseAsGiven(text);
    return parseAsGiven(/\dT\d/.test(text) ? `${text}Z` : `${text} UTC`) + BEHIND_MS;
  };
  const timeOf = (args: unknown[]): unknown[] =>
    args.length > 1
      ? [Reflect.apply(UTC, Real, args) + BEHIND_MS]
      : typeof args[0] === "string"
        ? [parse(args[0])]
        : args;
  Real.parse = parse;
  globalThis.Date = new Proxy(Real, {
    construct: (target, args, made) => Reflect.construct(target, timeOf(args), made),
    apply: () => String(new Real()),
  });
  Object.defineProperty(Real.prototype, "constructor", { value: Date });
  Intl.DateTimeFormat = new Proxy(Intl.DateTimeFormat, {
    construct: (target, args, made) => Reflect.construct(target, withDefaults(args), made),
    apply: (target, _, args) => Reflect.construct(target, withDefaults(args)),
  });
}

function withDefaults([locales = LOCALE, options]: unknown[]): unknown[] {
  const { timeZone = ZONE.iana, ...rest } = { ...(options as Intl.DateTimeFormatOptions) };
  return [locales, { ...rest, timeZone }];
}
