import { LANGS, text } from "../../base/text.ts";
import type { Concern } from "../api.ts";

const lang = LANGS.find((each) => each === document.documentElement.lang) ?? "en";
const say = (...translations: Parameters<typeof text>): string => text(...translations)[lang];

export const WORDS = {
  assignment: say("Assignment", "作业", "作業"),
  dashboard: say("Dashboard", "全班概览", "全班總覽"),
  term: say("The term", "本学期", "本學期"),
  notSandboxed: say("Graded without the sandbox", "评分时未使用沙箱", "評分時未使用沙箱"),
  signedBy: say("Signed", "署名", "署名"),
  saving: say("Saving…", "正在保存…", "正在儲存…"),
  saved: say("Saved", "已保存", "已儲存"),
  unreachable: say(
    "toolgrade review does not answer. Start it again, and open the address that it prints. All that was shown as saved is kept.",
    "toolgrade review 没有响应。请重新启动它，并打开它输出的地址。凡是显示为已保存的内容都还在。",
    "toolgrade review 沒有回應。請重新啟動它，並開啟它輸出的網址。凡是顯示為已儲存的內容都還在。",
  ),

  students: say("Students", "学生", "學生"),
  search: say("Find a student", "查找学生", "尋找學生"),
  show: say("Show", "筛选", "篩選"),
  queue: say("Need a person", "待人工处理", "待人工處理"),
  everyone: say("Everyone", "全部学生", "全部學生"),
  mistakes: say("Made this mistake", "犯了这个错误", "犯了這個錯誤"),
  late: say("Late", "迟交", "遲交"),
  queueEmpty: say(
    "Nothing needs a person. Press q to see everyone.",
    "没有需要人工处理的作业。按 q 查看全部学生。",
    "沒有需要人工處理的作業。按 q 查看全部學生。",
  ),
  noMatch: say("No student matches.", "没有符合条件的学生。", "沒有符合條件的學生。"),
  code: say("Code", "代码", "程式碼"),
  noFiles: say(
    "There are no files to show. Nothing was handed in, it could not be unpacked, or these results were made before files were kept: then run batch again.",
    "没有可显示的文件：可能是未提交、无法解压，或生成这些结果时还不会保留文件（请重新运行 batch）。",
    "沒有可顯示的檔案：可能是未繳交、無法解壓縮，或產生這些結果時還不會保留檔案（請重新執行 batch）。",
  ),
  ownPage: say("Student's page", "学生页面", "學生頁面"),
  sameProgram: say("The same program as", "程序相同的还有", "程式相同的還有"),

  next: say("Next student", "下一位学生", "下一位學生"),
  previous: say("Previous student", "上一位学生", "上一位學生"),
  queueOrEveryone: say("The queue, or everyone", "切换待处理 / 全部学生", "切換待處理 / 全部學生"),
  lineDown: say("Next line", "下一行", "下一行"),
  lineUp: say("Previous line", "上一行", "上一行"),
  pageDown: say("20 lines down", "向下 20 行", "向下 20 行"),
  pageUp: say("20 lines up", "向上 20 行", "向上 20 行"),
  nextMarked: say("Next marked line", "下一处标记", "下一處標記"),
  readFeedback: say("Scroll the feedback; Esc goes back", "滚动反馈栏，按 Esc 返回", "捲動回饋欄，按 Esc 返回"),
  manualPoints: say("Manual points", "人工评分", "人工評分"),
  seen: say("Looked at it", "已查看", "已查看"),
  commentOnLine: say("Comment on line", "批注此行", "註記此行"),
  commentOnWhole: say("Comment on all", "总评语", "總評語"),
  adjust: say("Adjust", "加减分", "加減分"),
  setScore: say("Set score", "设定成绩", "設定成績"),
  sameMistake: say("Same mistake", "同类错误", "同類錯誤"),
  extension: say("Extension", "延期", "延期"),
  otherFile: say("Other file", "改评其他文件", "改評其他檔案"),
  replacement: say("Replace", "替换作业", "替換作業"),
  regrade: say("Regrade", "重新评分", "重新評分"),
  undo: say("Undo", "撤销", "復原"),
  undoForAll: say("Undo for all", "全部撤销", "全部復原"),
  redo: say("Redo", "重做", "重做"),
  keys: say("Keys", "快捷键", "快速鍵"),

  save: say("Save", "保存", "儲存"),
  saveAndNext: say("Save and go on", "保存并继续", "儲存並繼續"),
  cancel: say("Cancel", "取消", "取消"),
  close: say("Close", "关闭", "關閉"),
  comment: say("Comment, for the student to read", "评语（学生可见）", "評語（學生可見）"),
  reason: say("Why, for the student to read", "理由（学生可见）", "理由（學生可見）"),
  optionalReason: say("Why, for the student to read (optional)", "理由（学生可见，选填）", "理由（學生可見，選填）"),
  enterSaves: say(
    "Enter saves. Shift+Enter begins a line.",
    "Enter 保存，Shift+Enter 换行。",
    "Enter 儲存，Shift+Enter 換行。",
  ),
  reuse: say("Use an earlier comment", "使用以前的评语", "使用先前的評語"),
  pointsToAdd: say("Points, such as 5 or -10", "分数，如 5 或 -10", "分數，如 5 或 -10"),
  optionalPoints: say(
    "Points, such as 5 or -10 (optional)",
    "加减分，如 5 或 -10（选填）",
    "加減分，如 5 或 -10（選填）",
  ),
  finalScore: say("Final score, with no late deduction", "最终成绩，不再扣迟交分", "最終成績，不再扣遲交分"),
  sameMistakeTitle: say("To everyone who made this mistake", "发给所有犯了这个错误的学生", "給所有犯了這個錯誤的學生"),
  ownDeadline: say("This student's deadline", "该学生的截止时间", "該學生的截止時間"),
  fileToGrade: say("The file to grade", "要评分的文件", "要評分的檔案"),
  replacementFiles: say(
    "Files or a zip, graded in place of the hand-in",
    "用来代替原作业的文件或 zip",
    "用來取代原作業的檔案或 zip",
  ),
  replacementFolder: say("Or an unpacked folder", "或已解压的文件夹", "或已解壓縮的資料夾"),

  decisions: say("Decisions", "裁定记录", "裁定紀錄"),
  replaced: say("Replaced", "已被取代", "已被取代"),
  withdrawn: say("Withdrawn", "已撤回", "已撤回"),
  undone: say("Undone", "已撤销", "已復原"),
  redone: say("Redone", "已重做", "已重做"),
};

