import { text } from "../../base/text.ts";
import { visible } from "../../base/visible.ts";
import { jsonText } from "../../handout/hand-out.ts";
import { selectionOf } from "../../handout/selection.ts";
import { describeSelection } from "../../handout/selection-summary.ts";
import { textOf } from "../../lesson/lesson.ts";
import { wrap } from "../../report/columns.ts";
import type { TerminalStyle } from "../../report/style.ts";
import { PLATFORMS } from "../platforms.ts";
import type { Exported } from "./export.ts";

export function renderExported(
  { platform, out, lesson, lang, seed, needs, notes }: Exported,
  style: TerminalStyle,
): string {
  const { nextSteps, setting } = PLATFORMS[platform];
  const title = textOf(lesson.manifest.title)[lang];
  const ready = text(
    `${out} grades the lesson "${title}", with seed ${seed}.`,
    `已导出 ${out}，课程是“${title}”，种子为 ${seed}。`,
    `已匯出 ${out}，課程是「${title}」，種子為 ${seed}。`,
  );
  const lines = [ready, ...describeSelection(selectionOf(lesson)), ...notes, ...nextSteps(needs)].flatMap((each) =>
    wrap(visible(each[lang]), style.columns),
  );
  return `${lines.join("\n")}\n${setting ? jsonText(setting(needs)) : ""}`;
}
