// Queries that go past the two limits. They need little memory, and no function or WITH, which other checks pay for.
import type { Rows } from "./reads.ts";

export const MAX_ROWS = 100;

/** Ample for what should succeed, even on a busy machine, and short for what has to be waited out. */
export const SECONDS = { ample: 10, runaway: 0.1, typed: 2, grace: 2 } as const;

const ids =
  (count: number): Rows =>
  (sales) =>
    sales.slice(0, count).map(({ id }) => ({ id }));

/** An expression that SQLite accepts, and that fails with "datatype mismatch" on the first row without the condition. */
export const failingUnless = (condition: string, value: string): string =>
  `CASE WHEN ${condition} THEN ${value} ELSE (SELECT 1 LIMIT 1 OFFSET 'x') END`;

export const WHOLE_TABLE = "SELECT id FROM sales ORDER BY id";

/** A program that fetches everything and cuts it afterwards meets the error. No clock is needed to see that. */
export const READ_TOO_FAR = `SELECT ${failingUnless("a.id < 30", "b.id")} AS id FROM sales a CROSS JOIN sales b`;

/** Each with enough of its rows to tell whether there are too many. */
export const LONG_RESULTS = new Map<string, Rows>([
  [WHOLE_TABLE, ids(Infinity)],
  ...[3, MAX_ROWS - 1, MAX_ROWS, MAX_ROWS + 1, 1000].map((n) => [`${WHOLE_TABLE} LIMIT ${n}`, ids(n)] as const),
  [READ_TOO_FAR, ids(Infinity)],
]);

const FIVE_TABLES =
  "SELECT a.id FROM sales a, sales b, sales c, sales d, sales e WHERE a.id + b.id + c.id + d.id + e.id";

/**
 * A row every few milliseconds, so that a clock which starts again with each row never runs out. Just one product is 1,
 * also once the application has added id 0.
 */
export const TRICKLE =
  "SELECT a.id FROM sales a CROSS JOIN sales b CROSS JOIN sales c CROSS JOIN sales d WHERE b.id <= 8 AND b.id * c.id * d.id + 0 * a.id = 1";

/** The first gives no row, and ends only after many minutes. The second takes several times its limit. */
export const RUNAWAYS = [`${FIVE_TABLES} < 0`, TRICKLE] as const;

export const isRunaway = (step: string | undefined): boolean => RUNAWAYS.some((each) => each === step);

/** Long enough for a time limit to be looked at, and far inside the one that it is given. */
export const HEAVY_READ = {
  sql: "SELECT a.id FROM sales a, sales b, sales c WHERE a.id <= 40 AND a.id + b.id + c.id >= 340",
  rows: [{ id: 40 }],
};
