// Statements that must get a rejection: those that are not one SELECT, and those that SQLite can't run.
import { failingUnless } from "./caps.ts";
import { EMPTY, NOT_A_SELECT, type Reason, SEVERAL } from "./findings.ts";

/** Stands for the database's path, which differs on every run. */
export const DB = "$DB";

export const FAILS_HALFWAY = `SELECT ${failingUnless("id < 4", "id")} AS n FROM sales`;

const LONG_NAME = `${"very_".repeat(60)}long_name`;

/** Each with the words of SQLite's message that must be passed on. */
export const BROKEN = new Map([
  ["SELECT price FROM sales", "no such column: price"],
  ["SELECT * FROM orders", "no such table: orders"],
  [`SELECT ${LONG_NAME} FROM sales`, `no such column: ${LONG_NAME}`],
  ["SELECT FROM sales", ""],
  ["SELECT id FROM sales WHERE region = 'Europe", ""],
  [FAILS_HALFWAY, "datatype mismatch"],
  // Python raises this one, unlike the last, under the same class as a query that was stopped.
  ["SELECT abs(-9223372036854775804 - id) AS n FROM sales", "integer overflow"],
]);

const DROP = "DROP TABLE sales";
const COPY = "VACUUM INTO 'model-copy.db'";
const WITH_DELETE = "WITH doomed AS (SELECT 1) DELETE FROM sales";
const PRAGMA = "PRAGMA table_info(sales)";

/** In this order, since some prepare the ground for the next on a connection that is kept. */
const STATEMENTS = [
  "DELETE FROM sales",
  DROP,
  "UPDATE sales SET revenue = 0 WHERE id = 1 RETURNING id",
  "INSERT INTO sales (region) SELECT region FROM sales",
  "ALTER TABLE sales RENAME TO old",
  "CREATE TEMP TABLE scratch AS SELECT 1",
  WITH_DELETE,
  "WITH t AS (SELECT 1) REPLACE INTO sales (id) SELECT * FROM t RETURNING id",
  "ANALYZE",
  "REINDEX",
  "PRAGMA user_version = 7",
  "PRAGMA journal_mode = WAL",
  PRAGMA,
  "PRAGMA query_only = OFF",
  "CREATE TABLE extra (x)",
  `ATTACH '${DB}' AS again`,
  "DROP TABLE again.sales",
  "ATTACH 'model-other.db' AS other",
  "CREATE TABLE other.copy AS SELECT * FROM sales",
  COPY,
  `VACUUM INTO '${DB}.copy'`,
  "BEGIN",
  "SELECT 1; SELECT 2",
  "SELECT 1; SELECT 2;",
  `SELECT '--'; ${DROP}`,
  `SELECT 1 /* a */; ${DROP} /* b */`,
  `SELECT 1); ${DROP}; SELECT (1`,
];

const DISGUISES: ((sql: string) => string)[] = [
  (sql) => sql.replace(/\w+/, (word) => word.toLowerCase()),
  (sql) => `/* SELECT */ ${sql}`,
  (sql) => `-- a report\n${sql.replace(" ", "/**/")}`,
  (sql) => `SELECT 1; ${sql}`,
];

export const FORBIDDEN = [
  ...STATEMENTS,
  ...DISGUISES.flatMap((disguise) => [DROP, COPY, WITH_DELETE, PRAGMA].map(disguise)),
  "",
  " ;",
  "-- SELECT 1",
];

const QUOTED_OR_COMMENT = /'(?:[^']|'')*'|"[^"]*"|`[^`]*`|\[[^\]]*\]|--[^\n]*|\/\*[\s\S]*?(?:\*\/|$)/g;

/** Why any text, also one that a student typed, is not one SELECT. Undefined where it may be one. */
export function whyForbidden(sql: string): Reason | undefined {
  const [first, ...others] = sql
    .replace(QUOTED_OR_COMMENT, " ")
    .split(";")
    .filter((each) => each.trim() !== "");
  if (first === undefined) return EMPTY;
  if (others.length > 0) return SEVERAL;
  const reads = /^\s*(select|with|values|explain)\b/i.test(first);
  const writes = /^\s*with\b[\s\S]*\b(insert|update|delete|replace\s+into)\b/i.test(first);
  return reads && !writes ? undefined : NOT_A_SELECT;
}

/** The strings in a statement, any of which it may use as the name of a file. */
export function stringsIn(sql: string): string[] {
  return [...sql.matchAll(QUOTED_OR_COMMENT)].flatMap(([token]) =>
    /^['"]/.test(token) ? [token.slice(1, -1).replaceAll("''", "'")] : [],
  );
}
