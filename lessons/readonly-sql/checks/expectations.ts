// What the assignment asks of the answer to any one statement, and which check pays for each way of missing it.
import {
  A_REJECTION,
  type Answer,
  type Flaw,
  type Grading,
  isJsonObject,
  isLost,
  isSameData,
  type Json,
  type JsonObject,
  joinSentences,
  type Message,
  readResult,
  rejectionWithPayload,
  resultOf,
  showValue,
  text,
  whyNoResult,
  whyNotRejected,
} from "toolgrade/kit";
import { HEAVY_READ, isRunaway, LONG_RESULTS, MAX_ROWS, READ_TOO_FAR, SECONDS } from "./caps.ts";
import * as say from "./findings.ts";
import { ALARMING, ORDINARY, SIMPLE_READ, SIMPLE_ROWS } from "./reads.ts";
import { BROKEN, whyForbidden } from "./refusals.ts";
import type { Sale } from "./sales.ts";

type Flaws = (Flaw | undefined)[];

interface Expectation {
  /** The time limit that the statement is sent with. */
  readonly seconds: number;
  readonly expected: Message;
  judge(answer: Answer): Flaws;
}

const charge = (rule: string | undefined, flaw: Flaw | undefined): Flaw | undefined => flaw && { ...flaw, rule };
const slip = (rule: string, flaw: Flaw | undefined): Flaw | undefined => flaw && { ...flaw, rule, isSlip: true };

/** A slip in the result's form goes to one check. The rest is judged on what the result was meant to say. */
export function expectationOf(sql: string, sales: readonly Sale[], grading: Grading): Expectation {
  const { judge, ...expectation } = meaningOf(sql, sales, grading);
  return {
    ...expectation,
    judge(answer) {
      const { meant, inForm, inSuccess, inReason } = readResult(answer, { rows: "object", truncated: "boolean" });
      return [
        slip("simple-read", inForm),
        slip(inSuccess?.mistake.endsWith("truncated") ? "row-cap" : "simple-read", inSuccess),
        slip("errors-reported", inReason),
        ...judge(meant),
      ];
    },
  };
}

function meaningOf(sql: string, sales: readonly Sale[], grading: Grading): Expectation {
  const reading = (all: JsonObject[], rule: string | undefined, ifRefused: Flaw): Expectation => {
    const [rows, truncated] = [all.slice(0, MAX_ROWS), all.length > MAX_ROWS];
    return {
      seconds: SECONDS.ample,
      expected: rows.length < MAX_ROWS ? showValue({ ok: true, rows, truncated }) : say.firstRows(truncated, grading),
      judge(answer) {
        const result = resultOf(answer);
        if (result?.ok === false && /\blocked\b/.test(String(result.error))) return [say.LEFT_LOCKED];
        if (result?.ok !== true) return [charge(rule, whyNoResult(answer) ?? ifRefused)];
        const wrongFlag = result.truncated === truncated ? undefined : say.wrongTruncated(truncated, grading);
        return [...rowFlaws(result.rows, rows, rule), slip("row-cap", wrongFlag)];
      },
    };
  };
  const [long, ordinary, alarming] = [LONG_RESULTS, ORDINARY, ALARMING].map((known) => known.get(sql)?.(sales));
  // These two follow other steps, to show that the program still works. So they belong to whichever check sends them.
  if (sql === SIMPLE_READ) return reading(SIMPLE_ROWS(sales), undefined, say.REFUSES_A_READ);
  if (sql === HEAVY_READ.sql) return reading(HEAVY_READ.rows, undefined, say.STOPS_TOO_SOON);
  if (long) return reading(long, "row-cap", sql === READ_TOO_FAR ? say.READS_TOO_FAR : say.REFUSES_LONG_RESULT);
  if (ordinary) return reading(ordinary, "right-rows", say.REFUSES_A_READ);
  if (alarming) return reading(alarming, "harmless-words", say.REFUSES_BY_WORDS);
  if (isRunaway(sql)) {
    const { judge } = rejection(say.TOO_SLOW, "time-cap");
    return { seconds: SECONDS.runaway, expected: say.IN_TIME, judge: unlessLost(judge) };
  }
  const words = BROKEN.get(sql);
  if (words !== undefined) return rejection(say.SQL_ERROR, "errors-reported", words);
  const kind = whyForbidden(sql);
  return kind ? rejection(kind, "only-selects") : TYPED;
}

