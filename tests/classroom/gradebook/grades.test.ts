import { parse } from "csv-parse/sync";
import { strFromU8, unzipSync } from "fflate";
import { expect, onTestFinished, test, vi } from "vitest";
import { gradesCsv, gradesXlsx } from "../../../graders/classroom/gradebook/index.ts";
import { classOf, failure, reportWith, row, ungraded } from "./sample-class.ts";

const results = classOf([
  row("00123456789012345678", { name: "张三", report: reportWith(), late: true }),
  row("b", { name: "=1+1", report: reportWith({ rejects: failure("x"), safe: { status: "skipped", maxPoints: 0 } }) }),
  row("c", { state: "overridden", score: 100, report: reportWith({ safe: failure("x") }), note: 'Appeal, "upheld"' }),
  ungraded("d", "needs-person", "a.rar\0 <b>"),
]);

test("grades.csv has a line a student, and no score where there is none", () => {
  expect(gradesCsv(results).split("\r\n")).toEqual([
    "\uFEFFstudent,name,score,max_score,passed,answers,rejects,safe,note,late,auto_score,late_days,late_deduction,adjust,submitted,needs_person,same_program",
    "00123456789012345678,张三,100,100,true,50,30,20,,true,100,,,,,false,",
    "b,'=1+1,50,100,false,50,0,,,false,50,,,,,false,",
    'c,,100,100,true,50,30,0,"Appeal, ""upheld""",false,80,,,,,false,',
    "d,,,100,,,,,a.rar<U+0000> <b>,false,,,,,,false,",
    "",
  ]);
});

test.each(["=A1", "+A1", "-A1", "@A1", "＝A1", "\t=A1", "\r=A1", "\n=A1"])(
  "%j is no formula in grades.csv",
  (formula) => {
    const [, line] = parse(gradesCsv(classOf([row(formula, { name: formula, note: formula })])), { bom: true });
    expect([0, 1, 8].map((column) => line?.[column])).toEqual(Array(3).fill(expect.stringMatching(/^['<].*A1$/)));
  },
);

test("grades.xlsx holds ids and formula-like names as text, and scores as numbers", async () => {
  const parts = unzipSync(await gradesXlsx(results));
  const xml = (name: string): string => strFromU8(parts[name] ?? new Uint8Array());
  const strings = [...xml("xl/sharedStrings.xml").matchAll(/<t[^>]*>(.*?)<\/t>/g)].map((match) => match[1]);
  const cell = (place: string): string | number | undefined => {
    const [, attributes, value] = xml("xl/worksheets/sheet1.xml").match(`<c r="${place}"([^>]*)><v>(.*?)</v>`) ?? [];
    return attributes?.includes('t="s"') ? strings[Number(value)] : value && Number(value);
  };
  expect(["A2", "B2", "C2", "B3", "C5", "I5"].map(cell)).toEqual([
    "00123456789012345678",
    "张三",
    100,
    "=1+1",
    undefined,
    "a.rar&lt;U+0000&gt; &lt;b&gt;",
  ]);
});

test("grades.xlsx is the same file on another day", async () => {
  const today = await gradesXlsx(results);
  onTestFinished(() => void vi.useRealTimers());
  vi.useFakeTimers({ toFake: ["Date"], now: new Date("2040-06-01") });
  expect(await gradesXlsx(results)).toEqual(today);
});
