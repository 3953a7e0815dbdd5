import { expect, test } from "vitest";
import { share } from "../../../graders/classroom/dashboard/overview.ts";
import { averagesOf, checkTalliesOf, scoreBandsOf } from "../../../graders/classroom/dashboard/statistics.ts";
import { classOf, failure, reportWith, row, ungraded } from "../gradebook/sample-class.ts";

const scoring = (...scores: number[]) => [
  ...scores.map((score) => row(`s${score}`, { score })),
  ungraded("x", "needs-person"),
];

test("work without a score is in no average and no band", () => {
  expect(averagesOf(scoring(10, 20, 31, 100), 100)).toEqual({ median: 25.5, mean: 40.3 });
  expect(averagesOf(scoring(10, 20, 90), 100)).toEqual({ median: 20, mean: 40 });
  expect(averagesOf(scoring(), 100)).toBeUndefined();
  const bands = scoreBandsOf(classOf(scoring(0, 9.5, 10, 99, 100)));
  expect(bands.map(({ rows }) => rows.length)).toEqual([2, 1, 0, 0, 0, 0, 0, 0, 0, 1, 1]);
});

test("bands fit any maximum", () => {
  const labels = (maxScore: number) => scoreBandsOf(classOf([], { maxScore })).map(({ label }) => label);
  expect(labels(3)).toEqual(["0", "1", "2", "3"]);
  expect(labels(13)).toEqual(["0–1", "2–3", "4–5", "6–7", "8–9", "10–11", "12", "13"]);
});

test("a share is 0% or 100% only when it is exactly that", () => {
  expect([0, 1, 1000, 1999, 2000].map((part) => share(part, 2000))).toEqual(["0%", "1%", "50%", "99%", "100%"]);
});

const blocked = { status: "blocked", message: "It does not load." } as const;
const rows = [
  row("a", { report: reportWith({ answers: failure("rare"), rejects: blocked }) }),
  row("b", { report: reportWith({ rejects: failure("common", "[1, 2]"), safe: failure("common", "[3, 4]") }) }),
  row("c", {
    report: reportWith({ rejects: failure("common", "[]"), safe: { ...failure("echo"), sameAs: "rejects" } }),
  }),
  row("d", { report: reportWith({ answers: blocked, rejects: blocked, safe: { status: "skipped" } }) }),
];

test("a skipped check is in no pass rate", () => {
  const tallies = checkTalliesOf(classOf(rows)).map(({ pass, fail, blocked }) => [pass, fail, blocked]);
  expect(tallies).toEqual([
    [2, 1, 1],
    [0, 2, 2],
    [1, 2, 0],
  ]);
});
