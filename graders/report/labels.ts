import { type Text, text } from "../base/text.ts";
import type { CheckResult } from "../schemas/report.generated.ts";

/** The words that every format shares. */
export const LABELS = {
  setup: text("Setup", "前提", "前提"),
  earlierRequests: text("Sent before", "先前请求", "先前請求"),
  request: text("Request", "请求", "請求"),
  expected: text("Expected", "期望结果", "預期結果"),
  actual: text("What happened", "实际情况", "實際情況"),
  difference: text("Difference", "不同之处", "不同之處"),
  wanted: text("expected", "期望", "預期"),
  got: text("got", "实际", "實際"),
  absent: text("(not there)", "（没有）", "（沒有）"),
  location: text("Your code", "你的代码", "你的程式"),
  tool: text("Tool", "工具", "工具"),
  toolRan: text("ran", "执行了", "執行了"),
  toolDidNotRun: text("did not run", "没有执行", "沒有執行"),
  transcript: text("Conversation", "对话", "對話"),
  affected: text("Affects", "涉及", "涉及"),
  hint: text("Hint", "提示", "提示"),
  replay: text("Replay it", "重现命令", "重現指令"),
  explain: text("Learn why", "了解原因", "瞭解原因"),
  check: text("Check", "检查项", "檢查項目"),
  status: text("Status", "状态", "狀態"),
  points: text("Points", "得分", "得分"),
  toFix: text("What to fix", "需要修改的地方", "需要修改的地方"),
  notes: text("Notes (these cost no points)", "备注（不扣分）", "備註（不扣分）"),
  seed: text("Seed", "随机种子", "亂數種子"),
  score: text("Score", "总分", "總分"),
  passed: text("Passed", "已通过", "已通過"),
  notPassed: text("Not passed yet", "尚未通过", "尚未通過"),
  startWithFirst: text(
    "Not passed yet. Start with problem 1.",
    "尚未通过。请先从问题 1 改起。",
    "尚未通過。請先從問題 1 改起。",
  ),
  partial: text(
    "Only some checks were run, so this is not a grade.",
    "只运行了部分检查，因此这不是正式成绩。",
    "只執行了部分檢查，因此這不是正式成績。",
  ),
} as const satisfies Record<string, Text>;

export const STATUS_LABELS: Readonly<Record<CheckResult["status"], Text>> = {
  pass: text("PASS", "通过", "通過"),
  fail: text("FAIL", "失败", "失敗"),
  blocked: text("BLOCKED", "未评判", "未評判"),
  skipped: text("SKIPPED", "已跳过", "已略過"),
};

export function inBrackets(content: string): Text {
  return text(`(${content})`, `（${content}）`, `（${content}）`);
}

export function inField(path: string): Text {
  return text(`in ${path}:`, `在 ${path} 中：`, `在 ${path} 中：`);
}

export function timesInARow(count: number): Text {
  return text(`(${count} times in a row)`, `（连续 ${count} 次）`, `（連續 ${count} 次）`);
}

export function leftOut(count: number): Text {
  return text(`(${count} more, not shown)`, `（另有 ${count} 条，未显示）`, `（另有 ${count} 筆，未顯示）`);
}

/** A title says what a right program does, so on its own it would read as if that were the problem. */
export function failureHeading(number: number, title: string): Text {
  return text(
    `Problem ${number}: the check "${title}" failed`,
    `问题 ${number}：“${title}”这一项未通过`,
    `問題 ${number}：「${title}」這一項未通過`,
  );
}

export function seeFailure(number: number): Text {
  return text(`see problem ${number}`, `见问题 ${number}`, `見問題 ${number}`);
}

export function sameMistakeAs(title: string): Text {
  return text(`The same mistake as in "${title}".`, `与“${title}”是同一个错误。`, `與「${title}」是同一個錯誤。`);
}

export function sameReasonAs(title: string): Text {
  return text(
    `Not judged, for the same reason as "${title}".`,
    `未评判，原因与“${title}”相同。`,
    `未評判，原因與「${title}」相同。`,
  );
}

export function requestsSent(count: number): Text {
  return text(`${count} requests`, `${count} 个请求`, `${count} 個請求`);
}

export function checksNotJudged(count: number): Text {
  return text(
    count === 1 ? "1 check could not be judged yet" : `${count} checks could not be judged yet`,
    `有 ${count} 项检查暂时无法评判`,
    `有 ${count} 項檢查暫時無法評判`,
  );
}
