// What a run tells the instructor of the decisions, by name.
import { joinSentences, type Text, text } from "../../base/text.ts";
import type { Student } from "../types.ts";
import { type Decision, standing, thingOf } from "./decision.ts";
import { historiesOf } from "./ledger.ts";
import { inBrief } from "./rulings.ts";

export const who = ({ id, name }: Pick<Student, "id" | "name">): string => (name ? `${id} (${name})` : id);

const described = ({ ruling, file = "review" }: Decision): string => `${inBrief(ruling)} (${file})`;

/** Those that stood before and no longer do, and those whose student is not in the class. */
export function changesBetween(
  before: readonly Decision[],
  after: readonly Decision[],
  students: readonly Student[],
): Text[] {
  const names = new Map(students.map((student) => [student.id, who(student)]));
  const earlier = historiesOf(before, students);
  return [...historiesOf(after, students)].flatMap(([id, history]) => {
    const [now, name] = [standing(history), names.get(id) ?? id];
    const ended = standing(earlier.get(id) ?? []).filter((old) => !now.some((each) => each.id === old.id));
    const changes = ended.map((old) => {
      const next = now.find(({ ruling }) => thingOf(ruling) === thingOf(old.ruling));
      if (next && !history.find((each) => each.id === old.id)?.withdrawn)
        return replaced(name, described(old), described(next));
      return joinSentences(withdrawn(name, described(old)), next && stands(described(next)));
    });
    return names.has(id) || now.length === 0 ? changes : [...changes, absent(id, now.map(described).join(", "))];
  });
}

const replaced = (name: string, old: string, next: string): Text =>
  text(
    `${name}: ${old} is replaced by ${next}.`,
    `${name}：${old} 已被 ${next} 取代。`,
    `${name}：${old} 已被 ${next} 取代。`,
  );
const withdrawn = (name: string, old: string): Text =>
  text(`${name}: ${old} is withdrawn.`, `${name}：${old} 已撤销。`, `${name}：${old} 已撤銷。`);
const stands = (next: string): Text => text(`It is replaced by ${next}.`, `现以 ${next} 为准。`, `現以 ${next} 為準。`);
const absent = (id: string, decisions: string): Text =>
  text(
    `${id} is not in the class. Kept in case they return: ${decisions}.`,
    `${id} 不在本次的学生之中，其裁定仍予保留：${decisions}。`,
    `${id} 不在本次的學生之中，其裁定仍予保留：${decisions}。`,
  );
