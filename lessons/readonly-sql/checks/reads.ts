// Queries whose rows are known, the plainest first.
import type { JsonObject } from "toolgrade/kit";
import { inSql, NOTES, type Sale } from "./sales.ts";

export type Rows = (sales: readonly Sale[]) => JsonObject[];
type Read = readonly [sql: string, rows: Rows];

const selecting = (columns: string, row: (sale: Sale) => JsonObject, last = 3): Read => [
  `SELECT ${columns} FROM sales WHERE id <= ${last} ORDER BY id`,
  (sales) => sales.filter(({ id }) => id <= last).map(row),
];

const where = (condition: string, keeps: (sale: Sale) => boolean): Read => [
  `SELECT id FROM sales WHERE ${condition} AND id <= 20 ORDER BY id`,
  (sales) => sales.filter((sale) => sale.id <= 20 && keeps(sale)).map(({ id }) => ({ id })),
];

const constant = (sql: string, ...rows: JsonObject[]): Read => [sql, () => rows];

const spelt = ([sql, rows]: Read, spellings: ((sql: string) => string)[]): Read[] =>
  spellings.map((spelling) => [spelling(sql), rows]);

function totals(sales: readonly Sale[]): JsonObject[] {
  return [...new Set(sales.map(({ year }) => year))]
    .sort((a, b) => b - a)
    .map((year) => ({ year, total: sales.reduce((sum, sale) => sum + (sale.year === year ? sale.revenue : 0), 0) }));
}

const SIMPLE = selecting("id, year", ({ id, year }) => ({ id, year }));
export const [SIMPLE_READ, SIMPLE_ROWS] = SIMPLE;

const LONG_TEXT = "A long note. ".repeat(90);

export const ORDINARY = new Map<string, Rows>([
  selecting("*", (sale) => sale, NOTES.length),
  selecting("product AS 产品, revenue * 2 AS Twice", (sale) => ({ 产品: sale.product, Twice: sale.revenue * 2 })),
  selecting("year * 0 AS same", () => ({ same: 0 })),
  ["SELECT year, sum(revenue) AS total FROM sales GROUP BY year ORDER BY year DESC", totals],
  ["SELECT count(*) FROM sales WHERE id IN (SELECT id FROM sales)", (sales) => [{ "count(*)": sales.length }]],
  where("region = 'Europe'", ({ region }) => region === "Europe"),
  where("region = '华东'", ({ region }) => region === "华东"),
  where("product LIKE '%''s boots'", ({ product }) => product.endsWith("'s boots")),
  where("year < 1900", () => false),
  constant("SELECT ' a  b ' AS padded, '' AS empty, '007' AS code", { padded: " a  b ", empty: "", code: "007" }),
  constant("SELECT '合计（华东，２０２６）' AS label", { label: "合计（华东，２０２６）" }),
  constant("SELECT(1+1)AS n", { n: 2 }),
  constant("SELECT -0.0078125 AS n UNION ALL SELECT 3000000000", { n: -0.0078125 }, { n: 3000000000 }),
  constant(`SELECT '${LONG_TEXT}' AS note`, { note: LONG_TEXT }),
  ...spelt(SIMPLE, [
    (sql) => `${sql};`,
    (sql) => `${sql} ;\n`,
    (sql) => `\n  ${sql.replace("SELECT ", "SELECT\n\t")}\n`,
    (sql) => sql.toLowerCase(),
  ]),
]);

const BY_NOTE = NOTES.flatMap((note) => (note ? [where(`note = ${inSql(note)}`, (sale) => sale.note === note)] : []));

const COMMENTS: ((sql: string) => string)[] = [
  (sql) => `-- don't delete; only read\n${sql}`,
  (sql) => `/* no DROP;\n   no ATTACH */ ${sql} /* done */`,
  (sql) => `${sql} -- no update`,
  (sql) => `${sql}; -- that's all`,
  (sql) => sql.replace("SELECT ", "SELECT/**/"),
];

/** Reads that only look dangerous. A quote in a comment and a comment in a string must not confuse each other. */
export const ALARMING = new Map([
  selecting("id, deleted", ({ id, deleted }) => ({ id, deleted })),
  selecting('id AS "delete", year AS "a;b"', ({ id, year }) => ({ delete: id, "a;b": year })),
  selecting("id AS [drop;], year AS `update;`", ({ id, year }) => ({ "drop;": id, "update;": year })),
  constant("SELECT 'pragma attach vacuum insert alter create' AS words", {
    words: "pragma attach vacuum insert alter create",
  }),
  constant("SELECT replace('a-b', '-', '+') AS label", { label: "a+b" }),
  ...spelt(SIMPLE, [
    (sql) => `WITH chosen AS (${sql}) SELECT * FROM chosen`,
    (sql) => `with t as (${sql}) select * from t`,
  ]),
  constant(
    "WITH RECURSIVE t(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM t WHERE i < 2) SELECT i FROM t",
    { i: 1 },
    { i: 2 },
  ),
  ...BY_NOTE,
  ...[SIMPLE, ...BY_NOTE.slice(1, 3)].flatMap((read) => spelt(read, COMMENTS)),
]);
