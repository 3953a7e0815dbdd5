import { join } from "node:path";
import { expect, test } from "vitest";
import { assignmentOf, type Course, courseOf } from "../../graders/course/course.ts";
import { readTime } from "../../graders/course/time.ts";
import { settle } from "../../graders/grade/settings.ts";
import { type CourseConfig, readConfig } from "../../graders/lesson/config.ts";
import { folderWith } from "../support/grading.ts";

const configWith = (config: object): CourseConfig =>
  readConfig(join(folderWith({ "toolgrade.json": JSON.stringify(config) }), "toolgrade.json"));
const one = (fields: object, top: object = {}): object => ({
  assignments: [{ lesson: "time-tool", ...fields }],
  ...top,
});

test("a course is read into assignments, with the defaults", () => {
  const manual = [{ id: "explains", title: "Explains", points: 10 }];
  const first = { lesson: "time-tool", due: "2026-10-05T23:59", late: { percentPerDay: 10 }, manual };
  const assignments = [first, { lesson: "order-tools", share: 2, column: "HW 2" }];
  const course = courseOf(configWith({ timeZone: "Asia/Shanghai", assignments })) as Course;
  expect(course.assignments).toMatchObject([
    {
      id: "time-tool",
      due: new Date("2026-10-05T15:59Z"),
      late: { percentPerDay: 10, graceMinutes: 0 },
      share: 1,
      manual,
    },
    { id: "order-tools", due: undefined, share: 2, column: "HW 2", manual: [] },
  ]);
  expect(() => assignmentOf(course, "orders")).toThrow('The nearest is "order-tools"');
  expect(() => assignmentOf(course, undefined)).toThrow("--lesson: time-tool, order-tools");
  expect(courseOf(configWith({ lesson: "time-tool" }))).toBeUndefined();
});

test.each([
  ["2026-10-05T23:59:00+08:00", "America/New_York", "2026-10-05T15:59Z"],
  ["2026-10-05 23:59 -0500", undefined, "2026-10-06T04:59Z"],
  ["2026-07-01 12:00", "Europe/Berlin", "2026-07-01T10:00Z"],
  ["2026-11-01T01:30", "America/New_York", "2026-11-01T06:30Z"],
])("%s in %s is %s", (written, zone, instant) => {
  expect(readTime(written, zone)).toEqual(new Date(instant));
});

test.each<[object, RegExp]>([
  [{ asignments: [] }, /field \/: there is no field "asignments"\. The nearest is "assignments"/],
  [one({}, { timezone: "UTC" }), /The nearest is "timeZone"/],
  [one({ dueDate: "" }), /field \/assignments\/0: there is no field "dueDate"\. The nearest is "due"/],
  [{ assignments: [{ leson: "time-tool" }] }, /The nearest is "lesson"/],
  [one({ late: { percent_per_day: 1 } }), /\/assignments\/0\/late: .*The nearest is "percentPerDay"/],
  [one({ late: { percentPerDay: 110 } }), /\/late\/percentPerDay: .*100/],
  [one({ due: "2026-10-05T23:59:00" }), /\/0\/due: .*no offset.*2026-10-05T23:59:00\+08:00.*timeZone/],
  [one({ due: "2026-10-05" }, { timeZone: "UTC" }), /\/0\/due: .*such as 2026-10-05T23:59:00\./],
  [one({ due: "2026-02-30T10:00Z" }), /\/0\/due: .*not in the calendar/],
  [one({}, { timeZone: "Asia/Shangai" }), /\/timeZone: .*The nearest is "Asia\/Shanghai"/],
  [one({ lesson: "time-tol" }), /\/0\/lesson: .*Did you mean time-tool\?/],
  [one({ hidden: ["malformed"] }), /\/0\/hidden\/0: .*The nearest is "malformed-requests"/],
  [one({ weights: { "no-code": 1 } }), /\/0\/weights\/no-code: .*The nearest is "no-code-execution"/],
  [one({ manual: [{ id: "adjust", title: "A", points: 1 }] }), /\/0\/manual\/0\/id: "adjust" is taken/],
  [one({}, { weights: {} }), /field \/weights: .*assignments/],
  [{ assignments: [{ lesson: "toolset" }, { lesson: "toolset" }] }, /\/1\/lesson: .*"toolset" too/],
])("%j is refused by name", async (config, message) => {
  await expect((async () => settle({ hidden: true }, configWith(config)))()).rejects.toThrow(message);
});

test("an assignment has its own weights, and its hidden checks only for the instructor", async () => {
  const config = configWith(one({ weights: { "valid-requests": 7 }, hidden: ["valid-requests"] }));
  const [student, instructor] = [await settle({}, config), await settle({ hidden: true }, config)];
  expect(student.lesson.checks.map(({ id }) => id)).not.toContain("valid-requests");
  expect(student.lesson.withheld?.points).toBe(7);
  expect(instructor.lesson.checks.at(-1)).toMatchObject({ id: "valid-requests", hidden: true });
  expect(instructor.weights).toEqual({ "valid-requests": 7 });
  expect((await settle({ lesson: "toolset" }, config)).weights).toBeUndefined();
});
