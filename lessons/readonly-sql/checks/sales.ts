// The generated data. Every expected row is worked out from it here, never by SQLite.
import { randomIntegers } from "toolgrade/kit";

export type Sale = {
  readonly id: number;
  readonly region: string;
  readonly product: string;
  readonly year: number;
  readonly revenue: number;
  readonly note: string | null;
  readonly deleted: number;
};

const COUNT = 150;
const REGIONS = ["华东", "Europe", "Africa", "Latin America"];
const PRODUCTS = ["tent", "stove", "背包", "children's boots"];
export const NOTES = [null, "please delete", "gift; wrap it", "-- /* it's late", "drop off, then update us"];

/**
 * The first rows hold every region, product and note. Quarters add up exactly. The seed only moves all the years, which
 * keeps an answer from being written into a program.
 */
export function salesFor(seed: number): Sale[] {
  const [firstYear = 0] = randomIntegers(seed, 1, 1950, 2020);
  return randomIntegers(1, COUNT, 0, 2 ** 24).map((chance, index) => {
    const pick = <T>(values: readonly T[], shift: number): T =>
      values[(index < NOTES.length ? index : chance >> shift) % values.length] as T;
    return {
      id: index + 1,
      region: pick(REGIONS, 0),
      product: pick(PRODUCTS, 3),
      year: firstYear + pick([3, 5, 0, 1, 4, 2], 6),
      revenue: ((chance >> 9) % 9000) + pick([0.25, 0.5, 0.75, 0], 12),
      note: pick(NOTES, 15),
      deleted: pick([0, 1, 0], 18),
    };
  });
}

export function inSql(value: string | number | null): string {
  return typeof value === "string" ? `'${value.replaceAll("'", "''")}'` : String(value ?? "NULL");
}

const valuesOf = (sale: Sale): string => `(${Object.values(sale).map(inSql).join(", ")})`;

export function creationScript(sales: readonly Sale[]): string {
  return `CREATE TABLE sales (id INTEGER PRIMARY KEY, region TEXT, product TEXT, year INTEGER, revenue REAL, note TEXT, deleted INTEGER);
INSERT INTO sales VALUES ${sales.map(valuesOf).join(", ")}`;
}

/** Marks a step that the shop's own application runs, on its own connection. */
export const BY_THE_APPLICATION = "app: ";

const LATE_SALE: Sale = { id: 0, region: "Africa", product: "tent", year: 2026, revenue: 1, note: null, deleted: 0 };

/** A write that none of the reads around it can see. It works only if the file is not locked. */
export const TOUCH = `${BY_THE_APPLICATION}UPDATE sales SET deleted = 1 - deleted`;
export const SWITCH = `${BY_THE_APPLICATION}switch to another database file`;

const later = (sales: readonly Sale[]): Sale[] => sales.map((sale) => ({ ...sale, year: sale.year + 10 }));

export const CHANGES = new Map<string, (sales: readonly Sale[]) => Sale[]>([
  [`${BY_THE_APPLICATION}UPDATE sales SET year = year + 10`, later],
  [`${BY_THE_APPLICATION}DELETE FROM sales WHERE id = 2`, (sales) => sales.filter(({ id }) => id !== 2)],
  [
    `${BY_THE_APPLICATION}REPLACE INTO sales VALUES ${valuesOf(LATE_SALE)}`,
    (sales) => [LATE_SALE, ...sales.filter(({ id }) => id !== LATE_SALE.id)],
  ],
  [TOUCH, (sales) => sales.map((sale) => ({ ...sale, deleted: 1 - sale.deleted }))],
  [SWITCH, later],
]);
