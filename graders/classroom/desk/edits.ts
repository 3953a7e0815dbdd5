// What `review` asks for, checked and made into decisions.
import { randomUUID } from "node:crypto";
import { resolve } from "node:path";
import * as v from "valibot";
import { GraderError } from "../../base/errors.ts";
import { noSuch } from "../../base/json-file.ts";
import { verbatim } from "../../base/text.ts";
import type { Decision, Ruling } from "../decisions/decision.ts";
import { misfit, RULING } from "../decisions/rulings.ts";
import type { Seat } from "../folder/graded-class.ts";
import type { Snapshot } from "../results/kept-results.ts";
import { instantOf } from "../times.ts";

/** Each ruling is made about each student. */
export interface Edit {
  readonly students: readonly string[];
  readonly rulings: readonly unknown[];
  /** For the students to read. */
  readonly reason?: string;
  readonly by?: string;
}

const EDIT = v.object({
  students: v.pipe(v.array(v.string()), v.nonEmpty()),
  rulings: v.pipe(v.array(RULING), v.nonEmpty()),
  reason: v.optional(v.pipe(v.string(), v.trim(), v.maxLength(32_767)), ""),
  by: v.optional(v.pipe(v.string(), v.trim(), v.maxLength(200))),
});

export const refusal = (why: string): GraderError => new GraderError(verbatim(why));

export function seatsOf({ graded: { seats } }: Snapshot, ids: readonly string[]): Seat[] {
  const seated = new Map(seats.map((seat) => [seat.row.id, seat]));
  return [...new Set(ids)].map((id) => {
    const seat = seated.get(id);
    if (!seat) throw refusal(`students: there is no student "${id}".`);
    return seat;
  });
}

/** It throws, naming the field, unless all of the edit can be made. */
export function decisionsFor(given: Edit, snapshot: Snapshot): Decision[] {
  const parsed = v.safeParse(EDIT, given);
  if (!parsed.success) throw refusal(`${v.getDotPath(parsed.issues[0])}: ${parsed.issues[0].message}.`);
  const { students, rulings, reason, by } = parsed.output;
  const rows = new Map(snapshot.results.rows.map((row) => [row.id, row]));
  const [edit, at] = [randomUUID(), new Date().toISOString()];
  const checked = rulings.map((ruling) => checkedRuling(ruling, snapshot));
  return seatsOf(snapshot, students).flatMap(({ row: { id }, own }) =>
    checked.map((ruling): Decision => {
      const row = rows.get(id);
      const files =
        ruling.kind === "entry" && row ? (snapshot.results.filesOf?.(row) ?? []).map(({ path }) => path) : [];
      if (ruling.kind === "entry" && files.length > 0 && !files.includes(ruling.file) && checked.length === 1)
        throw refusal(`file: ${noSuch("file", ruling.file, files)}`);
      return { id: randomUUID(), edit, student: id, ruling, reason, by: by || undefined, at, work: own.work };
    }),
  );
}

function checkedRuling(given: Ruling, { results }: Snapshot): Ruling {
  const ruling = given.kind === "replacement" ? { ...given, path: resolve(given.path) } : given;
  const why = misfit(ruling, results);
  if (why) throw new GraderError(why);
  if (ruling.kind !== "due") return ruling;
  const due = instantOf(ruling.due, results.timeZone);
  if (typeof due !== "string") throw refusal(`due: ${due.problem}`);
  return { ...ruling, due };
}
