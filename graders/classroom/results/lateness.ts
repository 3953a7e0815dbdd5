import type { GradedClass } from "../folder/graded-class.ts";

const [MINUTE, DAY] = [60_000, 86_400_000];

/** The time past the deadline and the grace, in days of 24 hours, rounded up. */
export function daysLate(submitted: string, due: string, late: GradedClass["late"]): number {
  const past = Date.parse(submitted) - Date.parse(due) - (late?.graceMinutes ?? 0) * MINUTE;
  return Math.max(0, Math.ceil(past / DAY));
}

export const isPastLimit = (days: number, late: GradedClass["late"]): boolean => days > (late?.maxDays ?? Infinity);

export function percentOff(days: number, late: GradedClass["late"]): number {
  return isPastLimit(days, late) ? 100 : Math.min(100, days * (late?.percentPerDay ?? 0));
}
