import { type Text, text } from "./text.ts";

export const HIDDEN_CHECKS = text("Hidden checks", "隐藏的检查", "隱藏的檢查");

export const hiddenPointsNote = (points: number): Text =>
  text(
    `Hidden checks are worth ${points} more points. They count in your instructor's grade, and are not shown here.`,
    `另有隐藏的检查，共 ${points} 分。它们计入老师给出的成绩，这里不显示。`,
    `另有隱藏的檢查，共 ${points} 分。它們計入老師給的成績，這裡不顯示。`,
  );
