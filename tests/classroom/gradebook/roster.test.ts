import { describe, expect, test } from "vitest";
import writeExcelFile from "write-excel-file/node";
import { GraderError } from "../../../graders/base/errors.ts";
import { applyRoster, readRoster } from "../../../graders/classroom/gradebook/index.ts";
import type { Row } from "../../../graders/classroom/types.ts";
import { row, saved } from "./sample-class.ts";

const students = async (content: string | Uint8Array, encoding?: string, file?: string) =>
  (await readRoster(saved(content, file), { encoding })).entries.map(({ id, name }) => [id, name]);

const PLAIN = 'id,name\n007,"Doe, Jane"\n20260310101,张三\n';
const GBK = Buffer.from("d1a7bac52cd0d5c3fb0a312cd5c5c8fd0a", "hex");

describe("a plain roster", () => {
  test.each<[string, string | Uint8Array]>([
    ["UTF-8", PLAIN],
    ["a byte order mark and CRLF", `\uFEFF${PLAIN.replaceAll("\n", "\r\n")}`],
    ["a code fence around it", `\`\`\`csv\n${PLAIN}\`\`\`\n`],
    ["CR alone", PLAIN.replaceAll("\n", "\r")],
    ["UTF-16 with tabs", Buffer.from("\uFEFFid\tname\r\n007\tDoe, Jane\r\n20260310101\t张三", "utf16le")],
    ["big-endian UTF-16", Buffer.from(`\uFEFF${PLAIN}`, "utf16le").swap16()],
    ["semicolons", "sep=;\nName;Student ID\nDoe, Jane;007\n张三;20260310101\n"],
    [
      "a title, blank lines and a repeated header",
      '名单,,\n\n序号,学 号,姓名\n1,007,"Doe, Jane"\n,,\n序号,学 号,姓名\n2,20260310101,张三\n',
    ],
    ["ids kept as text", '學號,姓名\n"=""007""","Doe, Jane"\n\'20260310101, 张三\t\n'],
    ["an id written as a number", PLAIN.replace("0101", "0101.0")],
    ["Canvas's headers alone", 'Student,ID,Section\n"Doe, Jane",007,A\n张三,20260310101,A'],
    ["a student in two sections", `${PLAIN}20260310101,张三\n`],
    ["a total and a place to sign", `${PLAIN}合计,2\n任课教师签名：,\nTotal,2\n,Signature: ____\n`],
    ["names under Student", PLAIN.replace("name", "Student")],
    ["ids under Student", PLAIN.replace("id", "student")],
  ])("is read the same with %s", async (_, content) => {
    expect(await students(content)).toEqual([
      ["007", "Doe, Jane"],
      ["20260310101", "张三"],
    ]);
  });

  test("is read from a workbook, with ids as text or as numbers", async () => {
    const cells = [["名单"], ["学号", "姓名"], ["007", "Doe, Jane"], [20260310101, "张三"]];
    expect(await students(await writeExcelFile(cells).toBuffer(), undefined, "名单.xlsx")).toEqual(
      await students(PLAIN),
    );
    await expect(students(PLAIN, undefined, "roster.xlsx")).rejects.toThrow("can't be read");
  });

  test("joins the parts of a name", async () => {
    expect(await students("Last Name,First Name,Email\nDoe,Jane,j@example.edu")).toEqual([
      ["j@example.edu", "Jane Doe"],
    ]);
    expect(await students("名,姓,学号\n三,张,1")).toEqual([["1", "张三"]]);
  });

  test("is read in a legacy encoding only when that is named", async () => {
    await expect(students(GBK)).rejects.toThrow("--roster-encoding");
    expect(await students(GBK, "gb18030")).toEqual([["1", "张三"]]);
    expect(await students(Buffer.from("id,name\n1,O\x92Neil", "latin1"), "windows-1252")).toEqual([["1", "O’Neil"]]);
    expect(await students("\uFEFFid,name\n1,张三", "big5")).toEqual([["1", "张三"]]);
    await expect(students(PLAIN, "klingon")).rejects.toThrow("klingon is not a known encoding");
  });

  test.each([
    ["", "no header names a column of ids"],
    ["name\nJane Doe\n", "no header names a column of ids"],
    ["id,name\n", "no students"],
    ["PK\x03\x04\0\0", "CSV UTF-8"],
    ["id,name\n1,A\n2.02603E+10,B\n", 'line 3: "2.02603E+10" is not an id'],
    ['id,name\n1,"A\nB"\n1,C\n', "line 4: the id 1 is also on line 2"],
    ["id,name\n1,A\n,B\n", "line 3: B has no id"],
    ["name,id\nDoe, Jane,1\n", "line 2: there are more cells"],
    ['id,name\n1,A\n2,"B\n3,C\n', "line 3: a quotation mark is never closed"],
    ['id,name\n1,"A\n2,"B"\n3,C\n', "line 2: a quotation mark is never closed"],
  ])("refuses %j", async (content, message) => {
    await expect(students(content)).rejects.toThrow(GraderError);
    await expect(students(content)).rejects.toThrow(message);
  });

  test("has no column to choose, and must exist", async () => {
    await expect(readRoster(saved(PLAIN), { column: "HW 1" })).rejects.toThrow("--column needs a gradebook");
    await expect(readRoster(`${saved(PLAIN)}.absent`)).rejects.toThrow("can't be read");
  });
});

