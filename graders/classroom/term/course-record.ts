import { validated } from "../../base/json-file.ts";
import { LANGS, type Lang, text } from "../../base/text.ts";
import type { KeptGradebook } from "../folder/kept-gradebook.ts";
import { FILES_SCHEMA, type OverridesFile, UPLOAD_SCHEMA } from "../folder/run-record.ts";
import { TwiceKept } from "../folder/twice-kept.ts";
import type { TermAssignment } from "../types.ts";

/** What marks a folder as a course's. With the assignments' own folders, it gives the term. */
export interface CourseRecord {
  readonly lang: Lang;
  readonly assignments: readonly (Pick<TermAssignment, "id" | "title" | "share" | "due"> & {
    readonly column?: string;
  })[];
  /** Those that name their lessons. Every assignment's run reads them. */
  readonly overridesFiles: readonly OverridesFile[];
  readonly gradebook?: KeptGradebook;
  readonly upload?: string;
}

const ASSIGNMENT = {
  type: "object",
  required: ["id", "title", "share"],
  properties: { id: { type: "string", pattern: "^[\\w-]+$" }, share: { type: "number" } },
};
const SCHEMA = {
  type: "object",
  required: ["lang", "assignments", "overridesFiles"],
  properties: {
    lang: { enum: [...LANGS] },
    assignments: { type: "array", items: ASSIGNMENT },
    overridesFiles: FILES_SCHEMA,
    upload: UPLOAD_SCHEMA,
  },
};

export const COURSE_RECORD = new TwiceKept(
  "toolgrade-course.json",
  (value, path) => validated<CourseRecord>(value, SCHEMA, path),
  () =>
    text(
      "Delete it and its copy in state, and run batch again. No decision is in it.",
      "请删除它和 state 中的副本，然后再次运行 batch。其中不含任何裁定。",
      "請刪除它和 state 中的副本，然後再次執行 batch。其中不含任何裁定。",
    ),
);
