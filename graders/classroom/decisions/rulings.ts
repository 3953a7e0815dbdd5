// What makes a ruling a valid one, whether it comes from a file or from `review`.
import { existsSync } from "node:fs";
import * as v from "valibot";
import { noSuch } from "../../base/json-file.ts";
import { type Text, text, verbatim } from "../../base/text.ts";
import { visible } from "../../base/visible.ts";
import type { ClassResults } from "../types.ts";
import type { Ruling } from "./decision.ts";

const points = v.pipe(v.number(), v.finite());
const words = v.pipe(v.string(), v.nonEmpty(), v.maxLength(32_767));
const about = v.optional(v.string());

export const RULING = v.variant("kind", [
  v.strictObject({ kind: v.literal("score"), score: points }),
  v.strictObject({ kind: v.literal("replacement"), path: words }),
  v.strictObject({ kind: v.literal("entry"), file: words }),
  v.strictObject({ kind: v.literal("adjust"), points, about }),
  v.strictObject({ kind: v.literal("comment"), text: words, about }),
  v.strictObject({
    kind: v.literal("line-comment"),
    text: words,
    file: words,
    line: v.pipe(v.number(), v.integer(), v.minValue(1)),
  }),
  v.strictObject({ kind: v.literal("due"), due: words }),
  v.strictObject({ kind: v.literal("manual"), item: words, points }),
  v.strictObject({ kind: v.literal("seen"), concern: words }),
]) satisfies v.GenericSchema<Ruling>;

export type Marking = Pick<ClassResults, "maxScore" | "manual" | "timeZone">;

/** Why a ruling does not fit the assignment, beginning with its field. */
export function misfit(ruling: Ruling, { maxScore, manual = [] }: Marking): Text | undefined {
  switch (ruling.kind) {
    case "score":
      return outOfRange("score", ruling.score, 0, maxScore);
    case "adjust":
      return outOfRange("adjust", ruling.points, -maxScore, maxScore);
    case "manual": {
      const item = manual.find(({ id }) => id === ruling.item);
      if (item) return outOfRange(item.id, ruling.points, 0, item.points);
      return verbatim(
        noSuch(
          "manual item",
          visible(ruling.item),
          manual.map(({ id }) => id),
        ),
      );
    }
    case "replacement":
      return existsSync(ruling.path) ? undefined : missingReplacement(ruling.path);
    default:
      return undefined;
  }
}

function outOfRange(field: string, value: number, least: number, most: number): Text | undefined {
  if (value > most) {
    return text(
      `${field}: ${value} is above the maximum of ${most}.`,
      `${field}：${value} 超过了上限 ${most}。`,
      `${field}：${value} 超過了上限 ${most}。`,
    );
  }
  if (value >= least) return undefined;
  return text(
    `${field}: ${value} is below the minimum of ${least}.`,
    `${field}：${value} 低于下限 ${least}。`,
    `${field}：${value} 低於下限 ${least}。`,
  );
}

export function missingReplacement(replacement: string): Text {
  const path = visible(replacement);
  return text(`replacement: ${path} does not exist.`, `替换文件 ${path} 不存在。`, `替換檔案 ${path} 不存在。`);
}

/** A ruling in a few words, with the overrides file's names for things. */
export function inBrief(ruling: Ruling): string {
  switch (ruling.kind) {
    case "score":
      return `score ${ruling.score}`;
    case "adjust":
      return `adjust ${signed(ruling.points)}`;
    case "manual":
      return `${ruling.item} ${ruling.points}`;
    case "due":
      return `due ${ruling.due}`;
    case "replacement":
      return `replacement ${ruling.path}`;
    case "entry":
      return ruling.file;
    default:
      return ruling.kind;
  }
}

export const signed = (points: number): string => (points > 0 ? `+${points}` : String(points));
