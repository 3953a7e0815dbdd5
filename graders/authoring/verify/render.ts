import { Chalk } from "chalk";
import { type Lang, type Text, text } from "../../base/text.ts";
import { visible } from "../../base/visible.ts";
import type { TerminalStyle } from "../../report/style.ts";
import { EQUIVALENTS_FILE } from "./material.ts";
import type { Judged, Mutation } from "./mutation.ts";
import { costlyLines, ruleLines, spreadLines } from "./spread.ts";
import { isSound, type Verification } from "./verify.ts";

function expectations(seeds: number): Record<keyof Verification["flaws"], Text> {
  const under = `under ${seeds} ${seeds === 1 ? "seed" : "seeds"}`;
  return {
    solutions: text(
      `solutions get full marks ${under}`,
      `正确答案在 ${seeds} 个种子下都得满分`,
      `正確解答在 ${seeds} 個種子下都得滿分`,
    ),
    starters: text("starters get 0", "起始代码得 0 分", "起始程式碼得 0 分"),
    faults: text(
      `known faults fail the checks that they name, with the same statuses ${under}`,
      `已知错误在指明的检查上失败，且在 ${seeds} 个种子下结果相同`,
      `已知錯誤在指明的檢查上失敗，且在 ${seeds} 個種子下結果相同`,
    ),
  };
}

const SURVIVED = text("survived", "存活", "存活");
const SOUND = text("The rubric holds.", "评分规则通过了验证。", "評分規則通過了驗證。");
const UNSOUND = text("The rubric does not hold yet.", "评分规则还没有通过验证。", "評分規則還沒有通過驗證。");
const NOT_MUTATED = text("no mutants were tried", "没有尝试变异体", "沒有嘗試變異體");
const WHAT_TO_DO = text(
  `A survivor is a changed solution that still gets full marks. If it is wrong, add or tighten a check. If it is still right, simplify the solution, or put its entry in ${EQUIVALENTS_FILE} with the reason:`,
  `存活的变异体是改动之后仍得满分的答案。如果它是错的，请增加或收紧检查；如果它仍然正确，请简化答案，或把对应的条目连同理由写入 ${EQUIVALENTS_FILE}：`,
  `存活的變異體是改動之後仍得滿分的解答。如果它是錯的，請增加或收緊檢查；如果它仍然正確，請簡化解答，或把對應的項目連同理由寫入 ${EQUIVALENTS_FILE}：`,
);
const UNMENTIONED = text(
  "The assignment mentions neither the id nor the title of these checks. Tell students what they are graded on:",
  "作业说明里既没有这些检查的 id，也没有它们的标题。请告诉学生评分的依据：",
  "作業說明裡既沒有這些檢查的 id，也沒有它們的標題。請告訴學生評分的依據：",
);
const STALE = text(
  `This mark in ${EQUIVALENTS_FILE} names no mutant. Remove it.`,
  `${EQUIVALENTS_FILE} 里的这条标记没有对应的变异体，请删除。`,
  `${EQUIVALENTS_FILE} 裡的這個標記沒有對應的變異體，請刪除。`,
);
const killedMark = (check: string): Text =>
  text(
    `marked as equivalent, but ${check} fails it. Remove the mark, or mend the check if the mutant is right.`,
    `已标记为等价，却没有通过 ${check}。请删除标记；如果变异体确实正确，请修正这项检查。`,
    `已標記為等價，卻沒有通過 ${check}。請刪除標記；如果變異體確實正確，請修正這項檢查。`,
  );

export function renderVerification(verification: Verification, lang: Lang, { colour }: TerminalStyle): string {
  const { material, seeds, flaws, faults, unmentioned, mutation } = verification;
  const paint = new Chalk({ level: colour ? 1 : 0 });
  const status = (holds: boolean): string => (holds ? paint.green("ok  ") : paint.red("FAIL"));
  const diff = ({ path, line, removed, added }: Judged, remark: Text): string[] => [
    `${paint.bold(visible(`solutions/${path}:${line}`))} ${remark[lang]}`,
    ...removed.map((each) => paint.red(`- ${visible(each.replaceAll("\t", "  "))}`)),
    ...added.map((each) => paint.green(`+ ${visible(each.replaceAll("\t", "  "))}`)),
  ];
  const survivors = mutation?.mutants.filter(({ fate, isMarked }) => fate.kind === "survived" && !isMarked) ?? [];
  const wronglyMarked = [
    ...(mutation?.mutants ?? []).flatMap((each) =>
      each.isMarked && each.fate.kind === "killed"
        ? [[...diff(each, killedMark(each.fate.by)), visible(each.key)]]
        : [],
    ),
    ...(mutation?.stale ?? []).map(({ path, key }) => [STALE[lang], visible(`  ${path}: ${key}`)]),
  ];
  const tallies = (["solutions", "starters", "faults"] as const).map((kind) => {
    const [all, flawed] = [material[kind].length, flaws[kind].length];
    return `${status(flawed === 0)} ${all - flawed}/${all} ${expectations(seeds)[kind][lang]}`;
  });
  const mutants = mutation
    ? `${status(survivors.length + wronglyMarked.length === 0)} ${killRate(mutation, survivors.length)[lang]}`
    : `--   ${NOT_MUTATED[lang]}`;
  const costs = [
    unmentioned.length > 0 ? [UNMENTIONED[lang], ...unmentioned.map((each) => visible(`  ${each}`))] : [],
    ruleLines(faults, lang),
    ...[costlyLines, spreadLines].map((lines) => lines(mutation?.mutants ?? [], lang)),
  ];
  const paragraphs = [
    ...costs.filter((lines) => lines.length > 0).map((lines) => lines.map(visible)),
    ...Object.values(flaws)
      .flat()
      .map(({ where, problem, details }) =>
        [`${where}: ${problem[lang]}`, ...details.map((each) => `  ${each}`)].map(visible),
      ),
    ...survivors.map((each) => diff(each, SURVIVED)),
    ...(survivors.length > 0 ? [[WHAT_TO_DO[lang], ...marksFor(survivors).split("\n").map(visible)]] : []),
    ...wronglyMarked,
    [...tallies, mutants, paint.bold((isSound(verification) ? SOUND : UNSOUND)[lang])],
  ];
  return `${paragraphs.map((lines) => lines.join("\n")).join("\n\n")}\n`;
}

function marksFor(survivors: readonly Judged[]): string {
  const mutants: Record<string, Record<string, string>> = {};
  for (const { path, key } of survivors) mutants[path] = { ...mutants[path], [key]: "" };
  return JSON.stringify({ formatVersion: 1, mutants }, null, 2);
}

/** The rate is rounded down, so that 100% means all. */
function killRate({ mutants, unloadable }: Mutation, survived: number): Text {
  const killed = mutants.filter(({ fate }) => fate.kind === "killed").length;
  const equivalent = mutants.length - killed - survived;
  const rate = `${killed}/${killed + survived}`;
  const percent = `${survived === 0 ? 100 : Math.floor((100 * killed) / (killed + survived))}%`;
  return text(
    `${rate} mutants are killed (${percent}); not counted: ${equivalent} marked as equivalent, ${unloadable} that do not load`,
    `${rate} 变异体被检出（${percent}）；不计入：${equivalent} 个标记为等价，${unloadable} 个无法加载`,
    `${rate} 變異體被檢出（${percent}）；不計入：${equivalent} 個標記為等價，${unloadable} 個無法載入`,
  );
}
