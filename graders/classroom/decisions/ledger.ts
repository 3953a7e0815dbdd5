// Every decision that was ever made in a folder, oldest first. None is ever deleted.
import * as v from "valibot";
import { fieldError } from "../../base/json-file.ts";
import { text } from "../../base/text.ts";
import { groupBy } from "../download/item.ts";
import { TwiceKept } from "../folder/twice-kept.ts";
import { foldedKey } from "../gradebook/keys.ts";
import type { Student } from "../types.ts";
import type { Decision } from "./decision.ts";
import { RULING } from "./rulings.ts";

const optional = v.optional(v.string());
const SHAPE = v.object({
  decisions: v.array(
    v.looseObject({
      id: v.string(),
      student: v.string(),
      ruling: RULING,
      reason: v.string(),
      at: v.string(),
      work: optional,
    }),
  ),
});

function check(value: unknown, path: string): { readonly decisions: readonly Decision[] } {
  const [issue] = v.safeParse(SHAPE, value, { abortEarly: true }).issues ?? [];
  if (issue) throw fieldError(path, `/${v.getDotPath(issue)?.replaceAll(".", "/")}`, `${issue.message}.`);
  return value as never;
}

export const LEDGER = new TwiceKept("toolgrade-decisions.json", check, () =>
  text(
    "Mend it, or restore it from a backup. If you delete it and its copy in state, the decisions made in review are lost.",
    "请修复此文件，或从备份恢复。如果删除它和 state 中的副本，在 review 中作出的裁定将会丢失。",
    "請修復此檔案，或從備份還原。如果刪除它和 state 中的副本，在 review 中做出的裁定將會遺失。",
  ),
);

/** Gives the ids of the students whom a key may mean. An id as it is written goes before any other key. */
export function ownersIn(students: readonly Student[]): (key: string) => string[] {
  const ids = new Set(students.map(({ id }) => id));
  const keys = students.flatMap(({ id, aliases }) => [id, ...aliases].map((key) => ({ id, key })));
  const owners = groupBy(keys, ({ key }) => foldedKey(key));
  // Brightspace's gradebook writes a # before each key.
  const holders = (key: string) => owners.get(foldedKey(key)) ?? owners.get(foldedKey(key).replace(/^#/, "")) ?? [];
  return (key) => (ids.has(key) ? [key] : [...new Set(holders(key).map(({ id }) => id))]);
}

/** Gives the id that a decision's student has now, which may change with the roster or once they hand in. */
export function studentsIn(students: readonly Student[]): (decision: Decision) => string {
  const ownersOf = ownersIn(students);
  return ({ student, named = student }) =>
    [student, named].map(ownersOf).find((owners) => owners.length === 1)?.[0] ?? student;
}

export function historiesOf(decisions: readonly Decision[], students: readonly Student[]): Map<string, Decision[]> {
  return groupBy(decisions, studentsIn(students));
}
