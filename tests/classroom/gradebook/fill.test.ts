import { describe, expect, test } from "vitest";
import { applyRoster, fillGradebook, readRoster } from "../../../graders/classroom/gradebook/index.ts";
import type { Row } from "../../../graders/classroom/types.ts";
import { classOf, row, saved, ungraded } from "./sample-class.ts";

async function fill(path: string, rows: Row[], options: Parameters<typeof readRoster>[1] = {}) {
  const roster = await readRoster(path, options);
  const filled = fillGradebook(roster, classOf(applyRoster(rows, roster, "en")));
  if (!filled) throw new Error("not taken for a gradebook");
  return { ...filled, bytes: Buffer.from(filled.bytes) };
}

describe("Canvas", () => {
  const canvas = (jane: string, ming: string): string =>
    [
      "\uFEFFStudent,ID,SIS User ID,SIS Login ID,Section,Quiz (11),HW 3 (12),Final Score (2026)",
      ",,,,,,Manual Posting,",
      "    Points Possible,,,,,5.00,15.00,(read only)",
      `"Doe, Jane",48213,007,jdoe,"",4.00,${jane},80.00`,
      `王小明,48401,008,wang,A,,${ming},`,
      '"Lee, Sam ""Bo""",48500,009,slee,A,,EX,',
      "Ruiz,48600,010,ruiz,A,,3.00,",
      "Kim,48700,011,kim,A,,2.00,",
      "",
    ].join("\r\n");
  const upload = (jane: string, ming: string): string[] => [
    "\uFEFFStudent,ID,SIS User ID,SIS Login ID,Section,HW 3 (12)",
    ",,,,,Manual Posting",
    "    Points Possible,,,,,15.00",
    `"Doe, Jane",48213,007,jdoe,"",${jane}`,
    `王小明,48401,008,wang,A,${ming}`,
    '"Lee, Sam ""Bo""",48500,009,slee,A,EX',
    "",
  ];
  const rows = [
    row("48213", { score: 67 }),
    row("48401", { score: 0 }),
    row("48500"),
    ungraded("48600", "needs-person"),
    row("9"),
  ];

  test.each(["HW 3", "hw 3", "12", "HW 3 (12)"])(
    "--column %s writes no cell that could undo a later grade",
    async (column) => {
      const filled = await fill(saved(canvas("", "1.00")), rows, { column });
      expect(filled.bytes.toString().split("\r\n")).toEqual(upload("10.05", "0"));
      expect(filled.fileName).toBe("canvas-upload.csv");
      expect(filled.notInGradebook.map(({ id }) => id)).toEqual(["9"]);
      expect(filled.excused.map(({ id }) => id)).toEqual(["48500"]);
    },
  );

  test("is matched by student number too", async () => {
    const filled = await fill(saved(canvas("", "")), [row("007"), row("008", { score: 50 })], { column: "HW 3" });
    expect(filled.bytes.toString().split("\r\n")).toEqual(upload("15", "7.5"));
  });

  test.each([undefined, "HW 4"])("lists the assignments where --column is %s", async (column) => {
    await expect(readRoster(saved(canvas("", "")), { column })).rejects.toThrow('"Quiz" (11), "HW 3" (12).');
  });

  test("keeps semicolons and the decimal comma", async () => {
    const book = (grade: string) =>
      `LastName;FirstName;ID;Section;HW (1)\nPoints Possible;;;;1.500,00\nDoe;Jane;5;A;${grade}`;
    expect((await fill(saved(book("")), [row("5", { score: 33.3 })])).bytes.toString()).toBe(
      book('"499,5"').replace("1.500,00", '"$&"'),
    );
    expect((await readRoster(saved(book("")))).entries[0]?.name).toBe("Jane Doe");
  });

  test.each(["0.00", "", "1.000"])("refuses the maximum %j", async (maximum) => {
    const book = `Student,ID,Section,HW (1)\nPoints Possible,,,${maximum}\nDoe,5,A,`;
    await expect(readRoster(saved(book))).rejects.toThrow('"HW" needs a maximum above 0');
  });
});

