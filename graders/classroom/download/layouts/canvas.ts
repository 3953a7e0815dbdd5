import { kindOf, stemOf } from "../file-kinds.ts";
import { groupBy, type Item, peek, type Work } from "../item.ts";
import { attemptNotes, type Layout, NOTHING } from "./layout.ts";

const upload = (id: string) => `_(?:(?<attachment>${id})_(?<file>.+)|(?<entry>(?:text|link)\\.html))$`;
const named = (id: string) => `^(?<name>[^\\sA-Z.]*?)(?<late>_LATE|_late)?_(?<user>${id})${upload(id)}`;
const PATTERNS = [
  `^(?<late>LATE_)?anon_(?<user>[A-Za-z\\d]+)${upload("\\d+")}`,
  // Long numbers first: in `team_1_48213_9910345_a.py` the 1 belongs to the name.
  named("[1-9]\\d{2,}"),
  named("[1-9]\\d*"),
].map((pattern) => new RegExp(pattern, "s"));

interface Upload {
  readonly item: Item;
  readonly name: string;
  readonly user: string;
  readonly late: boolean;
  readonly attachment: number;
  readonly file: string;
}

/** `<name>[_LATE]_<userId>_<attachmentId>_<file>` */
export const canvas: Layout = {
  name: "canvas",
  async read(items) {
    const uploads = items.flatMap(parse).sort((a, b) => b.attachment - a.attachment);
    const users = [...groupBy(uploads, ({ user }) => user).values()];
    if (!users.every((own) => own.every(({ name }) => name === own[0].name)) || isCoincidence(uploads)) return NOTHING;
    return {
      used: uploads.map(({ item }) => item),
      claims: users.map((own) => ({
        students: [{ id: own[0].user, name: own[0].name, aliases: [], idKind: "canvas" }],
        late: own.some(({ late }) => late),
        returnAs: own.find(({ attachment }) => attachment > 0)?.item.name,
        gather: () => underOwnNames(own),
      })),
    };
  },
};

function parse(item: Item): Upload[] {
  const match = PATTERNS.map((pattern) => pattern.exec(item.name)?.groups).find(Boolean);
  if (!match) return [];
  const { name = "", user = "", late, attachment = 0, entry = "", file = entry } = match;
  return [{ item, name, user, late: late !== undefined, attachment: Number(attachment), file }];
}

/** `hw_3_2026_ann.py` and `hw_3_2026_bob.py` have the shape, but are not two files of a student called hw. */
function isCoincidence(uploads: readonly Upload[]): boolean {
  const files = uploads.filter(({ name, attachment }) => name !== "" && attachment > 0);
  if (groupBy(files, ({ name }) => name).size !== 1) return false;
  const sharesAttachment = new Set(files.map(({ attachment }) => attachment)).size < files.length;
  return sharesAttachment || files.some(({ user }) => user.length === 1);
}

// What Canvas adds to a name that the student has uploaded before.
const SUFFIX = /(?<=.)-(?:[1-9]\d?|[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12})(?=(?:\.[^.-]+)*$)/;

/** Given one student's uploads, the newest first. */
async function underOwnNames(uploads: readonly Upload[]): Promise<Work> {
  const items = uploads.map(({ item, file }): Item => ({ ...item, name: file }));
  const imported = await importedByName(items);
  const versions = groupBy(items, (item) => (imported.has(item) ? item.name : item.name.replace(SUFFIX, "")));
  const kept: Item[] = [];
  let attempts = 1;
  for (const [name, [newest, ...older]] of versions) {
    // `part-1.py` beside `part-2.py` may well be two files. An older archive or an older `part.py` is an older attempt.
    const distinct = older.filter((item) => item.name !== name && kindOf(name) !== "zip");
    kept.push({ ...newest, name }, ...distinct);
    attempts = Math.max(attempts, 1 + older.length - distinct.length);
  }
  return { items: kept, notes: attemptNotes(attempts) };
}

/** The files whose suffix is the student's own, as in `import "./step-1.ts"`. */
async function importedByName(items: readonly Item[]): Promise<Set<Item>> {
  const suffixed = items.filter(({ name }) => SUFFIX.test(name));
  const imported = new Set<Item>();
  for (const importer of items) {
    if (kindOf(importer.name) !== "source" || suffixed.every((item) => item === importer)) continue;
    const paths = new Set((await peek(importer)).match(/(?<=["'`](?:\.\/)?)[^"'`/\n]+(?=["'`])/g));
    for (const item of suffixed) {
      const spellings = [item.name, stemOf(item), `${stemOf(item)}.js`];
      if (item !== importer && spellings.some((each) => paths.has(each))) imported.add(item);
    }
  }
  return imported;
}
