import { type Text, text } from "../../base/text.ts";
import { groupBy } from "./item.ts";
import type { Claim } from "./layouts/layout.ts";
import { folded, shown } from "./names.ts";

/** Ids that a file system would take for one become `id`, `id~2`, …, and each of those hand-ins says so. */
export function withUniqueIds(claims: readonly Claim[]): Claim[] {
  const holders = groupBy(
    claims.flatMap(({ students }) => students),
    ({ id }) => folded(id),
  );
  const lastSuffix = new Map<string, number>();

  function unique(id: string): string {
    const key = folded(id);
    let suffix = (lastSuffix.get(key) ?? 0) + 1;
    while (suffix > 1 && holders.has(folded(`${id}~${suffix}`))) suffix++;
    lastSuffix.set(key, suffix);
    return suffix > 1 ? `${id}~${suffix}` : id;
  }

  return claims.map((claim) => {
    const shared = claim.students.filter(({ id }) => holders.get(folded(id))?.length !== 1);
    return {
      ...claim,
      // macOS stores an accented letter as two characters, and a roster has it as one.
      students: claim.students.map((student) => ({
        ...(shared.includes(student) && { sharedId: student.id.normalize("NFC") }),
        ...student,
        id: unique(student.id.normalize("NFC")),
        name: student.name.normalize("NFC"),
      })),
      async gather() {
        const { items, notes = [] } = await claim.gather();
        const all = [...shared.map(({ id }) => sameId(id)), ...notes];
        return { items, notes: [...new Map(all.map((note) => [note.en, note])).values()] };
      },
    };
  });
}

export function sameId(id: string): Text {
  const name = shown(id.normalize("NFC"));
  return text(
    `More than one hand-in goes by ${name}. Each has its own row: check whose is whose.`,
    `不止一份提交使用 ${name} 这个标识，已各列一行，请核对各自属于谁。`,
    `不只一份作業使用 ${name} 這個識別碼，已各列一筆，請核對各自屬於誰。`,
  );
}