describe("Moodle", () => {
  test.each([
    [
      'Identifier,"Full name","Email address",Status,Grade,"Maximum Grade","Last modified (grade)","Online text"',
      "Participant ",
    ],
    ["识别码,全名,电子邮件地址,状态,成绩,最高成绩,最后修改（教师）,在线文本", "参与者"],
    ["識別碼,全名,電子郵件信箱,狀態,成績,最高成績,最後修改的(得分),線上文字", "參與者"],
    ["ID,Name,E-Mail-Adresse,Status,Bewertung,Bestwertung,Änderbar,Zuletzt geändert,Texteingabe", "Teilnehmer/in"],
  ])("fills the worksheet %s", async (header, participant) => {
    const book = (grade: string) =>
      `\uFEFF${header}\n"${participant}70412","Jane Doe",j@x.edu,Submitted,${grade},20.00,${header.startsWith("ID,") ? "Ja," : ""}-,"a\r\nb"\n`;
    const filled = await fill(saved(book("")), [row("70412", { score: 85 })]);
    expect(filled.bytes.toString()).toBe(book("17"));
    expect(filled.fileName).toBe("moodle-upload.csv");
  });

  test("quotes a decimal comma between commas", async () => {
    const book = (grade: string) => `Identifier,Grade,Maximum grade\nParticipant 1,${grade},"10,00"\n`;
    expect((await fill(saved(book("")), [row("1", { score: 85 })])).bytes.toString()).toBe(book('"8,5"'));
  });

  test("refuses an assignment that is graded on a scale", async () => {
    await expect(readRoster(saved('Identifier,Grade,Scale\nParticipant 1,,"No\nYes"\n'))).rejects.toThrow(
      "needs a maximum",
    );
  });
});

describe("Blackboard", () => {
  const book = (grade: string, delimiter: string, isUpload = false): string =>
    [
      ["Last Name", "First Name", "Username", "Total [Total Pts: up to 10 Score] |7", "HW 3 [Total Pts: 10 Score] |8"],
      ["张", "三", "jdoe7", "0.00", grade],
    ]
      .map((cells) => (isUpload ? cells.toSpliced(3, 1) : cells))
      .map((cells) => `${cells.map((cell) => `"${cell}"`).join(delimiter)}\r\n`)
      .join("");

  test("keeps UTF-16, tabs and quotes, and leaves the other columns out", async () => {
    const utf16 = (grade: string) => Buffer.from(`\uFEFF${book(grade, "\t", grade === "9.2")}`, "utf16le");
    const filled = await fill(saved(utf16("Needs Grading"), "gc.xls"), [row("jdoe7", { score: 92 })]);
    expect(filled.bytes).toEqual(utf16("9.2"));
    expect(filled.fileName).toBe("blackboard-upload.xls");
  });

  test("keeps a legacy encoding", async () => {
    const gbk = (grade: string) =>
      Buffer.from(
        book(grade, ",", grade === "10")
          .replace("张", "\xd5\xc5")
          .replace("三", "\xc8\xfd"),
        "latin1",
      );
    expect((await fill(saved(gbk("")), [row("jdoe7")], { encoding: "gb18030" })).bytes).toEqual(gbk("10"));
  });
});

test("Brightspace gets its keys as it wrote them, our column and the end of each line", async () => {
  const grade = "HW Points Grade <Numeric MaxPoints:10>";
  const book = `OrgDefinedId,Username,Last Name,Quiz Points Grade <Numeric MaxPoints:5>,${grade},End-of-Line Indicator
#007,#jdoe,Doe,4,,#
#1002,#bob,Roe,3,,#`;
  const filled = await fill(saved(book), [row("007", { score: 85 }), row("bob")], { column: "HW" });
  expect(filled.bytes.toString()).toBe(
    `OrgDefinedId,Username,${grade},End-of-Line Indicator\n#007,#jdoe,8.5,#\n#1002,#bob,10,#`,
  );
});

test("a list of students is no gradebook", async () => {
  expect(fillGradebook(await readRoster(saved("id\n1")), classOf([row("1")]))).toBeUndefined();
});