describe("applyRoster", () => {
  const applied = async (content: string, ...rows: Parameters<typeof row>[]) =>
    applyRoster(
      rows.map((each) => row(...each)),
      await readRoster(saved(content)),
      "en",
    );
  const summary = async (...given: Parameters<typeof applied>) =>
    (await applied(...given)).map(({ id, name, state }) => `${id} ${name} ${state}`);

  test("adds names, and a row without a score for who handed in nothing", async () => {
    expect(await applied("id,name,email\nb,Bo,bo@example.edu\na,Al,", ["b", { name: "bo" }])).toMatchObject([
      { id: "a", name: "Al", aliases: [], late: false, state: "not-handed-in", note: "Nothing was handed in." },
      row("b", { name: "Bo", aliases: ["bo@example.edu"] }),
    ]);
  });

  test("matches by alias, in any letter case, and never by name", async () => {
    const roster = "id,name,email\n1,Al,al@example.edu\n2,Bo,bo@example.edu";
    expect(await summary(roster, ["x", { aliases: ["AL@example.edu"] }], ["Bo", { name: "Bo" }])).toEqual([
      "2 Bo not-handed-in",
      "Bo Bo graded",
      "x Al graded",
    ]);
  });

  test("never gives one student's place to two hand-ins", async () => {
    const rows = await applied(
      "id,name,email\n1,Al,a@x.edu",
      ["1"],
      ["other", { aliases: ["a@x.edu"], note: "Renamed." }],
    );
    expect(rows.map(({ name, note }) => [name, note])).toEqual([
      ["Al", ""],
      ["", "Renamed. Not on the roster."],
    ]);
  });

  test("lists a hand-in that matches nobody, with the nearest student who handed in nothing", async () => {
    const rows = await applied("id,name\n007,Al\n8123,Bo", ["7"]);
    expect(rows.find(({ id }) => id === "7")).toMatchObject({
      needsLook: true,
      note: expect.stringMatching(/nothing is 007 \(Al\)/),
    });
  });

  test("lists ids that differ only in case", async () => {
    const rows = await applied("id,name\nann,Ann Ash\nAnn,Ann Oak", ["ann"]);
    expect(rows.map(({ name, needsLook }) => [name, needsLook])).toEqual([
      ["Ann Oak", undefined],
      ["Ann Ash", true],
    ]);
  });

  test("never takes an id of one kind for an id of another", async () => {
    const canvas = "Student,ID,SIS User ID,Section,HW (1)\nPoints Possible,,,,10\nAl,5,6,A,\nBo,7,5,A,";
    const nameOf = async (id: string, idKind: Row["idKind"]) =>
      (await applied(canvas, [id, { idKind }])).find(({ state }) => state === "graded")?.name;
    expect([await nameOf("5", "canvas"), await nameOf("5", "school")]).toEqual(["Al", "Bo"]);
    expect([await nameOf("6", "canvas"), await nameOf("5", "moodle"), await nameOf("7", "school")]).toEqual([
      "",
      "",
      "",
    ]);
  });

  test("reads a worksheet's drafts and late marks", async () => {
    const statuses = ["Draft (not submitted)", "Submitted for grading - 3 days 2 hours late", "Submitted for grading"];
    const lines = statuses.map((status, at) => `Participant ${at},${status},,10`);
    const rows = await applied(["Identifier,Status,Grade,Maximum grade", ...lines].join("\n"), ["0"], ["1"], ["2"]);
    expect(rows.map(({ late, needsLook = false }) => [late, needsLook])).toEqual([
      [false, true],
      [true, false],
      [false, false],
    ]);
  });

  test("pairs nobody by a key that two students share", async () => {
    expect(await summary("id,name,email\n1,Al,x@x.edu\n2,Bo,x@x.edu", ["x@x.edu"])).toEqual([
      "1 Al not-handed-in",
      "2 Bo not-handed-in",
      "x@x.edu  graded",
    ]);
  });

  test("takes a number that is in two columns for the one that the class goes by", async () => {
    expect(await summary("id,name,login\n10,Al,30\n20,Bo,10\n40,Cy,50", ["10"], ["30"])).toEqual([
      "10 Bo graded",
      "30 Al graded",
      "50 Cy not-handed-in",
    ]);
  });
});
