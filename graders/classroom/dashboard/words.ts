import { type Text, text } from "../../base/text.ts";

export const WORDS = {
  results: text("Class results", "全班成绩", "全班成績"),
  students: text("Students", "学生", "學生"),
  graded: text("With a score", "已有成绩", "已有成績"),
  median: text("Median score", "中位数", "中位數"),
  mean: text("mean", "平均分", "平均"),
  needPerson: text("Need a person", "需人工处理", "需人工處理"),
  needPersonHelp: text(
    "These have no score, or one that may be wrong. Settle them with “toolgrade review” on this folder, or in an --overrides file. Running batch again retries where the grader failed.",
    "这些学生还没有成绩，或成绩有待确认。请对此文件夹运行 toolgrade review 来处理，或把裁定写入 --overrides 文件。评分程序出错的作业会在再次运行 batch 时自动重试。",
    "這些學生還沒有成績，或成績有待確認。請對此資料夾執行 toolgrade review 來處理，或將裁定寫入 --overrides 檔案。評分程式出錯的作業會在再次執行 batch 時自動重試。",
  ),
  needsRoster: text("needs --roster", "需要 --roster", "需要 --roster"),
  strays: text("Files that belong to nobody", "找不到提交者的文件", "找不到繳交者的檔案"),
  straysHelp: text("They were not graded.", "这些文件没有评分。", "這些檔案沒有評分。"),
  notSandboxed: text("Graded without the sandbox.", "本次评分未使用沙箱。", "本次評分未使用沙箱。"),
  notSandboxedHelp: text(
    "Students' code could read and change your files, other students' work and these results.",
    "学生的代码有可能读取或修改你的文件、其他学生的作业以及这些成绩。",
    "學生的程式有可能讀取或修改你的檔案、其他學生的作業以及這些成績。",
  ),
  scores: text("Scores", "分数分布", "分數分布"),
  passRates: text("Pass rate for each check", "各检查项的通过率", "各檢查項目的通過率"),
  mistakes: text("Most common mistakes", "最常见的错误", "最常見的錯誤"),
  noMistakes: text("No mistakes were found.", "没有发现错误。", "沒有發現錯誤。"),
  nothingGraded: text("Nothing has been graded.", "还没有已评分的作业。", "還沒有已評分的作業。"),
  code: text("Code", "代码", "程式"),
  madeBy: text("Made by", "出错的学生", "出錯的學生"),
  search: text("Search by id, name or note", "按学号、姓名或备注搜索", "依學號、姓名或備註搜尋"),
  filter: text("Show", "筛选", "篩選"),
  everyone: text("Everyone", "全部学生", "全部學生"),
  checkNotPassed: text("Check not passed", "未通过的检查项", "未通過的檢查項目"),
  noMatch: text("No student matches.", "没有符合条件的学生。", "沒有符合條件的學生。"),
  id: text("Student", "学号", "學號"),
  name: text("Name", "姓名", "姓名"),
  checks: text("Checks", "检查项", "檢查項目"),
  note: text("Note", "备注", "備註"),
  late: text("Late", "迟交", "遲交"),
  notPassed: text("Not passed", "未通过", "未通過"),
  overridden: text("Instructor's decision", "教师裁定", "教師裁定"),
  notGraded: text("Not graded", "未评分", "未評分"),
  notHandedIn: text("Not handed in", "未提交", "未繳交"),
  graderFailed: text("Grader failed", "评分程序出错", "評分程式出錯"),
  problem: text("Problem", "问题", "問題"),
  instructor: text("Instructor", "老师", "老師"),
  comments: text("Comments", "评语", "評語"),
  submitted: text("Handed in", "提交时间", "繳交時間"),
  due: text("Due", "截止时间", "截止時間"),
  sameProgram: text("The same program", "相同的程序", "相同的程式"),
  sameProgramHelp: text(
    "Alike but for comments, white space and names. It is a fact to weigh, and changes no score.",
    "除注释、空白和命名外完全相同。这只是供你参考的事实，不影响任何成绩。",
    "除註解、空白和命名外完全相同。這只是供你參考的事實，不影響任何成績。",
  ),
  notAZero: text(
    "This work has no score yet, which is not a zero. Your instructor needs to look at it.",
    "这份作业还没有成绩，这不等于零分，需要老师查看后处理。",
    "這份作業還沒有成績，這不等於零分，需要老師查看後處理。",
  ),
} as const satisfies Record<string, Text>;

export const studentCount = (count: number): Text =>
  text(count === 1 ? "1 student" : `${count} students`, `${count} 人`, `${count} 人`);

export const showAll = (count: number): Text =>
  text(`Show all ${count}`, `查看全部 ${count} 人`, `查看全部 ${count} 人`);

export const more = (count: number): Text => text(`${count} more`, `另外 ${count} 项`, `另外 ${count} 項`);

export const exampleFrom = (id: string): Text => text(`Example from ${id}`, `示例来自 ${id}`, `範例來自 ${id}`);

export const automaticScore = (total: string): Text =>
  text(
    `Your instructor set this score. The checks below gave ${total}.`,
    `此成绩由老师裁定。下列自动检查的得分为 ${total}。`,
    `此成績由老師裁定。下列自動檢查的得分為 ${total}。`,
  );

export const otherForms = (count: number): Text =>
  text(
    `Rarer messages, not shown: ${count}`,
    `另有 ${count} 种较少见的情况，未显示`,
    `另有 ${count} 種較少見的情況，未顯示`,
  );

/** Heads a mistake whose message is different for each student. */
export const inSeveralWays = (check: string | undefined): Text =>
  check === undefined
    ? text("The work could not be judged", "作业无法评判", "作業無法評判")
    : text(`The check "${check}" failed`, `“${check}”这一项未通过`, `「${check}」這一項未通過`);
