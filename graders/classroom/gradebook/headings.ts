import { columnOf } from "./sheet.ts";

// Headings are written as `columnOf` compares them.
export const words = (list: string): string[] => list.split(/\s+/);
export const USERNAME = words("username 用户名 使用者名稱 用戶名稱");
export const MOODLE_KEY = words("identifier 标识符 识别码 識別碼 識別字 標識符");
export const ID = [
  ...words(`studentid studentnumber studentno 学号 學號 学号工号 學號工號 学生学号 學生學號 学生编号 學生編號 学籍号
    sid id orgdefinedid idnumber userid sisuserid sisloginid loginid login netid uid uin githubusername github 账号 帐号 帳號`),
  ...USERNAME,
  ...words("email emailaddress 邮箱 电子邮箱 电子邮件 电子邮件地址 信箱 電子信箱 電子郵件 電子郵件信箱 電子郵件地址"),
];
export const SUBMITTED = words("submitted submittedat 提交时间 繳交時間");
export const STUDENT_HEADINGS = words("student 学生 學生");
export const ID_HEADINGS = [...ID, ...MOODLE_KEY, ...STUDENT_HEADINGS];

/** The columns that make up a student's name, in the order in which it is said. */
export function nameColumns(header: readonly string[]): number[] {
  const choices = [
    [words("name fullname studentname 姓名 学生姓名 學生姓名 全名")],
    [words("firstname givenname"), words("lastname surname familyname")],
    [words("姓 姓氏"), words("名 名字")],
    [STUDENT_HEADINGS],
  ];
  const found = choices.map((parts) => parts.map((part) => columnOf(header, part)).filter((column) => column >= 0));
  return found.find((columns) => columns.length > 0) ?? [];
}
