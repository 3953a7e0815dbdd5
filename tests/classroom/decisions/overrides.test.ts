import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import writeExcelFile from "write-excel-file/node";
import { withFiles } from "../../../graders/classroom/decisions/from-files.ts";
import { readOverrides, type Subject } from "../../../graders/classroom/decisions/overrides.ts";
import { row, saved } from "../gradebook/sample-class.ts";

const HEADER = "student,score,replacement,reason\n";
const manual = [{ id: "explains", title: "Explains", points: 10 }];
const ONE: Subject = { lesson: "one", maxScore: 100, manual };
const IN_COURSE: Subject = {
  ...ONE,
  timeZone: "Asia/Shanghai",
  course: [
    { id: "one", manual },
    { id: "two", manual: [{ id: "style" }] },
  ],
};
const students = [row("1", { aliases: ["al@example.edu", "both"] }), row("007", { aliases: ["both"] })];

async function decided(path: string, subject = ONE, encoding?: string) {
  const file = await readOverrides({ path, encoding }, subject);
  const decisions = withFiles([], [file], { ...subject, students, workOf: () => undefined });
  return decisions.map(({ student, ruling, reason }) => ({ student, ...ruling, ...(reason && { reason }) }));
}

test("reads scores, and replacements beside the file", async () => {
  const path = saved(`${HEADER}#007,0,,Copied\nAL@example.edu,,.,"Unpacked, by hand"\n`);
  expect(await decided(path)).toEqual([
    { kind: "score", student: "007", score: 0, reason: "Copied" },
    { kind: "replacement", student: "1", path: join(dirname(path)), reason: "Unpacked, by hand" },
  ]);
});

test("one filled cell makes a line, and a line is about its own assignment", async () => {
  const lines = ["1,Al,one,−2.5,,,,", "1,Al,one,,Good,2026/10/7 23:59,8,", "1,Al,two,+5,,,,3", "007,Bo,,,,,,"];
  expect(
    await decided(saved(["student,name,lesson,adjust,comment,due,explains,style", ...lines].join("\n")), IN_COURSE),
  ).toEqual([
    { student: "1", kind: "adjust", points: -2.5 },
    { student: "1", kind: "manual", item: "explains", points: 8 },
    { student: "1", kind: "due", due: "2026-10-07T15:59:00.000Z" },
    { student: "1", kind: "comment", text: "Good" },
  ]);
});

test("reads Chinese headers, a decimal comma, the roster's encoding and a workbook's dates", async () => {
  const oral = [{ student: "1", kind: "score", score: 85.5, reason: "口试" }];
  const gbk = Buffer.from("student,score,reason\n1,85.5,\xbf\xda\xca\xd4", "latin1");
  expect(await decided(saved("\uFEFF学号;分数;原因\r\n1;85,5;口试\r\n"))).toEqual(oral);
  expect(await decided(saved(gbk), ONE, "gb18030")).toEqual(oral);
  expect(await decided(saved(`${HEADER}1,85.5,,口试`), ONE, "gb18030")).toEqual(oral);
  const due = { value: new Date("2026-10-07T23:59:00Z"), format: "yyyy-mm-dd hh:mm" };
  const book = saved(
    await writeExcelFile([
      ["student", "due"],
      [1, due],
    ]).toBuffer(),
    "decided.xlsx",
  );
  expect(await decided(book, IN_COURSE)).toEqual([{ student: "1", kind: "due", due: "2026-10-07T15:59:00.000Z" }]);
});

test.each<[string, string, Subject?]>([
  ["1,85,,Oral exam\n", "needs the header"],
  [`${HEADER}1,,,Why\n`, "line 2: give a student"],
  [`${HEADER},85,,Why\n`, "line 2: give a student"],
  [`${HEADER}1,85,a.py,Why\n`, "line 2: give a student either"],
  [`${HEADER}1,85,,Why\n1,90,,Why\n`, 'line 3: "1" is the same student as on line 2'],
  [`${HEADER}07,85,,Why\n`, 'there is no student "07". The nearest is "007"'],
  [`${HEADER}both,85,,Why\n`, "fits several students"],
  [`${HEADER}1,,absent.py,Why\n`, "absent.py does not exist"],
  [`${HEADER}1,-5,,Why\n`, '"-5" is not a score'],
  [`${HEADER}1,85%,,Why\n`, '"85%" is not a score'],
  [`${HEADER}1,"8,125",,Why\n`, "score: 8125 is above the maximum of 100"],
  ["student,explains\n1,11", "explains: 11 is above the maximum of 10"],
  ["student,adjust\n1,10%", 'adjust: "10%" is not'],
  ["student,score,adjsut\n1,5,+1", 'no column "adjsut". The nearest is "adjust"'],
  ["student,bonus\n1,5", 'line 2: there is no column "bonus"'],
  ["student,score,Score\n1,5,6", "the column Score is there twice"],
  ["student,due\n1,2026-10-07T23:59", 'due: "2026-10-07T23:59" has no offset'],
  ["student,due\n1,10/7/2026 23:59", "is not a date with a time", IN_COURSE],
  ["student,lesson,score\n1,on,5", 'no assignment "on". The nearest is "one"', IN_COURSE],
  ["student,lesson,score\n1,,5", "each line needs one in the column lesson", IN_COURSE],
  ["student,lesson,style\n1,one,5", 'no manual item "style"', IN_COURSE],
])("refuses %j", async (content, message, subject) => {
  await expect(decided(saved(content), subject)).rejects.toThrow(message);
});
