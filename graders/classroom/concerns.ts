// Why a student is listed for a person, and what that person can do.
import { type Lang, type Text, text } from "../base/text.ts";
import type { Concern, Row } from "./types.ts";

const TO_DO: Record<Concern["kind"], Text> = {
  "not-graded": text(
    "Give a replacement to grade, or set a score.",
    "请指定替换文件重新评分，或直接给分。",
    "請指定替換檔案重新評分，或直接給分。",
  ),
  "grader-failed": text(
    "Mend the cause and grade again, or set a score.",
    "请排除故障后重新评分，或直接给分。",
    "請排除問題後重新評分，或直接給分。",
  ),
  "missing-package": text(
    "If it is a typo, set a score. If you allow the package, install it and grade again.",
    "如果是拼写错误，请直接给分；如果允许使用该包，请安装后重新评分。",
    "如果是拼字錯誤，請直接給分；如果允許使用該套件，請安裝後重新評分。",
  ),
  "manual-points": text("Read the work, and give the points.", "请阅读作业并给分。", "請閱讀作業並給分。"),
  "not-loaded": text(
    "Check that the right file was graded. Choose another, adjust the score, or let it stand.",
    "请确认评分的文件无误。可以改选其他文件、调整分数，或维持原分。",
    "請確認評分的檔案無誤。可以改選其他檔案、調整分數，或維持原分。",
  ),
  attention: text(
    "Read the code there. Set a score, or let this one stand.",
    "请阅读该处的代码，然后重新给分或维持原分。",
    "請閱讀該處的程式碼，然後重新給分或維持原分。",
  ),
  "work-changed": text(
    "Withdraw the decision, make it anew, or let it stand.",
    "请撤销、重新作出或维持该裁定。",
    "請撤銷、重新做出或維持該裁定。",
  ),
  lateness: text(
    "Look it up in the LMS. Then give the time in the roster's submitted column, an extension or an adjustment.",
    "请在教学平台上核对，然后在名单的 submitted 列填写时间、给予延期或调整分数。",
    "請在教學平台上核對，然後在名單的 submitted 欄填寫時間、給予延期或調整分數。",
  ),
  identity: text(
    "Find out whose work it is, mend its name or the roster, and run batch again.",
    "请查明作业属于谁，改正文件名或名单后再次运行 batch。",
    "請查明作業屬於誰，更正檔名或名單後再次執行 batch。",
  ),
  draft: text("Set a score, or let this one stand.", "请重新给分或维持原分。", "請重新給分或維持原分。"),
};

const BLOCKING: readonly Concern["kind"][] = ["not-graded", "grader-failed", "missing-package", "manual-points"];

export function concern(kind: Concern["kind"], what: Text, lang: Lang): Concern {
  return { kind, what: what[lang], todo: TO_DO[kind][lang], blocks: BLOCKING.includes(kind) };
}

/** The row listed for a person, where there is a reason. */
export function withConcern(row: Row, kind: Concern["kind"], what: Text | false | undefined, lang: Lang): Row {
  if (!what) return row;
  const concerns = [...(row.concerns ?? []), concern(kind, what, lang)];
  return { ...row, concerns, needsLook: true, note: sentences([row.note, what[lang]], lang) };
}

/** Each once. */
export const sentences = (parts: readonly (string | undefined)[], lang: Lang): string =>
  [...new Set(parts.filter(Boolean))].join(lang === "en" ? " " : "");
