// A class's mistakes, grouped by what an instructor would teach. It goes by the reports' words, not by any lesson's ids:
// problems that begin with the same clause are forms of one topic.
import type { Lang } from "../../base/text.ts";
import { oneLine, problemOf } from "../../report/evidence.ts";
import type { CheckResult, Report } from "../../schemas/report.generated.ts";
import type { Row } from "../types.ts";
import { inSeveralWays } from "./words.ts";

interface Instance {
  readonly row: Row;
  readonly check: CheckResult;
  /** Without the place in this student's code. */
  readonly problem: string;
}

/** One mistake with one message, which is true of each of its students. */
export interface Form {
  readonly problem: string;
  readonly rows: readonly Row[];
  /** The clearest instance in the class. */
  readonly example: Instance;
}

export interface Topic {
  /** What is true of all its students. Undefined where their messages have no beginning in common. */
  readonly headline: string | undefined;
  /** The titles of the checks that failed by it. */
  readonly checks: readonly string[];
  readonly rows: readonly Row[];
  readonly forms: readonly Form[];
}

/** The most common first. A student counts once for a topic and for a form, however many checks it costs. */
export function topicsOf(rows: readonly Row[]): Topic[] {
  const instances = rows.flatMap((row) =>
    (row.report ? mistakesIn(row.report) : []).map((check) => ({ row, check, problem: placeless(check) })),
  );
  const mistakes = groupsBy(instances, ({ check }) => idOf(check));
  const topics = groupsBy(mistakes, (same) => sharedClause(same) ?? same).map((each) => each.flat());
  return commonestFirst(topics.map((each) => topicOf(each, rows)));
}

export const titleOf = ({ headline, checks }: Topic, lang: Lang): string =>
  headline ?? inSeveralWays(checks[0] && oneLine(checks[0]))[lang];

/** One check for each mistake that a report names. `sameAs` doesn't matter: one slip in the code can break two rules. */
function mistakesIn({ checks }: Report): CheckResult[] {
  const blocked = checks.filter(({ status }) => status === "blocked");
  const failed = checks.filter(({ status }) => status === "fail");
  // A check that only waits for another has nothing of its own to advise.
  const causes = [...failed, ...blocked.filter(({ hint, location }) => hint ?? location)];
  return groupsBy(causes.length > 0 ? causes : blocked.slice(0, 1), idOf).map(([first]) => first);
}

function topicOf(instances: readonly Instance[], everyone: readonly Row[]): Topic {
  const forms = groupsBy(instances, ({ check, problem }) => `${idOf(check)}\n${problem}`).map((same) => ({
    problem: same[0].problem,
    rows: same.map(({ row }) => row),
    example: same.reduce((best, each) => (lengthOf(each.check) < lengthOf(best.check) ? each : best)),
  }));
  const members = new Set(instances.map(({ row }) => row));
  const failed = instances.filter(({ check }) => check.status === "fail");
  return {
    headline: only(forms.map(({ problem }) => problem)) ?? sharedClause(instances),
    checks: [...new Set(failed.map(({ check }) => check.title))],
    rows: everyone.filter((row) => members.has(row)),
    forms: commonestFirst(forms),
  };
}

const idOf = (check: CheckResult): string => check.mistake ?? (check.status === "fail" ? check.id : "");

/** Up to the first colon or full stop that is in no quotation or bracket. */
const FIRST_CLAUSE = /^(?:"[^"]*"|“[^”]*”|「[^」]*」|\{[^}]*\}|\([^)]*\)|[^"“「{(])+?(?=[:.](?: |$)|[：。])/u;

const sharedClause = (instances: readonly Instance[]): string | undefined =>
  only(instances.map(({ problem }) => FIRST_CLAUSE.exec(problem.slice(0, 200))?.[0] ?? problem));

function placeless(check: CheckResult): string {
  const [problem = check.title] = problemOf(check);
  const place = check.location && problem.lastIndexOf(` (${check.location.file}`);
  return place !== undefined && place > 0 && problem.endsWith(")") ? problem.slice(0, place) : problem;
}

function lengthOf({ counterexample }: CheckResult): number {
  return counterexample ? (counterexample.steps ?? [counterexample.request]).join().length : Number.POSITIVE_INFINITY;
}

const only = (values: readonly string[]): string | undefined => (new Set(values).size === 1 ? values[0] : undefined);

const commonestFirst = <T extends { readonly rows: readonly Row[] }>(groups: readonly T[]): T[] =>
  groups.toSorted((a, b) => b.rows.length - a.rows.length);

function groupsBy<T>(items: readonly T[], keyOf: (item: T) => unknown): [T, ...T[]][] {
  const groups = new Map<unknown, [T, ...T[]]>();
  for (const item of items) {
    const key = keyOf(item);
    const group = groups.get(key);
    if (group) group.push(item);
    else groups.set(key, [item]);
  }
  return [...groups.values()];
}
