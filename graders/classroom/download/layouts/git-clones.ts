import { buffer } from "node:stream/consumers";
import { CsvError, parse } from "csv-parse/sync";
import { mayHoldCode } from "../file-kinds.ts";
import type { Item } from "../item.ts";
import { LIMITS } from "../limits.ts";
import { type Layout, NOTHING, sharedPrefix } from "./layout.ts";
import { plain } from "./plain.ts";

/** A plain folder of clones named `<assignment>-<username>`, perhaps with Classroom 50's `scores.csv` */
export const gitClones: Layout = {
  name: "git",
  async read(items) {
    const candidates = items.filter(mayHoldCode);
    const clones: string[] = [];
    for (const item of candidates) if (await isClone(item)) clones.push(item.name);
    if (clones.length * 2 <= candidates.length) return NOTHING;

    const scores = items.filter(({ name }) => name === "scores.csv");
    const people = await peopleIn(scores[0]);
    const prefix = prefixOf(clones, people);
    const { claims, used } = await plain.read(items);
    return {
      used: [...used, ...scores],
      claims: claims.map((claim) => ({
        ...claim,
        students: claim.students.map(({ id: folder }) => {
          const id = (folder.startsWith(prefix) && folder.slice(prefix.length)) || folder;
          const { first_name, last_name, email } = people.get(id.toLowerCase()) ?? {};
          const aliases = [folder, email].flatMap((alias) => (alias && alias !== id ? [alias] : []));
          return { id, name: [first_name, last_name].filter(Boolean).join(" "), aliases, idKind: "school" };
        }),
      })),
    };
  },
};

async function isClone(item: Item): Promise<boolean> {
  // A folder that cannot be listed fails when it is unpacked, for that student alone.
  return item.kind === "folder" && (await item.list().catch(() => [])).some(({ name }) => name === ".git");
}

type People = ReadonlyMap<string, Partial<Record<string, string>>>;

async function peopleIn(scores: Item | undefined): Promise<People> {
  if (scores?.kind !== "file" || scores.size > LIMITS.bytes / 16) return new Map();
  try {
    const rows = parse<Record<string, string>>(await buffer(scores.read()), { columns: true, bom: true });
    return new Map(rows.flatMap((row) => (row.username ? [[row.username.toLowerCase(), row]] : [])));
  } catch (error) {
    // Some other file of that name: the folders' names still tell the students apart.
    if (error instanceof CsvError) return new Map();
    throw error;
  }
}

/** Usernames hold `-` too, so the prefix that leaves the most known usernames is better than the longest one. */
function prefixOf(clones: readonly string[], people: People): string {
  const votes = new Map<string, number>();
  for (const clone of clones) {
    for (const { index } of clone.matchAll(/-/g)) {
      const prefix = clone.slice(0, index + 1);
      if (people.has(clone.slice(prefix.length).toLowerCase())) votes.set(prefix, (votes.get(prefix) ?? 0) + 1);
    }
  }
  const [best] = [...votes].sort(([, a], [, b]) => b - a);
  return best?.[0] ?? sharedPrefix(clones, "-").replace(/(?<=^|-)group-$/, "");
}
