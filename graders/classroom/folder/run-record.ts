import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { validated } from "../../base/json-file.ts";
import { type Text, text } from "../../base/text.ts";
import { reportAt } from "./kept-reports.ts";
import { TwiceKept, versioned } from "./twice-kept.ts";

/** The `index`-th of `count` parts of a class, from 1. */
export interface Shard {
  readonly index: number;
  readonly count: number;
}

export interface OverridesFile {
  /** Absolute. */
  readonly path: string;
  readonly encoding?: string;
}

/** As the first release kept a decision. */
export type ReleasedOverride = { readonly student: string; readonly reason: string } & (
  | { readonly kind: "score"; readonly score: number }
  | { readonly kind: "replacement"; readonly path: string }
);

/** What marks a folder as a run's, and what the next run in it must know. */
export interface RunRecord {
  readonly lesson: string;
  readonly seed: number;
  readonly shard?: Shard;
  /** Every run reads them again. The first release wrote `overrides` instead. */
  readonly overridesFiles?: readonly OverridesFile[];
  readonly overrides?: { readonly path: string; readonly decisions: readonly ReleasedOverride[] };
  /** The name of the filled-in gradebook. */
  readonly upload?: string;
}

export const FILES_SCHEMA = {
  type: "array",
  items: { type: "object", required: ["path"], properties: { path: { type: "string" }, encoding: { type: "string" } } },
};
export const UPLOAD_SCHEMA = { type: "string", pattern: "^[^/\\\\]+-upload\\.[^/\\\\]*$" };
const OVERRIDE_SCHEMA = {
  type: "object",
  required: ["kind", "student", "reason"],
  anyOf: [{ required: ["score"] }, { required: ["path"] }],
};

const SCHEMA = {
  type: "object",
  required: ["lesson", "seed"],
  properties: {
    lesson: { type: "string" },
    seed: { type: "integer" },
    shard: { type: "object", required: ["index", "count"] },
    overridesFiles: FILES_SCHEMA,
    overrides: {
      type: "object",
      required: ["path", "decisions"],
      properties: { path: { type: "string" }, decisions: { type: "array", items: OVERRIDE_SCHEMA } },
    },
    upload: UPLOAD_SCHEMA,
  },
};

export const RUN_RECORD = new TwiceKept(
  "toolgrade-run.json",
  (value, path) => validated<RunRecord>(value, SCHEMA, path),
  howToMend,
);

export const shardName = ({ index, count }: Shard): string => `${index}/${count}`;

function howToMend(folder: string): Text {
  const students = join(folder, "students");
  const files = existsSync(students) ? readdirSync(students).filter((name) => name.endsWith(".json")) : [];
  const [report] = files.slice(0, 10).flatMap((name) => reportAt(join(students, name)) ?? []);
  const content = JSON.stringify(versioned({ lesson: report?.lesson ?? "ID", seed: report?.seed ?? 1 }));
  return text(
    `To recover, replace its content with ${content}, and run batch again with your --overrides.`,
    `恢复方法：把它的内容替换为 ${content}，然后加上原来的 --overrides 再次运行 batch。`,
    `復原方法：將它的內容替換為 ${content}，然後加上原來的 --overrides 再次執行 batch。`,
  );
}
