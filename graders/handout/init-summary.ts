import { join } from "node:path";
import { text } from "../base/text.ts";
import { visible } from "../base/visible.ts";
import { textOf } from "../lesson/lesson.ts";
import { wrap } from "../report/columns.ts";
import type { TerminalStyle } from "../report/style.ts";
import type { Initialised } from "./repository.ts";
import { selectionOf } from "./selection.ts";
import { describeSelection } from "./selection-summary.ts";

const NEXT = text(
  "Commit the whole folder, .toolgrade included. In a clone of it, students run:",
  "请提交整个文件夹，包括 .toolgrade。学生克隆之后，只需在里面运行：",
  "請提交整個資料夾，包括 .toolgrade。學生複製儲存庫之後，只需在裡面執行：",
);

export function renderInitialised(folder: string, made: Initialised, style: TerminalStyle): string {
  const { lessons, isCourse, lang, kept, updated, notes } = made;
  const files = kept.join(", ");
  const handedOut = lessons.flatMap((lesson) => {
    const title = textOf(lesson.manifest.title)[lang];
    const place = isCourse ? join(folder, lesson.manifest.id) : folder;
    const ready = text(
      `${place} is ready for the lesson "${title}".`,
      `${place} 已准备好，课程是“${title}”。`,
      `${place} 已準備好，課程是「${title}」。`,
    );
    return [ready, ...describeSelection(selectionOf(lesson))];
  });
  const untouched = text(`Kept as they were: ${files}`, `原有文件保持不变：${files}`, `原有檔案保持不變：${files}`);
  const repointed = updated.map((file) =>
    text(
      `The points table in ${file} is now the course's.`,
      `${file} 里的分值表已按本课程更新。`,
      `${file} 裡的配分表已依本課程更新。`,
    ),
  );
  const paragraphs = [...handedOut, ...notes, ...(kept.length > 0 ? [untouched] : []), ...repointed, NEXT];
  return `${paragraphs.flatMap((each) => wrap(visible(each[lang]), style.columns)).join("\n")}\n  npm run grade\n`;
}
