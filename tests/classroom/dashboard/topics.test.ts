import { expect, test } from "vitest";
import { LANGS } from "../../../graders/base/text.ts";
import { dashboard } from "../../../graders/classroom/dashboard/index.ts";
import { topicsOf } from "../../../graders/classroom/dashboard/topics.ts";
import type { Row } from "../../../graders/classroom/types.ts";
import type { CheckResult } from "../../../graders/schemas/report.generated.ts";
import { grade } from "../../support/grading.ts";
import { classOf, failure, reportWith, row } from "../gradebook/sample-class.ts";

type Checks = Record<string, Partial<CheckResult>>;
const classWith = (students: Record<string, Checks>): Row[] =>
  Object.entries(students).map(([id, checks]) => row(id, { report: reportWith(checks) }));
const saying = (mistake: string, problem: string): Partial<CheckResult> => ({ ...failure(mistake), problem });
const ids = (rows: readonly Row[]): string => rows.map(({ id }) => id).join("");
const outline = (rows: readonly Row[]) =>
  topicsOf(rows).map((topic) => [topic.headline, ids(topic.rows), ...topic.forms.map((form) => ids(form.rows))]);

test("a student counts once for a mistake, also where another explains it, and the shortest request shows it", () => {
  const rows = classWith({
    a: { rejects: failure("one", "[1, 2]"), safe: { ...failure("one"), sameAs: "rejects" } },
    b: { rejects: failure("one", "[1]"), safe: { ...failure("two"), sameAs: "rejects" } },
  });
  expect(outline(rows)).toEqual([
    ["Problem of one.", "ab", "ab"],
    ["Problem of two.", "b", "b"],
  ]);
  expect(topicsOf(rows)[0]?.forms[0]?.example.row.id).toBe("b");
});

test.each([
  ["It was accepted", ": a list.", ": a number."],
  ["It was accepted", ". Why: a list.", ". Why: a number."],
  ["请求被接受", "：列表。", "：数字。"],
  ['It gave {"a": 1} for "b: c"', ": one.", ": two."],
])("problems that begin with %s are one topic", (start, one, other) => {
  const [first, second] = [saying("first", start + one), saying("second", start + other)];
  const rows = classWith({ a: { rejects: first }, b: { rejects: second, safe: first }, c: { safe: second } });
  expect(outline(rows)).toEqual([[start, "abc", "ab", "bc"]]);
});

test("one student's words never head the others", () => {
  const rows = classWith({ a: { safe: saying("sum", "It gave 5, not 7.") }, b: { safe: saying("sum", "It gave 6.") } });
  expect(outline(rows)).toEqual([[undefined, "ab", "a", "b"]]);
  expect(dashboard(classOf(rows))).toContain("The check &quot;Never runs a request as code&quot; failed");
});

test("a check that only waits is no mistake, but a missing name is, and so is the only reason there is", () => {
  const waits = { status: "blocked", mistake: "waits", problem: "Mend that first." } as const;
  const lacks = { status: "blocked", mistake: "lacks", problem: "No clock.", hint: "Name it." } as const;
  const rows = classWith({
    a: { answers: failure("one"), rejects: waits, safe: lacks },
    b: { answers: lacks, rejects: waits },
    c: { answers: { status: "blocked", problem: "Unreadable." }, rejects: waits },
  });
  expect(outline(rows)).toEqual([
    ["No clock.", "ab", "ab"],
    ["Problem of one.", "a", "a"],
    ["Unreadable.", "c", "c"],
  ]);
});

test("real errors stand each under its own message, wherever in a file they arise", async () => {
  const sources = { a: "import absent_one\n", b: "\n\nimport absent_one\n", c: "import absent_two\n" };
  const rows: Row[] = [];
  for (const [id, source] of Object.entries(sources))
    rows.push(row(id, { report: await grade({ "time_tool_lesson.py": source }) }));
  expect(outline(rows)).toEqual([["The program does not load", "abc", "ab", "c"]]);
  expect(topicsOf(rows)[0]?.forms.map(({ problem }) => /absent_\w+/.exec(problem)?.[0])).toEqual([
    "absent_one",
    "absent_two",
  ]);
});

test.each(LANGS)("no mistake's id shows in %s", (lang) => {
  const rows = classWith({ a: { safe: { ...failure("x"), mistake: "raw-id" } } });
  expect(dashboard(classOf(rows, { lang }))).not.toContain("raw-id");
});
