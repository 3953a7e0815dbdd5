import { type Text, text } from "../../../base/text.ts";

export const TERM_WORDS = {
  term: text("The term", "本学期", "本學期"),
  assignments: text("Assignments", "作业", "作業"),
  counted: text("Assignments in the total", "计入总评的作业", "計入總成績的作業"),
  medianTotal: text("Median total", "总评中位数", "總成績中位數"),
  total: text("Total", "总评", "總成績"),
  share: text("Weight", "权重", "權重"),
  notYetGraded: text("Not graded yet", "尚未评分", "尚未評分"),
  notYetDue: text("Not due yet", "尚未截止", "尚未截止"),
  handedIn: text("handed in", "已提交", "已繳交"),
  behind: text("Falling behind", "正在掉队", "逐漸落後"),
  nobodyBehind: text("Nobody is falling behind.", "目前没有学生掉队。", "目前沒有學生落後。"),
  persistent: text("Mistakes that persist", "反复出现的错误", "反覆出現的錯誤"),
  persistentHelp: text(
    "Made by the same student in more than one assignment. The figures are how many students made it in each.",
    "同一名学生在不止一次作业中犯过的错误。数字是各次作业中犯此错误的人数。",
    "同一位學生在不只一次作業中犯過的錯誤。數字是各次作業中犯此錯誤的人數。",
  ),
  nonePersistent: text("Nobody has made a mistake twice.", "还没有人重复犯同一个错误。", "還沒有人重複犯同一個錯誤。"),
  missing: text("Missing", "未交", "未交"),
  waiting: text("Waiting", "待定", "待定"),
} as const satisfies Record<string, Text>;

export const behindHelp = (low: number, drop: number): Text =>
  text(
    `The latest assignment or any two are missing, the total is under ${low}%, or the latest is ${drop} points or more below the student's earlier mean.`,
    `最近一次或任意两次作业未交，总评低于 ${low}%，或最近一次比本人此前的平均分低 ${drop} 个百分点以上。`,
    `最近一次或任兩次作業未交，總成績低於 ${low}%，或最近一次比本人先前的平均低 ${drop} 個百分點以上。`,
  );

export const missed = (ids: readonly string[]): Text =>
  text(`Did not hand in ${ids.join(", ")}.`, `未提交 ${ids.join("、")}。`, `未繳交 ${ids.join("、")}。`);

export const lowTotal = (total: number): Text =>
  text(`The total is ${total}%.`, `总评为 ${total}%。`, `總成績為 ${total}%。`);

export const dropped = (before: number, now: number, id: string): Text =>
  text(
    `Fell from ${before}% to ${now}% in ${id}.`,
    `在 ${id} 中从 ${before}% 降到 ${now}%。`,
    `在 ${id} 中從 ${before}% 降到 ${now}%。`,
  );

export const madeAgain = (count: number): Text => text(`${count} made it again`, `${count} 人再犯`, `${count} 人再犯`);
