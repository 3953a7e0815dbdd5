import { distance } from "fastest-levenshtein";
import { joinSentences, type Lang, type Text, text } from "../../base/text.ts";
import { withConcern } from "../concerns.ts";
import { groupBy } from "../download/item.ts";
import type { Row } from "../types.ts";
import { foldedKey, nameKey } from "./keys.ts";
import { matchRoster } from "./match.ts";
import type { Roster, RosterEntry } from "./roster.ts";

export const NOT_HANDED_IN = text("Nothing was handed in.", "未提交作业。", "未繳交作業。");
const NOT_ON_ROSTER = text("Not on the roster.", "不在学生名单中。", "不在學生名單中。");
const DRAFT = text(
  "The LMS has this as a draft that was never submitted.",
  "教学平台显示这是一份尚未正式提交的草稿。",
  "教學平台顯示這是一份尚未正式繳交的草稿。",
);
const CASE_TWINS = text(
  "Another id on the roster differs from this one only in letter case: check whose work this is.",
  "名单中另有一个学号与此仅大小写不同，请核对这份作业属于谁。",
  "名單中另有一個學號與此僅大小寫不同，請核對這份作業屬於誰。",
);

/** The rows with the roster's names, keys and marks, and a row for each student who handed in nothing. Sorted by id. */
export function applyRoster(rows: readonly Row[], roster: Roster, lang: Lang): Row[] {
  const { entryOf, mainKey } = matchRoster(rows, roster);
  const matched = new Set(entryOf.values());
  const ids = new Set(rows.map((row) => row.id));
  const absent = roster.entries
    .filter((entry) => !matched.has(entry))
    .map((entry): Row => {
      const unused = [entry.keys[mainKey], ...entry.keys].find((key) => key && !ids.has(key));
      const id = unused ?? `${entry.id} (${entry.lines[0]?.number})`;
      ids.add(id);
      const note = NOT_HANDED_IN[lang];
      return {
        ...known({ id, name: "", aliases: [] }, entry),
        idKind: roster.platform === "moodle" && id === entry.id ? "moodle" : undefined,
        late: false,
        state: "not-handed-in",
        note,
        studentNote: note,
      };
    });

  const spellings = groupBy(roster.entries, ({ id }) => foldedKey(id));
  const nearestTo = nearestAmong(absent);
  const present = rows.map((row): Row => {
    const entry = entryOf.get(row);
    if (!entry) return withConcern(row, "identity", joinSentences(NOT_ON_ROSTER, nearestTo(row)), lang);
    const listed = { ...row, ...known(row, entry), late: row.late || entry.late === true };
    const hasTwin = spellings.get(foldedKey(entry.id))?.length !== 1;
    return withConcern(
      withConcern(listed, "draft", entry.draft && DRAFT, lang),
      "identity",
      hasTwin && CASE_TWINS,
      lang,
    );
  });
  return [...present, ...absent].sort((a, b) => (a.id < b.id ? -1 : 1));
}

function known({ id, name, aliases }: Pick<Row, "id" | "name" | "aliases">, entry: RosterEntry) {
  const keys = [...new Set([...aliases, ...entry.keys])].filter((key) => key !== "" && key !== id);
  return { id, name: entry.name || name, aliases: keys, rosterId: entry.id };
}

function nearestAmong(absent: readonly Row[]): (row: Row) => Text | undefined {
  // A spreadsheet drops leading zeros, and a folder may be named after the student.
  const spellingsOf = ({ id, sharedId = id, aliases, name }: Row): string[] =>
    [sharedId, ...aliases, name].flatMap((key) => [foldedKey(key).replace(/^0+/, ""), nameKey(key)]).filter(Boolean);
  const candidates = absent.flatMap((row) => [...new Set(spellingsOf(row))].map((key) => ({ row, key })));
  return (row) => {
    let best: { readonly row: Row; readonly gap: number } | undefined;
    for (const own of new Set(spellingsOf(row))) {
      for (const candidate of candidates) {
        const gap = distance(own, candidate.key) / Math.max(own.length, candidate.key.length);
        if (!best || gap < best.gap) best = { row: candidate.row, gap };
      }
    }
    if (!best) return undefined;
    const who = best.row.name ? `${best.row.id} (${best.row.name})` : best.row.id;
    return text(
      `The nearest student who handed in nothing is ${who}.`,
      `未提交作业的学生中，最接近的是 ${who}。`,
      `未繳交作業的學生中，最接近的是 ${who}。`,
    );
  };
}
