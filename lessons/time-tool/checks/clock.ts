import { type JsonObject, type LoadOptions, type Text, text } from "toolgrade/kit";
import type { GetTimeArguments } from "../starters/typescript/tools.generated.ts";

export type Location = GetTimeArguments["location"];

export const HOUR = 3_600_000;
export const MINUTE = 60_000;
export const HOURS_AHEAD: Readonly<Record<Location, number>> = { 上海: 8, UTC: 0 };
export const LOCATIONS = Object.keys(HOURS_AHEAD) as Location[];

export const LESSON_INSTANT = Date.UTC(2026, 8, 4, 1, 0);
/** Another date and clock. A morning, so that a fault at midnight costs only valid-requests. */
export const MOVED_INSTANT = Date.UTC(2027, 2, 17, 2, 23);

export function isLocation(value: unknown): value is Location {
  return LOCATIONS.includes(value as Location);
}

/** "2026-09-04 09:00" */
export function wallClock(location: Location, instant: number): string {
  return new Date(instant + HOURS_AHEAD[location] * HOUR).toISOString().slice(0, 16).replace("T", " ");
}

export function timeIn(location: Location, instant: number): string {
  return `${wallClock(location, instant)} +0${HOURS_AHEAD[location]}00`;
}

export function requestFor(location: Location): string {
  return JSON.stringify({ name: "get_time", arguments: { location } });
}

export function at(instant: number): LoadOptions {
  return { instants: { reference: instant } };
}

export const setupAt = (instant: number): JsonObject => ({
  instant: `${new Date(instant).toISOString().slice(0, 16)}Z`,
});

export function instantIn({ instant }: JsonObject = {}): number {
  const parsed = instant === undefined ? LESSON_INSTANT : Date.parse(String(instant));
  if (Number.isNaN(parsed)) throw new Error(`"${instant}" is not an instant such as 2026-09-04T02:00Z`);
  return parsed;
}

export function instantInWords(instant: number): Text | undefined {
  if (instant === LESSON_INSTANT) return undefined;
  const shown = `${wallClock("UTC", instant)} UTC`;
  return text(`reference was set to ${shown}`, `reference 被设为 ${shown}`, `reference 被設為 ${shown}`);
}
