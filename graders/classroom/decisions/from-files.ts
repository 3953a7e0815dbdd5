// Brings the history into step with the overrides files.
import { nearestName } from "../../base/suggest.ts";
import { type Text, text } from "../../base/text.ts";
import { digestOf } from "../folder/digest.ts";
import { sheetError } from "../gradebook/sheet-error.ts";
import type { Student } from "../types.ts";
import { type Decision, type Ruling, thingOf } from "./decision.ts";
import { ownersIn, studentsIn } from "./ledger.ts";
import type { Overrides } from "./overrides.ts";
import { type Marking, misfit } from "./rulings.ts";

export interface Context extends Marking {
  readonly students: readonly Student[];
  /** The work that a person could have seen, where there was any. */
  workOf(student: string): string | undefined;
}

/** A new line is a new decision, and one that has left its file is withdrawn. It throws for a line that is wrong. */
export function withFiles(history: readonly Decision[], files: readonly Overrides[], context: Context): Decision[] {
  return files.reduce((decisions, file) => withFile(decisions, file, context), [...history]);
}

function withFile(history: readonly Decision[], { path, at, overrides }: Overrides, context: Context): Decision[] {
  const [ownersOf, studentOf] = [ownersIn(context.students), studentsIn(context.students)];
  const contentOf = (student: string, { ruling, reason }: { ruling: Ruling; reason: string }): string =>
    JSON.stringify([student, Object.entries(ruling).sort(), reason]);
  const listed = history.filter(({ file, withdrawn }) => file === path && !withdrawn);
  const left = new Map(listed.map((decision) => [contentOf(studentOf(decision), decision), decision]));
  // A student who has left the class keeps their line.
  const earlierIds = new Map(listed.map((decision) => [decision.named, studentOf(decision)]));
  const [ids, lines, notes] = [
    new Set(history.map(({ id }) => id)),
    new Map<string, number>(),
    new Map<Decision, string | undefined>(),
  ];
  const added: Decision[] = [];

  for (const override of overrides) {
    const { student: named, ruling, reason, note, line } = override;
    const refuse = (why: Text): never => {
      throw sheetError(path, why, line);
    };
    const owners = ownersOf(named);
    if (owners.length > 1) refuse(ambiguous(named, owners.join(", ")));
    const student = owners[0] ?? earlierIds.get(named) ?? refuse(unknown(named, context.students));
    const first = lines.get(`${thingOf(ruling)}\0${student}`);
    if (first) refuse(sameStudent(named, first, ruling.kind === "manual" ? ruling.item : ruling.kind));
    lines.set(`${thingOf(ruling)}\0${student}`, line);

    const content = contentOf(student, override);
    const known = left.get(content);
    const wrong = known && ruling.kind === "replacement" ? undefined : misfit(ruling, context);
    if (wrong) refuse(wrong);
    left.delete(content);
    if (known) notes.set(known, note);
    else {
      // The same on every shard, and new for a line that has come back.
      let id = digestOf(content);
      while (ids.has(id)) id = digestOf(id);
      added.push({ id, student, named, ruling, reason, note, file: path, at, work: context.workOf(student) });
    }
  }
  const gone = new Set(left.values());
  const kept = history.map((each) =>
    gone.has(each) ? { ...each, withdrawn: at } : notes.has(each) ? { ...each, note: notes.get(each) } : each,
  );
  return [...kept, ...added.sort(byStudent)];
}

export const byStudent = (a: Decision, b: Decision): number =>
  a.student < b.student ? -1 : Number(a.student > b.student);

function unknown(student: string, students: readonly Student[]): Text {
  const nearest = nearestName(
    student,
    students.map(({ id }) => id),
  );
  return text(
    `there is no student "${student}". The nearest is "${nearest}". Use the id in grades.csv. A student who handed in nothing needs --roster.`,
    `没有“${student}”这名学生，最接近的是“${nearest}”。请使用 grades.csv 中的学号；未提交作业的学生需要通过 --roster 列出。`,
    `沒有「${student}」這位學生，最接近的是「${nearest}」。請使用 grades.csv 中的學號；未繳交作業的學生需要透過 --roster 列出。`,
  );
}
const ambiguous = (student: string, ids: string): Text =>
  text(
    `"${student}" fits several students. Use one of ${ids}.`,
    `“${student}”对应多名学生，请改用其中一个学号：${ids}。`,
    `「${student}」對應多位學生，請改用其中一個學號：${ids}。`,
  );
const sameStudent = (student: string, line: number, field: string): Text =>
  text(
    `"${student}" is the same student as on line ${line}, and already has a decision on ${field} there.`,
    `“${student}”与第 ${line} 行是同一名学生，那一行已经填写了 ${field}。`,
    `「${student}」與第 ${line} 行是同一位學生，那一行已經填寫了 ${field}。`,
  );