export const CONCERNS: Readonly<Record<Concern["kind"], string>> = {
  "not-graded": say("Not graded", "未评分", "未評分"),
  "grader-failed": say("Grader failed", "评分程序出错", "評分程式出錯"),
  "missing-package": say("Missing package", "缺少软件包", "缺少套件"),
  "manual-points": say("Points to give", "待人工评分", "待人工評分"),
  "not-loaded": say("Does not load", "无法加载", "無法載入"),
  attention: say("Worth a look", "值得查看", "值得查看"),
  "work-changed": say("Work changed", "作业已变动", "作業已變動"),
  lateness: say("Late, time unknown", "迟交，时间不明", "遲交，時間不明"),
  identity: say("Whose work?", "身份待确认", "身分待確認"),
  draft: say("A draft", "草稿", "草稿"),
};

export const studentCount = (count: number): string =>
  say(count === 1 ? "1 student" : `${count} students`, `${count} 人`, `${count} 人`);

export const applyTo = (count: number): string =>
  say(`Save for ${studentCount(count)}`, `为 ${count} 人保存`, `為 ${count} 人儲存`);

export const settled = (done: number, all: number): string =>
  say(`${done} of ${all} settled`, `已处理 ${done} / ${all}`, `已處理 ${done} / ${all}`);

export const notSaved = (whom: string, why: string): string =>
  say(`Not saved for ${whom}: ${why}`, `未能保存（${whom}）：${why}`, `未能儲存（${whom}）：${why}`);
