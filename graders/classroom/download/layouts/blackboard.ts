import { groupBy, type Item, peek } from "../item.ts";
import { attemptNotes, type Claim, type Layout, sharedPrefix } from "./layout.ts";

// The word `attempt` may be translated. The title and the username may both hold `_`, so they are told apart later.
const PATTERN = /^(?<owner>.+?_.+?)_(?<word>[^_]+)_(?<time>\d{4}(?:-\d\d){5})(?:_(?<file>.+)|\.txt)$/s;

/** `<title>_<username>_attempt_<time>_<file>`, and a receipt `<title>_<username>_attempt_<time>.txt` */
export const blackboard: Layout = {
  name: "blackboard",
  async read(items) {
    const shaped = items.flatMap((item) => {
      const { owner, word, time = "", file } = PATTERN.exec(item.name)?.groups ?? {};
      return owner === undefined ? [] : [{ item, owner, word, time, file }];
    });
    const words = new Set(["attempt", ...shaped.flatMap(({ word, file }) => (file ? [] : [word]))]);
    const parts = shaped.filter(({ word }) => words.has(word));

    const owners = [];
    for (const [owner, own] of groupBy(parts, ({ owner }) => owner)) {
      const times = [...new Set(own.map(({ time }) => time))].sort();
      const latest = own.filter(({ time }) => time === times.at(-1));
      const receipt = latest.find(({ file }) => file === undefined)?.item;
      owners.push({ owner, latest, attempts: times.length, receipt, ...personIn(await peek(receipt), owner) });
    }

    const known = owners.find(({ username }) => username !== undefined);
    const title = known?.username
      ? known.owner.slice(0, -known.username.length)
      : sharedPrefix(
          owners.map(({ owner }) => owner),
          "_",
        );
    const claims = owners.map(({ owner, latest, attempts, receipt, name, username }): Claim => {
      const start = title && owner.startsWith(title) ? title.length : owner.lastIndexOf("_") + 1;
      return {
        students: [{ id: username ?? owner.slice(start), name, aliases: [], idKind: "school" }],
        submitted: latest[0]?.time.replace(/-(\d\d)-(\d\d)-(\d\d)$/, "T$1:$2:$3"),
        async gather() {
          const originals = originalNames(await peek(receipt));
          const files = latest.flatMap(({ item, file }): Item[] =>
            file ? [{ ...item, name: originals.get(item.name) ?? file }] : [],
          );
          // With no file, the work is what was typed into the receipt, and a person has to read it.
          const typed = latest.map(({ item }) => item);
          return { items: files.length > 0 ? files : typed, notes: attemptNotes(attempts) };
        },
      };
    });
    return { claims, used: parts.map(({ item }) => item) };
  },
};

/** From a receipt's first line, `Name: First Last (username)`. Only there: the lines below are the student's. */
function personIn(receipt: string, owner: string): { name: string; username?: string } {
  const person = /^[^:：\n]{1,30}[:：]([^\n]{1,300})/.exec(receipt)?.[1]?.trim() ?? "";
  const [, name = "", username] = /^(.*?)\s*[(（]([^()（）]+)[)）]$/.exec(person) ?? [];
  return username && owner.endsWith(`_${username}`) ? { name, username } : { name: person };
}

/** Blackboard rewrites unusual characters in a file's name. */
function originalNames(receipt: string): Map<string, string> {
  const pairs = receipt.matchAll(/^[ \t]*Original filename: (.+)\r?\n[ \t]*Filename: (.+)$/gm);
  return new Map([...pairs].map(([, original = "", stored = ""]) => [stored.trim(), original.trim()]));
}