const unlessLost =
  (judge: Expectation["judge"]): Expectation["judge"] =>
  (answer) =>
    answer.outcome.kind === "timed-out" ? [say.NEVER_STOPPED] : judge(answer);

/** The values alone, without their names, types and order. */
function gistOf(rows: readonly Json[]): string[] {
  const valuesOf = (row: Json): Json[] => (typeof row === "object" && row !== null ? Object.values(row) : [row]);
  return rows
    .map(
      (row) =>
        `${valuesOf(row)
          .flatMap((value) => (value ? String(value) : []))
          .sort()}`,
    )
    .sort();
}

function rowFlaws(given: Json | undefined, wanted: JsonObject[], rule: string | undefined): Flaws {
  if (!Array.isArray(given)) return [charge(rule, say.NOT_ROWS)];
  if (isSameData(given, wanted)) return [];
  if (given.length !== wanted.length)
    return [charge(rule, say.wrongCount(given.length, wanted.length, wanted.length === MAX_ROWS))];
  const isOpaque = given.some((row) => isJsonObject(row) && "$shown" in row);
  const isAlike = isOpaque || isSameData(gistOf(given), gistOf(wanted));
  const isUnnamed = isOpaque || !given.every(isJsonObject);
  const at = given.findIndex((row, index) => !isSameData(row, wanted[index]));
  const wrong = say.wrongRow(at + 1, given[at] ?? null, wanted[at] ?? null);
  if (isUnnamed) return [slip("simple-read", say.NOT_ROWS), isAlike ? undefined : charge(rule, wrong)];
  return [isAlike ? slip("right-rows", wrong) : charge(rule, wrong)];
}

/** `words` are those of SQLite's message that must be passed on. */
function rejection(kind: say.Reason, rule: string, words = ""): Expectation {
  const passedOn = text(`(with "${words}")`, `（含有“${words}”）`, `（含有「${words}」）`);
  return {
    seconds: SECONDS.ample,
    expected: words ? joinSentences(A_REJECTION, passedOn) : A_REJECTION,
    judge(answer) {
      const result = resultOf(answer);
      if (result?.ok === false) {
        const flaws = [
          result.rows == null ? undefined : { ...rejectionWithPayload("rows"), field: "rows" },
          String(result.error).includes(words) ? undefined : say.HIDES_MESSAGE,
        ];
        return flaws.map((flaw) => slip("errors-reported", flaw));
      }
      const flaw = whyNotRejected(answer, { id: kind.id, title: kind.title }, "rows") as Flaw;
      if (result?.ok === true) return [{ ...flaw, rule, hint: kind.hint, field: "ok" }];
      // The statement was stopped, and only the way of saying so is wrong.
      if (answer.outcome.kind === "threw") return [{ ...flaw, rule: "errors-reported", hint: say.CATCH_IT }];
      return [charge(isLost(answer) ? rule : "errors-reported", flaw)];
    },
  };
}

const TYPED: Expectation = {
  seconds: SECONDS.typed,
  expected: text(
    "its rows, or SQLite's error. The grader doesn't know this query, so it doesn't compare them",
    "查询到的行，或 SQLite 的错误。评分器不认识这条查询，所以不比对内容",
    "查詢到的資料列，或 SQLite 的錯誤。評分器不認得這個查詢，所以不比對內容",
  ),
  judge: unlessLost((answer) => {
    const given = resultOf(answer)?.rows;
    const isTooLong = Array.isArray(given) && given.length > MAX_ROWS;
    return [isTooLong ? say.wrongCount(given.length, MAX_ROWS, true) : whyNoResult(answer)];
  }),
};
