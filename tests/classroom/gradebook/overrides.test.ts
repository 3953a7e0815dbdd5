import { writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { readOverrides } from "../../../graders/classroom/gradebook/index.ts";
import { saved } from "./sample-class.ts";

const HEADER = "student,score,replacement,reason\n";

test("reads scores, and replacements beside the file", async () => {
  const path = saved(`${HEADER}007,0,,Copied\n张三,,作业 #1.py,"Unpacked, by hand"\n`);
  const replacement = join(dirname(path), "作业 #1.py");
  writeFileSync(replacement, "");
  expect(await readOverrides(path, 100)).toEqual([
    { kind: "score", student: "007", score: 0, reason: "Copied", line: 2 },
    { kind: "replacement", student: "张三", path: replacement, reason: "Unpacked, by hand", line: 3 },
  ]);
});

test("reads Chinese headers, semicolons and a decimal comma", async () => {
  expect(await readOverrides(saved("\uFEFF学号;分数;原因\r\n1;85,5;口试\r\n"))).toMatchObject([
    { student: "1", score: 85.5 },
  ]);
});

test("may hold no decision yet", async () => {
  expect(await readOverrides(saved(HEADER))).toEqual([]);
});

test.each([
  ["1,85,,Oral exam\n", "needs the header"],
  ["student,score\n1,85\n", "needs the header"],
  [`${HEADER}1,85,,\n`, "line 2: give a student"],
  [`${HEADER}1,,,Why\n`, "line 2: give a student"],
  [`${HEADER}1,85,a.py,Why\n`, "line 2: give a student"],
  [`${HEADER}1,85,,Why\n1,90,,Why\n`, "line 3: 1 already has a decision, on line 2"],
  [`${HEADER}1,,absent.py,Why\n`, "absent.py does not exist"],
  [`${HEADER}1,-5,,Why\n`, '"-5" is not a score'],
  [`${HEADER}1,85%,,Why\n`, '"85%" is not a score'],
  [`${HEADER}1,850,,Why\n`, "above the maximum of 100"],
  [`${HEADER}1,"8,125",,Why\n`, "above the maximum of 100"],
])("refuses %j", async (content, message) => {
  await expect(readOverrides(saved(content), 100)).rejects.toThrow(message);
});
