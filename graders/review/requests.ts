// The shapes of what the page sends. What a ruling may say is for the desk to judge.
import { DateTime } from "luxon";
import * as v from "valibot";
import { GraderError } from "../base/errors.ts";
import { text } from "../base/text.ts";
import { courseTime } from "../classroom/dashboard/times.ts";
import type { ClassResults } from "../classroom/types.ts";

export const MOST_MEGABYTES = 64;
export const TOO_LARGE = text(
  `That is more than ${MOST_MEGABYTES} MB. Choose only the files of the program.`,
  `超过了 ${MOST_MEGABYTES} MB。请只选择程序本身的文件。`,
  `超過了 ${MOST_MEGABYTES} MB。請只選擇程式本身的檔案。`,
);

const json = <Entries extends v.ObjectEntries>(entries: Entries) =>
  v.pipe(v.string(), v.parseJson(), v.strictObject(entries));

const lesson = v.string();
const signed = { lesson, students: v.array(v.string()), reason: v.optional(v.string()), by: v.optional(v.string()) };
// A path would let a request have any file of this machine graded, and so shown.
const ruling = v.looseObject({ kind: v.pipe(v.string(), v.notValue("replacement")) });

export const EDIT = json({ ...signed, rulings: v.array(ruling) });
export const UPLOAD = json(signed);
export const ONE_EDIT = json({ lesson, edit: v.string() });
export const ONE_STUDENT = json({ lesson, student: v.string() });

export function parsed<Schema extends v.GenericSchema>(schema: Schema, body: unknown): v.InferOutput<Schema> {
  const result = v.safeParse(schema, body);
  if (result.success) return result.output;
  const [issue] = result.issues;
  const why = [v.getDotPath(issue), issue.message].filter(Boolean).join(": ");
  throw new GraderError(text(`Not a valid request. ${why}`, `请求无效。${why}`, `請求無效。${why}`));
}

/** A browser's date field has no zone. It is read as the assignment's own deadline is shown. */
export function withOffset(given: v.InferOutput<typeof ruling>, { due, timeZone }: ClassResults): unknown {
  if (given.kind !== "due" || typeof given.due !== "string" || due === undefined) return given;
  const time = DateTime.fromISO(given.due, { zone: courseTime(due, timeZone).zone });
  return { ...given, due: time.toISO({ suppressMilliseconds: true }) ?? given.due };
}
