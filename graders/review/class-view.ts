import { createHash, randomUUID } from "node:crypto";
import { needsPerson, STANDINGS, standingOf } from "../classroom/dashboard/standing.ts";
import { titleOf, topicsOf } from "../classroom/dashboard/topics.ts";
import { ofKind } from "../classroom/decisions/decision.ts";
import type { ClassResults, Row } from "../classroom/types.ts";
import { oneLine } from "../report/evidence.ts";
import type { ClassView, Mistake, StudentLine } from "./api.ts";

const MOST_COMMENTS = 200;
const versions = new WeakMap<ClassResults, string>();

/** The desk gives the same object for as long as nothing has changed. */
export function versionOf(results: ClassResults): string {
  const version = versions.get(results) ?? randomUUID();
  versions.set(results, version);
  return version;
}

export function classView(results: ClassResults, all: readonly ClassResults[], hasTerm: boolean): ClassView {
  const { lesson, sandboxed, maxScore, manual = [], rows } = results;
  const assignments = all.map((each) => ({
    id: each.lesson,
    title: oneLine(each.lessonTitle),
    waiting: each.rows.filter(needsPerson).length,
  }));
  const students = rows.map((row) => lineOf(row, results));
  const [mistakes, comments] = [mistakesOf(results), commentsOf(all)];
  return { lesson, assignments, hasTerm, sandboxed, maxScore, manual, students, mistakes, comments };
}

function lineOf(row: Row, { maxScore, lang }: ClassResults): StudentLine {
  const { id, aliases, score, outOf = maxScore, late, concerns = [], decisions = [] } = row;
  const { tone, label } = STANDINGS[standingOf(row, maxScore)];
  const manual = Object.fromEntries(ofKind(decisions, "manual").map(({ ruling }) => [ruling.item, ruling.points]));
  return { id, name: oneLine(row.name), aliases, score, outOf, tone, verdict: label[lang], late, concerns, manual };
}

/** Each topic, and under it each of its forms that several students share. */
function mistakesOf({ rows, lang }: ClassResults): Mistake[] {
  const mistake = (title: string, members: readonly Row[]): Mistake => ({
    // Of its words, so that deciding on it again replaces the earlier decision, also after another run.
    id: `mistake-${createHash("sha256").update(title).digest("hex").slice(0, 12)}`,
    title,
    students: members.map(({ id }) => id),
  });
  const mistakes = topicsOf(rows).flatMap((topic) => [
    mistake(titleOf(topic, lang), topic.rows),
    ...topic.forms
      .filter((form) => form.rows.length > 1 && form.rows.length < topic.rows.length)
      .map((form) => mistake(form.problem, form.rows)),
  ]);
  return mistakes.filter(({ id }, index) => mistakes.findIndex((other) => other.id === id) === index);
}

function commentsOf(all: readonly ClassResults[]): string[] {
  const uses = new Map<string, number>();
  for (const { ruling, reason } of all.flatMap(({ rows }) => rows.flatMap(({ decisions = [] }) => decisions))) {
    const words = "text" in ruling ? ruling.text : reason;
    if (words) uses.set(words, (uses.get(words) ?? 0) + 1);
  }
  const ranked = [...uses].sort(([, a], [, b]) => b - a);
  return ranked.slice(0, MOST_COMMENTS).map(([words]) => words);
}
